ALTER TABLE "overrule"."people" ADD COLUMN "chat_consented_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "overrule"."traces" ADD COLUMN "instruction" jsonb;--> statement-breakpoint
ALTER TABLE "overrule"."traces" ADD COLUMN "corrected_in_chat" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "instructions_by_proposal" ON "overrule"."traces" USING btree ("tenant","kind",("instruction" ->> 'about')) WHERE "overrule"."traces"."instruction" is not null;--> statement-breakpoint
-- A proposal that a chat message corrects is not accepted, and is no replay case. No stored trace is one yet.
CREATE OR REPLACE FUNCTION "overrule"."tally_traces"() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
DECLARE
  sign integer := TG_ARGV[0];
BEGIN
  INSERT INTO overrule.day_tallies AS held (tenant, kind, day, cases, attempts, accepted, corrections, received_at, streamed_at)
  SELECT tenant, kind, (coalesce(decided_at, received_at) AT TIME ZONE 'UTC')::date,
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND facts IS NOT NULL AND not_evidence IS NULL AND NOT one_off AND NOT one_off_in_reason AND (correction OR NOT corrected_in_chat)),
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND proposed IS NOT NULL),
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND proposed IS NOT NULL AND NOT correction AND NOT corrected_in_chat),
    sign * count(*) FILTER (WHERE correction),
    max(received_at) FILTER (WHERE decided IS NOT NULL OR instruction IS NOT NULL),
    max(least(decided_at, received_at)) FILTER (WHERE proposed IS NOT NULL AND (case_id IS NOT NULL OR recalled IS NOT NULL OR steps <> '[]'))
  FROM changed GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
  ON CONFLICT (tenant, kind, day) DO UPDATE SET
    cases = held.cases + excluded.cases,
    attempts = held.attempts + excluded.attempts,
    accepted = held.accepted + excluded.accepted,
    corrections = held.corrections + excluded.corrections,
    received_at = greatest(held.received_at, excluded.received_at),
    streamed_at = greatest(held.streamed_at, excluded.streamed_at);

  IF NOT EXISTS (SELECT FROM changed WHERE decided IS NOT NULL AND (recalled <> '[]' OR holdout <> '[]')) THEN
    RETURN NULL;
  END IF;
  -- The audit log never changes, so a trace is taken out of the row that it was counted in.
  WITH spans AS MATERIALIZED (
    SELECT tenant, details->>'lesson' AS id, (details->>'version')::integer AS version, (details->>'share')::float8 AS share,
      at AS began, lead(at, 1, 'infinity') OVER (PARTITION BY tenant, details->>'lesson', details->>'version' ORDER BY audit.id) AS ended
    FROM overrule.audit WHERE event = 'lesson.holdout' AND tenant = ANY (ARRAY(SELECT DISTINCT tenant FROM changed))
  )
  INSERT INTO overrule.lesson_tallies AS held (tenant, lesson_id, version, share, held_out, attempts, accepted)
  SELECT changed.tenant, lesson.id, lesson.version, coalesce(spans.share, 0), lesson.held_out,
    sign * count(*), sign * count(*) FILTER (WHERE NOT correction AND NOT corrected_in_chat)
  FROM changed
  CROSS JOIN LATERAL (
    SELECT *, false AS held_out FROM jsonb_to_recordset(recalled) AS given (id text, version integer)
    UNION ALL SELECT *, true FROM jsonb_to_recordset(holdout) AS kept (id text, version integer)
  ) AS lesson
  -- A case with no id draws no lot. Lessons were recalled before the first half came, and before the decision.
  LEFT JOIN spans ON (spans.tenant, spans.id, spans.version) = (changed.tenant, lesson.id, lesson.version)
    AND case_id IS NOT NULL AND least(decided_at, received_at) > began AND least(decided_at, received_at) <= ended
  WHERE decided IS NOT NULL AND proposed IS NOT NULL AND NOT one_off AND NOT one_off_in_reason
  GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
  ON CONFLICT (tenant, lesson_id, version, share, held_out) DO UPDATE SET
    attempts = held.attempts + excluded.attempts,
    accepted = held.accepted + excluded.accepted;
  RETURN NULL;
END
$$;
