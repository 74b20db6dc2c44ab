CREATE FUNCTION "overrule"."refuse_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '%', TG_ARGV[0];
END
$$;
--> statement-breakpoint
CREATE TRIGGER "audit_is_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "overrule"."audit"
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."refuse_change"('The audit log is append-only.');
--> statement-breakpoint
CREATE TRIGGER "versions_never_change" BEFORE UPDATE OF "content" ON "overrule"."lesson_versions"
FOR EACH ROW EXECUTE FUNCTION "overrule"."refuse_change"('A lesson version never changes. Propose a new version.');
--> statement-breakpoint
CREATE TRIGGER "table_rows_never_change" BEFORE UPDATE ON "overrule"."table_rows"
FOR EACH ROW EXECUTE FUNCTION "overrule"."refuse_change"('A lesson version never changes. Propose a new version.');
--> statement-breakpoint
CREATE FUNCTION "overrule"."tally_traces"() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
DECLARE
  sign integer := TG_ARGV[0];
BEGIN
  INSERT INTO overrule.day_tallies AS held (tenant, kind, day, cases, attempts, accepted, corrections, received_at, streamed_at)
  SELECT tenant, kind, (coalesce(decided_at, received_at) AT TIME ZONE 'UTC')::date,
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND facts IS NOT NULL AND not_evidence IS NULL),
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND proposed IS NOT NULL),
    sign * count(*) FILTER (WHERE decided IS NOT NULL AND proposed IS NOT NULL AND NOT correction),
    sign * count(*) FILTER (WHERE correction),
    max(received_at) FILTER (WHERE decided IS NOT NULL),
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
    sign * count(*), sign * count(*) FILTER (WHERE NOT correction)
  FROM changed
  CROSS JOIN LATERAL (
    SELECT *, false AS held_out FROM jsonb_to_recordset(recalled) AS given (id text, version integer)
    UNION ALL SELECT *, true FROM jsonb_to_recordset(holdout) AS kept (id text, version integer)
  ) AS lesson
  -- A case with no id draws no lot. Lessons were recalled before the first half came, and before the decision.
  LEFT JOIN spans ON (spans.tenant, spans.id, spans.version) = (changed.tenant, lesson.id, lesson.version)
    AND case_id IS NOT NULL AND least(decided_at, received_at) > began AND least(decided_at, received_at) <= ended
  WHERE decided IS NOT NULL AND proposed IS NOT NULL
  GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
  ON CONFLICT (tenant, lesson_id, version, share, held_out) DO UPDATE SET
    attempts = held.attempts + excluded.attempts,
    accepted = held.accepted + excluded.accepted;
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER "tally_inserted" AFTER INSERT ON "overrule"."traces" REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."tally_traces"('1');
--> statement-breakpoint
CREATE TRIGGER "tally_replaced" AFTER UPDATE ON "overrule"."traces" REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."tally_traces"('-1');
--> statement-breakpoint
CREATE TRIGGER "tally_updated" AFTER UPDATE ON "overrule"."traces" REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."tally_traces"('1');
--> statement-breakpoint
CREATE TRIGGER "tally_deleted" AFTER DELETE ON "overrule"."traces" REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."tally_traces"('-1');
--> statement-breakpoint
CREATE FUNCTION "overrule"."date_evidence"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- "The first key from here on" leaves the planner only the primary key, also where it has no statistics.
  SELECT decided_at INTO NEW.decided_at FROM overrule.traces
  WHERE (tenant, kind, id) >= (NEW.tenant, NEW.kind, NEW.trace_id) ORDER BY tenant, kind, id LIMIT 1;
  RETURN NEW;
END
$$;
--> statement-breakpoint
CREATE TRIGGER "date_evidence" BEFORE INSERT ON "overrule"."evidence"
FOR EACH ROW WHEN (NEW.decided_at IS NULL) EXECUTE FUNCTION "overrule"."date_evidence"();
--> statement-breakpoint
CREATE FUNCTION "overrule"."redate_evidence"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE overrule.evidence SET decided_at = NEW.decided_at WHERE (tenant, kind, trace_id) = (NEW.tenant, NEW.kind, NEW.id);
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER "redate_evidence" AFTER UPDATE ON "overrule"."traces"
FOR EACH ROW WHEN (OLD.revision <> NEW.revision AND OLD.decided_at IS DISTINCT FROM NEW.decided_at)
EXECUTE FUNCTION "overrule"."redate_evidence"();
