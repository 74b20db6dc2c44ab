ALTER TABLE "overrule"."lesson_versions" RENAME COLUMN "guidance" TO "erasable_text";--> statement-breakpoint
ALTER TABLE "overrule"."lesson_versions" ADD COLUMN "owner" uuid;--> statement-breakpoint
ALTER TABLE "overrule"."lesson_versions" ADD COLUMN "contrast" jsonb;--> statement-breakpoint
CREATE INDEX "lesson_versions_by_owner" ON "overrule"."lesson_versions" USING btree ("tenant","owner") WHERE "overrule"."lesson_versions"."owner" is not null;--> statement-breakpoint
ALTER TABLE "overrule"."lesson_versions" ADD CONSTRAINT "preference_is_own_advice" CHECK ("overrule"."lesson_versions"."owner" is null or ("overrule"."lesson_versions"."contrast" is not null and "overrule"."lesson_versions"."content"->'overrides' is not distinct from '[]'
        and "overrule"."lesson_versions"."content" @> jsonb_build_object('level', 'advise', 'scope', jsonb_build_object('type', 'person', 'id', "overrule"."lesson_versions"."owner"))));--> statement-breakpoint
CREATE VIEW "overrule"."reviewed_versions" AS (select tenant, id, version, kind, kind_version, content, wording, erasable_text, status, cause, origin, written_by, holdout_share, confirmed_at, turned_at, doubt, proposed_at, changed_at, changed_by, xmin from overrule.lesson_versions where owner is null);--> statement-breakpoint
CREATE TRIGGER "owners_never_change" BEFORE UPDATE OF "owner" ON "overrule"."lesson_versions"
FOR EACH ROW EXECUTE FUNCTION "overrule"."refuse_change"('Who approves a lesson never changes.');
--> statement-breakpoint
-- Each preference becomes its latest version. One that was edited also gets version 1, as it was proposed.
INSERT INTO "overrule"."lesson_versions"
  (tenant, id, version, kind, kind_version, content, status, cause, origin, holdout_share, proposed_at, changed_at, owner, contrast)
SELECT tenant, id, kept.version, kind, kind_version,
  kept.habit || jsonb_build_object('avoid', '{"tools": [], "decisions": []}'::jsonb, 'overrides', '[]'::jsonb,
    'scope', jsonb_build_object('type', 'person', 'id', person), 'level', 'advise'),
  CASE kept.status WHEN 'declined' THEN 'rejected' WHEN 'stopped' THEN 'retired' WHEN 'revised' THEN 'retired' ELSE kept.status END,
  CASE kept.status WHEN 'declined' THEN 'rejected' WHEN 'stopped' THEN 'withdrawn' WHEN 'revised' THEN 'revised' WHEN 'active' THEN 'approved' END,
  CASE kept.version WHEN 1 THEN 'distiller' ELSE 'reviewer' END,
  0, proposed_at, changed_at, person, contrast
FROM "overrule"."preferences" AS stored
CROSS JOIN LATERAL (
  SELECT stored.version, stored.habit, stored.status
  UNION ALL SELECT 1, stored.proposal, 'revised' WHERE stored.version > 1
) AS kept;
--> statement-breakpoint
DROP TABLE "overrule"."preferences";
