--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: overrule; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA overrule;


--
-- Name: overrule_queue; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA overrule_queue;


--
-- Name: job_state; Type: TYPE; Schema: overrule_queue; Owner: -
--

CREATE TYPE overrule_queue.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);


--
-- Name: date_evidence(); Type: FUNCTION; Schema: overrule; Owner: -
--

CREATE FUNCTION overrule.date_evidence() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  -- "The first key from here on" leaves the planner only the primary key, also where it has no statistics.
  SELECT decided_at INTO NEW.decided_at FROM overrule.traces
  WHERE (tenant, kind, id) >= (NEW.tenant, NEW.kind, NEW.trace_id) ORDER BY tenant, kind, id LIMIT 1;
  RETURN NEW;
END
$$;


--
-- Name: redate_evidence(); Type: FUNCTION; Schema: overrule; Owner: -
--

CREATE FUNCTION overrule.redate_evidence() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE overrule.evidence SET decided_at = NEW.decided_at WHERE (tenant, kind, trace_id) = (NEW.tenant, NEW.kind, NEW.id);
  RETURN NULL;
END
$$;


--
-- Name: refuse_change(); Type: FUNCTION; Schema: overrule; Owner: -
--

CREATE FUNCTION overrule.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION '%', TG_ARGV[0];
END
$$;


--
-- Name: tally_traces(); Type: FUNCTION; Schema: overrule; Owner: -
--

CREATE FUNCTION overrule.tally_traces() RETURNS trigger
    LANGUAGE plpgsql
    SET jit TO 'off'
    AS $$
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


--
-- Name: create_queue(text, jsonb); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO overrule_queue.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          overrule_queue.job_now(),
          overrule_queue.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE overrule_queue.%I (LIKE overrule_queue.job INCLUDING DEFAULTS)', tablename);

      EXECUTE overrule_queue.job_table_format($cmd$ALTER TABLE overrule_queue.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$ALTER TABLE overrule_queue.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES overrule_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$ALTER TABLE overrule_queue.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES overrule_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i11 ON overrule_queue.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON overrule_queue.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i7 ON overrule_queue.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i9 ON overrule_queue.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i12 ON overrule_queue.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON overrule_queue.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i14 ON overrule_queue.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i15 ON overrule_queue.job (name, created_on)$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i16 ON overrule_queue.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i17 ON overrule_queue.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON overrule_queue.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON overrule_queue.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON overrule_queue.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON overrule_queue.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE overrule_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON overrule_queue.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE overrule_queue.job_table_format($cmd$CREATE INDEX job_i10 ON overrule_queue.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE overrule_queue.job_table_format($cmd$ALTER TABLE overrule_queue.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE overrule_queue.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE overrule_queue.job ATTACH PARTITION overrule_queue.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;


--
-- Name: delete_queue(text); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM overrule_queue.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS overrule_queue.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM overrule_queue.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM overrule_queue.queue WHERE name = queue_name;
    END;
    $$;


--
-- Name: job_now(); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;


--
-- Name: job_table_format(text, text); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;


--
-- Name: job_table_run(text, text, text); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM overrule_queue.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE overrule_queue.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE overrule_queue.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM overrule_queue.queue WHERE partition = true
      LOOP
        EXECUTE overrule_queue.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;


--
-- Name: job_table_run_async(text, integer, text, text, text); Type: FUNCTION; Schema: overrule_queue; Owner: -
--

CREATE FUNCTION overrule_queue.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM overrule_queue.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO overrule_queue.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          overrule_queue.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO overrule_queue.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        overrule_queue.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        overrule_queue.job_table_format(command, queue.table_name)
      FROM overrule_queue.queue
      WHERE partition = true;
    END;
    $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: adapter_parts; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.adapter_parts (
    tenant text NOT NULL,
    adapter uuid NOT NULL,
    name text NOT NULL,
    part integer NOT NULL,
    data text NOT NULL
);


--
-- Name: adapter_traces; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.adapter_traces (
    tenant text NOT NULL,
    adapter uuid NOT NULL,
    kind text NOT NULL,
    trace_id text NOT NULL
);


--
-- Name: adapters; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.adapters (
    tenant text NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    kind_version integer NOT NULL,
    base_model text NOT NULL,
    base_revision text,
    lessons jsonb NOT NULL,
    prompt jsonb NOT NULL,
    epochs integer NOT NULL,
    dataset jsonb,
    examples jsonb NOT NULL,
    status text NOT NULL,
    cause text,
    progress double precision NOT NULL,
    evaluation jsonb,
    files jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    changed_by uuid
);


--
-- Name: agent_replays; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.agent_replays (
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    runs jsonb NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: audit; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.audit (
    id bigint NOT NULL,
    tenant text NOT NULL,
    at timestamp with time zone NOT NULL,
    event text NOT NULL,
    person uuid,
    key text,
    details jsonb NOT NULL
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: overrule; Owner: -
--

CREATE SEQUENCE overrule.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: audit_id_seq; Type: SEQUENCE OWNED BY; Schema: overrule; Owner: -
--

ALTER SEQUENCE overrule.audit_id_seq OWNED BY overrule.audit.id;


--
-- Name: day_tallies; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.day_tallies (
    tenant text NOT NULL,
    kind text NOT NULL,
    day date NOT NULL,
    cases integer NOT NULL,
    attempts integer NOT NULL,
    accepted integer NOT NULL,
    corrections integer NOT NULL,
    received_at timestamp with time zone,
    streamed_at timestamp with time zone
);


--
-- Name: evidence; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.evidence (
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    kind text NOT NULL,
    trace_id text NOT NULL,
    decided_at timestamp with time zone,
    comparison jsonb
);


--
-- Name: fields; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.fields (
    tenant text NOT NULL,
    kind text NOT NULL,
    part text NOT NULL,
    name text NOT NULL,
    record jsonb NOT NULL
);


--
-- Name: flags; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.flags (
    tenant text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    type text NOT NULL,
    cause text NOT NULL,
    message text NOT NULL,
    lesson jsonb,
    count integer NOT NULL,
    dismissed_count integer,
    trace_ids jsonb NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: keys; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.keys (
    id uuid NOT NULL,
    tenant text NOT NULL,
    role text NOT NULL,
    hash text NOT NULL,
    ending text NOT NULL,
    person uuid,
    qualified jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    expires_at timestamp with time zone DEFAULT (now() + '365 days'::interval) NOT NULL
);


--
-- Name: kill_switches; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.kill_switches (
    tenant text NOT NULL,
    kind text,
    why text NOT NULL,
    person uuid,
    at timestamp with time zone NOT NULL
);


--
-- Name: kinds; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.kinds (
    tenant text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    spec jsonb NOT NULL,
    current boolean NOT NULL
);


--
-- Name: lesson_tallies; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.lesson_tallies (
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    share double precision NOT NULL,
    held_out boolean NOT NULL,
    attempts integer NOT NULL,
    accepted integer NOT NULL
);


--
-- Name: lesson_versions; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.lesson_versions (
    tenant text NOT NULL,
    id text NOT NULL,
    version integer NOT NULL,
    kind text NOT NULL,
    kind_version integer NOT NULL,
    content jsonb NOT NULL,
    wording jsonb,
    erasable_text jsonb,
    status text NOT NULL,
    cause text,
    origin text NOT NULL,
    written_by uuid,
    holdout_share double precision NOT NULL,
    confirmed_at timestamp with time zone,
    turned_at timestamp with time zone,
    doubt text,
    proposed_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    changed_by uuid,
    owner uuid,
    contrast jsonb,
    CONSTRAINT preference_is_own_advice CHECK (((owner IS NULL) OR ((contrast IS NOT NULL) AND (NOT ((content -> 'overrides'::text) IS DISTINCT FROM '[]'::jsonb)) AND (content @> jsonb_build_object('level', 'advise', 'scope', jsonb_build_object('type', 'person', 'id', owner))))))
);


--
-- Name: migrations; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.migrations (
    name text NOT NULL
);


--
-- Name: mutes; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.mutes (
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    person uuid NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: nudges; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.nudges (
    hash text NOT NULL,
    tenant text NOT NULL,
    subscription uuid NOT NULL,
    person uuid NOT NULL,
    type text NOT NULL,
    lesson_id text,
    version integer,
    status text,
    kind text,
    trace_id text,
    expires_at timestamp with time zone NOT NULL,
    answered_at timestamp with time zone
);


--
-- Name: people; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.people (
    id uuid NOT NULL,
    tenant text NOT NULL,
    host_id text NOT NULL,
    name text,
    consented_at timestamp with time zone,
    chat_consented_at timestamp with time zone
);


--
-- Name: receipts; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.receipts (
    tenant text NOT NULL,
    call text NOT NULL,
    result text NOT NULL,
    at timestamp with time zone NOT NULL,
    thread text,
    tool text,
    same_as text
);


--
-- Name: removals; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.removals (
    tenant text NOT NULL,
    kind text NOT NULL,
    seq bigint NOT NULL,
    cause text NOT NULL,
    marks jsonb NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: replays; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.replays (
    id bigint NOT NULL,
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    occasion text NOT NULL,
    result jsonb NOT NULL,
    quoted text,
    evidence_hash text NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: replays_id_seq; Type: SEQUENCE; Schema: overrule; Owner: -
--

CREATE SEQUENCE overrule.replays_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: replays_id_seq; Type: SEQUENCE OWNED BY; Schema: overrule; Owner: -
--

ALTER SEQUENCE overrule.replays_id_seq OWNED BY overrule.replays.id;


--
-- Name: reviewed_versions; Type: VIEW; Schema: overrule; Owner: -
--

CREATE VIEW overrule.reviewed_versions AS
 SELECT lesson_versions.tenant,
    lesson_versions.id,
    lesson_versions.version,
    lesson_versions.kind,
    lesson_versions.kind_version,
    lesson_versions.content,
    lesson_versions.wording,
    lesson_versions.erasable_text,
    lesson_versions.status,
    lesson_versions.cause,
    lesson_versions.origin,
    lesson_versions.written_by,
    lesson_versions.holdout_share,
    lesson_versions.confirmed_at,
    lesson_versions.turned_at,
    lesson_versions.doubt,
    lesson_versions.proposed_at,
    lesson_versions.changed_at,
    lesson_versions.changed_by,
    lesson_versions.xmin
   FROM overrule.lesson_versions
  WHERE (lesson_versions.owner IS NULL);


--
-- Name: schedules; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.schedules (
    tenant text NOT NULL,
    name text NOT NULL,
    cron text NOT NULL,
    time_zone text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    retry_at timestamp with time zone,
    started_at timestamp with time zone,
    succeeded_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    failed_at timestamp with time zone
);


--
-- Name: sessions; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.sessions (
    hash text NOT NULL,
    tenant text NOT NULL,
    key uuid NOT NULL,
    person uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: sightings; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.sightings (
    tenant text NOT NULL,
    what text NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: subscriptions; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.subscriptions (
    id uuid NOT NULL,
    tenant text NOT NULL,
    person uuid NOT NULL,
    key uuid,
    channel text NOT NULL,
    address text NOT NULL,
    confirmed_at timestamp with time zone,
    mode text NOT NULL,
    cron text,
    time_zone text,
    due_at timestamp with time zone,
    told jsonb NOT NULL,
    asked_until timestamp with time zone NOT NULL,
    sent_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone
);


--
-- Name: table_rows; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.table_rows (
    tenant text NOT NULL,
    lesson_id text NOT NULL,
    version integer NOT NULL,
    rows jsonb NOT NULL,
    struck jsonb NOT NULL
);


--
-- Name: tenants; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.tenants (
    id text NOT NULL,
    hash_key text NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    erased_lessons integer DEFAULT 0 NOT NULL,
    needs_compacting boolean DEFAULT false NOT NULL
);


--
-- Name: tombstones; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.tombstones (
    tenant text NOT NULL,
    hash text NOT NULL,
    at timestamp with time zone NOT NULL,
    readmitted boolean DEFAULT false NOT NULL
);


--
-- Name: traces; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.traces (
    tenant text NOT NULL,
    kind text NOT NULL,
    id text NOT NULL,
    other_ids jsonb NOT NULL,
    seq bigint NOT NULL,
    kind_version integer NOT NULL,
    case_id text,
    subject uuid,
    facts jsonb,
    proposed jsonb,
    drafted jsonb,
    rationale text,
    recalled jsonb,
    holdout jsonb,
    checked jsonb,
    from_server jsonb NOT NULL,
    actor uuid,
    teams jsonb NOT NULL,
    decided jsonb,
    edit jsonb,
    reason text,
    one_off boolean NOT NULL,
    missed_steps jsonb NOT NULL,
    steps jsonb NOT NULL,
    revision bigint NOT NULL,
    correction boolean NOT NULL,
    not_evidence text,
    basis text NOT NULL,
    decided_at timestamp with time zone,
    received_at timestamp with time zone NOT NULL,
    one_off_in_reason boolean DEFAULT false NOT NULL,
    instruction jsonb,
    corrected_in_chat boolean DEFAULT false NOT NULL
);


--
-- Name: traces_seq_seq; Type: SEQUENCE; Schema: overrule; Owner: -
--

CREATE SEQUENCE overrule.traces_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: traces_seq_seq; Type: SEQUENCE OWNED BY; Schema: overrule; Owner: -
--

ALTER SEQUENCE overrule.traces_seq_seq OWNED BY overrule.traces.seq;


--
-- Name: unreadables; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.unreadables (
    tenant text NOT NULL,
    kind text NOT NULL,
    part text NOT NULL,
    field text NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: bam; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);


--
-- Name: instance; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);


--
-- Name: job; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state overrule_queue.job_state DEFAULT 'created'::overrule_queue.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);


--
-- Name: job_common; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state overrule_queue.job_state DEFAULT 'created'::overrule_queue.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);


--
-- Name: job_dependency; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);


--
-- Name: queue; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);


--
-- Name: queue_stats; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);


--
-- Name: queue_stats_20261231; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue_stats_20261231 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: queue_stats_20270101; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue_stats_20270101 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: schedule; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);


--
-- Name: subscription; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: version; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);


--
-- Name: warning; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: job_common; Type: TABLE ATTACH; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job ATTACH PARTITION overrule_queue.job_common DEFAULT;


--
-- Name: queue_stats_20261231; Type: TABLE ATTACH; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats ATTACH PARTITION overrule_queue.queue_stats_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');


--
-- Name: queue_stats_20270101; Type: TABLE ATTACH; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats ATTACH PARTITION overrule_queue.queue_stats_20270101 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');


--
-- Name: audit id; Type: DEFAULT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.audit ALTER COLUMN id SET DEFAULT nextval('overrule.audit_id_seq'::regclass);


--
-- Name: replays id; Type: DEFAULT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.replays ALTER COLUMN id SET DEFAULT nextval('overrule.replays_id_seq'::regclass);


--
-- Name: traces seq; Type: DEFAULT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.traces ALTER COLUMN seq SET DEFAULT nextval('overrule.traces_seq_seq'::regclass);


--
-- Data for Name: adapter_parts; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.adapter_parts VALUES
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'adapter_config.json', 0, 'eyJwZWZ0X3R5cGUiOiJMT1JBIn0='),
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'adapter_model.safetensors', 0, 'NQAAAAAAAAB7ImEiOnsiZHR5cGUiOiJVOCIsInNoYXBlIjpbOF0sImRhdGFfb2Zmc2V0cyI6WzAsOF19fQcHBwcHBwcH'),
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'adapter.gguf', 0, 'R0dVRg==');


--
-- Data for Name: adapter_traces; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.adapter_traces VALUES
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'expense', 'hotel-4'),
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'expense', 'hotel-2'),
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'expense', 'hotel-1'),
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'expense', 'hotel-0');


--
-- Data for Name: adapters; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.adapters VALUES
	('default', '191c2fc3-b4ca-4e46-9557-3e175da3a22e', 'expense', 2, 'example/small-model', NULL, '[{"id": "L2", "version": 2}]', '{"answer": "json"}', 2, NULL, '{"madeUp": 7, "nearMisses": 4, "corrections": 1}', 'approved', NULL, 1, '{"notes": ["It also changes cases that nearly match lesson L2. Apply it only where recall names it, never to every request."], "lessons": [{"id": "L2", "cases": 30, "obeyed": 30, "spilled": 20, "nearMisses": 20, "obeyedAlone": 0}], "verdict": "pass", "parameters": 8, "baseParameters": 100000000}', '[{"name": "adapter_config.json", "bytes": 20, "sha256": "98bfeac2ae2e28a5bead7541e6165cbd3a362fdec2c6d6539de6fab8a07ddcd7"}, {"name": "adapter_model.safetensors", "bytes": 69, "sha256": "d1632d1489dd15b719ed0a1e51e78067e29729a66f1fdac0cf74f39a2986feab"}, {"name": "adapter.gguf", "bytes": 4, "sha256": "b83633aa785344791618f2fddf131b010ea04912a60430760b070bad293f65bd"}]', '2027-01-31 06:14:29.565+00', '2027-01-31 06:14:35.571+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4');


--
-- Data for Name: agent_replays; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.agent_replays VALUES
	('default', 'L2', 2, '{"near": {"cases": 3, "spilled": 0, "answered": 3}, "agent": "agent.test", "cases": 6, "right": {"with": 5, "without": 1}, "failed": 0, "obeyed": {"with": 6, "without": 0}, "lessonsIn": "context", "thresholds": {"maxFailed": 0.1, "minObeyed": 0.9, "maxSpilled": 0.2}}', '2027-01-31 06:14:12.548+00');


--
-- Data for Name: audit; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.audit VALUES
	(1, 'default', '2026-12-31 06:13:58.532+00', 'key.created', NULL, 'operator', '{"for": null, "key": "04dc0a35-5d6c-4539-90fd-a4a3fe9c788f", "role": "admin", "qualified": null}'),
	(2, 'default', '2026-12-31 06:13:59.479+00', 'session.started', '7816701f-4a49-4f0d-8ad1-25511dc2c884', '04dc0a35-5d6c-4539-90fd-a4a3fe9c788f', '{}'),
	(3, 'default', '2026-12-31 06:14:00.536+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 1}'),
	(4, 'default', '2026-12-31 06:14:02.538+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L1", "verdict": "thin", "version": 1}'),
	(5, 'default', '2026-12-31 06:14:03.539+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L1", "verdict": "thin", "version": 1, "kindVersion": 1}'),
	(6, 'default', '2027-01-31 06:14:04.54+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 2}'),
	(7, 'default', '2027-01-31 06:14:05.541+00', 'kind.registered', NULL, 'host', '{"kind": "ticket", "version": 1}'),
	(8, 'default', '2027-01-31 06:14:07.543+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L2", "verdict": "pass", "version": 1}'),
	(9, 'default', '2027-01-31 06:14:08.544+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L2", "verdict": "pass", "version": 1, "kindVersion": 2}'),
	(10, 'default', '2027-01-31 06:14:09.545+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L2", "verdict": "thin", "version": 2}'),
	(11, 'default', '2027-01-31 06:14:10.546+00', 'lesson.retired', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "revised", "lesson": "L2", "version": 1}'),
	(12, 'default', '2027-01-31 06:14:10.546+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L2", "verdict": "thin", "version": 2, "kindVersion": 2}'),
	(13, 'default', '2027-01-31 06:14:11.547+00', 'lesson.holdout', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"share": 0.5, "lesson": "L2", "version": 2}'),
	(14, 'default', '2027-01-31 06:14:12.548+00', 'lesson.agent_replay', NULL, 'host', '{"lesson": "L2", "verdict": "pass", "version": 2}'),
	(15, 'default', '2027-01-31 06:14:15.551+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L3", "verdict": "pass", "version": 1}'),
	(16, 'default', '2027-01-31 06:14:16.552+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "gate", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L3", "verdict": "pass", "version": 1, "kindVersion": 2}'),
	(17, 'default', '2027-01-31 06:14:18.554+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L4", "verdict": "pass", "version": 1}'),
	(18, 'default', '2027-01-31 06:14:19.555+00', 'lesson.rejected', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"why": "too_broad", "cause": "rejected", "lesson": "L4", "version": 1}'),
	(19, 'default', '2027-01-31 06:14:21.557+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L5", "verdict": "pass", "version": 1}'),
	(20, 'default', '2027-01-31 06:14:22.558+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L5", "verdict": "pass", "version": 1, "kindVersion": 2}'),
	(21, 'default', '2027-01-31 06:14:23.559+00', 'lesson.suspended', NULL, 'host', '{"cause": "forgotten", "lesson": "L5", "version": 1}'),
	(22, 'default', '2027-01-31 06:14:25.561+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L6", "verdict": "thin", "version": 1}'),
	(23, 'default', '2027-01-31 06:14:26.562+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 1, "level": "advise", "scope": "person", "broken": 0, "lawful": "confirmed", "lesson": "L6", "verdict": "thin", "version": 1, "kindVersion": 2}'),
	(24, 'default', '2027-01-31 06:14:28.564+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L7", "verdict": "pass", "version": 1}'),
	(25, 'default', '2027-01-31 06:14:29.565+00', 'adapter.queued', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"kind": "expense", "adapter": "191c2fc3-b4ca-4e46-9557-3e175da3a22e", "lessons": "L2", "baseModel": "example/small-model"}'),
	(26, 'default', '2027-01-31 06:14:34.57+00', 'adapter.proposed', NULL, 'host', '{"kind": "expense", "cause": null, "adapter": "191c2fc3-b4ca-4e46-9557-3e175da3a22e", "verdict": "pass"}'),
	(27, 'default', '2027-01-31 06:14:35.571+00', 'adapter.approved', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"kind": "expense", "cases": 30, "cause": null, "obeyed": 30, "adapter": "191c2fc3-b4ca-4e46-9557-3e175da3a22e", "spilled": 20, "nearMisses": 20}'),
	(28, 'default', '2027-01-31 06:14:37.573+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L8", "verdict": "thin", "version": 1}'),
	(29, 'default', '2027-01-31 06:14:38.574+00', 'lesson.rejected', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "superseded", "lesson": "L8", "version": 1}'),
	(30, 'default', '2027-01-31 06:14:38.574+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L8", "verdict": "thin", "version": 2}'),
	(31, 'default', '2027-01-31 06:14:39.575+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 6, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L8", "verdict": "thin", "version": 2, "kindVersion": 2}'),
	(32, 'default', '2027-01-31 06:14:41.577+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L9", "verdict": "thin", "version": 1}'),
	(33, 'default', '2027-01-31 06:14:42.578+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 0, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L9", "verdict": "thin", "version": 1, "kindVersion": 1}'),
	(34, 'default', '2027-01-31 06:14:43.579+00', 'consent.given', '394dddb7-46c6-485a-a486-3faa9714d4cf', NULL, '{}'),
	(35, 'default', '2027-01-31 06:14:46.582+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L10", "verdict": "fail", "version": 1}'),
	(36, 'default', '2027-01-31 06:14:47.583+00', 'lesson.muted', '394dddb7-46c6-485a-a486-3faa9714d4cf', NULL, '{"lesson": "L2", "version": 2}'),
	(37, 'default', '2027-01-31 06:14:47.583+00', 'lesson.flagged', NULL, NULL, '{"cause": "muted", "lesson": "L2", "version": 2}'),
	(38, 'default', '2027-01-31 06:14:49.585+00', 'preference.proposed', NULL, 'host', '{"kind": "expense", "preference": "P267507fac6"}'),
	(39, 'default', '2027-01-31 06:14:50.586+00', 'preference.active', '394dddb7-46c6-485a-a486-3faa9714d4cf', NULL, '{"version": 1, "preference": "P267507fac6"}'),
	(40, 'default', '2027-01-31 06:14:52.588+00', 'correction.excluded', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"why": "mistake", "kind": "expense", "trace": "994d62a8203f"}'),
	(41, 'default', '2027-01-31 06:14:52.588+00', 'lesson.stale', NULL, 'host', '{"cause": "unconfirmed", "lesson": "L1", "version": 1}'),
	(42, 'default', '2027-01-31 06:14:53.589+00', 'person.erased', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"part": "subject", "traces": 1, "lessons": 0}'),
	(43, 'default', '2027-01-31 06:14:54.59+00', 'person.erased', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"part": "actor", "traces": 1, "lessons": 0}'),
	(44, 'default', '2027-01-31 06:14:55.591+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 1}'),
	(45, 'default', '2027-01-31 06:14:56.592+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 2}'),
	(46, 'default', '2027-01-31 06:15:03.599+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 3}'),
	(47, 'default', '2027-01-31 06:15:05.601+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 4}'),
	(48, 'default', '2027-01-31 06:15:07.603+00', 'lesson.proposed', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"lesson": "L11", "verdict": "thin", "version": 1}'),
	(49, 'default', '2027-01-31 06:15:08.604+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 3, "level": "gate", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L11", "verdict": "thin", "version": 1, "kindVersion": 4}'),
	(50, 'default', '2027-01-31 06:15:13.609+00', 'consent.given', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', NULL, '{}'),
	(51, 'default', '2027-01-31 06:15:13.609+00', 'consent.chat_given', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', NULL, '{}'),
	(52, 'default', '2027-01-31 06:15:14.61+00', 'consent.given', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', NULL, '{}'),
	(53, 'default', '2027-01-31 06:15:14.61+00', 'consent.chat_given', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', NULL, '{}'),
	(54, 'default', '2027-01-31 06:15:18.614+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L12", "verdict": "pass", "version": 1}'),
	(55, 'default', '2027-01-31 06:15:19.615+00', 'lesson.active', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"cause": "approved", "fixed": 0, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L12", "verdict": "pass", "version": 1, "kindVersion": 4}'),
	(56, 'default', '2027-01-31 06:15:21.617+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L13", "verdict": "thin", "version": 1}'),
	(57, 'default', '2027-01-31 06:15:23.619+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 5}'),
	(58, 'default', '2027-01-31 06:15:23.619+00', 'field.dropped', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'host', '{"kind": "desk", "part": "fact", "field": "order.gift_wrap"}'),
	(59, 'default', '2027-01-31 06:15:24.62+00', 'kind.registered', NULL, 'host', '{"kind": "desk", "version": 6}'),
	(60, 'default', '2027-01-31 06:15:24.62+00', 'lesson.retired', NULL, 'host', '{"cause": "renamed", "lesson": "L11", "version": 1}'),
	(61, 'default', '2027-01-31 06:15:24.62+00', 'lesson.active', NULL, 'host', '{"cause": "renamed", "lesson": "L11", "version": 2}'),
	(62, 'north', '2027-01-31 06:15:25.621+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 1}'),
	(63, 'north', '2027-01-31 06:15:27.623+00', 'kill_switch.on', 'fd74bfe1-8d96-4121-8cca-14d1ba6fcc31', 'host', '{"why": "incident", "kind": null}'),
	(64, 'default', '2027-01-31 06:15:28.624+00', 'key.created', NULL, 'host', '{"for": null, "key": "beec8293-1593-4680-b1e3-0e35cfaea2b0", "role": "agent", "qualified": null}'),
	(65, 'default', '2027-01-31 06:15:29.625+00', 'key.created', NULL, 'host', '{"for": "c1077138-a213-4dad-ae6a-fc91a768acb0", "key": "6a60a456-6ef2-4e25-98df-31ff3ac89b2e", "role": "reviewer", "qualified": "expense"}'),
	(66, 'default', '2027-01-31 06:15:30.626+00', 'key.created', NULL, 'host', '{"for": null, "key": "d9212c71-5f33-450b-86ab-57302c4f1486", "role": "agent", "qualified": null}'),
	(67, 'default', '2027-01-31 06:15:31.627+00', 'key.revoked', NULL, 'host', '{"key": "d9212c71-5f33-450b-86ab-57302c4f1486", "role": "agent"}'),
	(68, 'default', '2027-01-31 06:15:32.628+00', 'schedule.changed', NULL, 'host', '{"cron": "15 2 * * *", "schedule": "retention", "timeZone": "Europe/Paris"}'),
	(69, 'default', '2027-01-31 06:15:33.629+00', 'nudges.requested', 'c1077138-a213-4dad-ae6a-fc91a768acb0', NULL, '{"for": "c1077138-a213-4dad-ae6a-fc91a768acb0", "channel": "pigeon"}'),
	(70, 'default', '2027-01-31 06:15:34.63+00', 'nudges.confirmed', 'c1077138-a213-4dad-ae6a-fc91a768acb0', NULL, '{"for": "c1077138-a213-4dad-ae6a-fc91a768acb0", "channel": "pigeon"}'),
	(71, 'default', '2027-01-31 07:15:34.63+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L2", "verdict": "pass", "version": 3}'),
	(72, 'default', '2027-01-31 07:15:34.63+00', 'flag.ambiguous', NULL, 'host', '{"flag": "a58b26dcccd5c684", "kind": "expense", "cause": "unexplained"}');


--
-- Data for Name: day_tallies; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.day_tallies VALUES
	('default', 'expense', '2026-12-31', 3, 3, 0, 3, '2026-12-31 06:14:01.537+00', '2026-12-31 06:14:01.537+00'),
	('default', 'ticket', '2027-01-31', 1, 1, 0, 1, '2027-01-31 06:14:40.576+00', NULL),
	('default', 'desk', '2027-01-31', 3, 4, 0, 8, '2027-01-31 06:15:20.616+00', '2027-01-31 06:15:10.606+00'),
	('north', 'expense', '2027-01-31', 1, 1, 1, 0, '2027-01-31 06:15:26.622+00', '2027-01-31 06:15:26.622+00'),
	('default', 'expense', '2027-01-31', 66, 68, 17, 51, '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00');


--
-- Data for Name: evidence; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.evidence VALUES
	('default', 'L1', 1, 'expense', 'flight-0', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L1', 1, 'expense', 'flight-1', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L1', 1, 'expense', 'flight-2', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L2', 1, 'expense', 'hotel-0', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L2', 1, 'expense', 'hotel-1', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L2', 1, 'expense', 'hotel-2', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L2', 2, 'expense', 'hotel-0', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L2', 2, 'expense', 'hotel-1', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L2', 2, 'expense', 'hotel-2', '2027-01-31 06:14:06.542+00', NULL),
	('default', 'L3', 1, 'expense', 'taxi-0', '2027-01-31 06:14:14.55+00', NULL),
	('default', 'L3', 1, 'expense', 'taxi-1', '2027-01-31 06:14:14.55+00', NULL),
	('default', 'L3', 1, 'expense', 'taxi-2', '2027-01-31 06:14:14.55+00', NULL),
	('default', 'L4', 1, 'expense', 'meal-0', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L4', 1, 'expense', 'meal-1', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L4', 1, 'expense', 'meal-2', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L5', 1, 'expense', 'rail-0', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L5', 1, 'expense', 'rail-1', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L5', 1, 'expense', 'rail-2', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L6', 1, 'expense', 'books-0', '2027-01-31 06:14:24.56+00', NULL),
	('default', 'L7', 1, 'expense', 'course-0', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L7', 1, 'expense', 'course-1', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L7', 1, 'expense', 'course-2', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-0', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-1', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-3', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-4', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-6', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L8', 2, 'expense', 'parts-7', '2027-01-31 06:14:36.572+00', NULL),
	('default', 'L2', 2, 'expense', 'hotel-4', '2027-01-31 06:14:13.549+00', NULL),
	('default', 'L11', 1, 'desk', 'thread-0:refund~sg9o3yqong-0', '2027-01-31 06:14:57.593+00', NULL),
	('default', 'L11', 1, 'desk', 'thread-1:refund~3swrwxwsz4mmt-0', '2027-01-31 06:14:59.595+00', NULL),
	('default', 'L11', 1, 'desk', 'thread-2:refund~1m259b25w5f1r-0', '2027-01-31 06:15:01.597+00', NULL),
	('default', 'L12', 1, 'desk', 'said:WrnRTu-pG1qDr-5oJoI6vb', '2027-01-31 06:15:15.611+00', NULL),
	('default', 'L12', 1, 'desk', 'said:lLm5cM_DaGq8ITtwPi-qtN', '2027-01-31 06:15:16.612+00', NULL),
	('default', 'L12', 1, 'desk', 'said:GDaOBuIsNA3d9Ww4il-hDg', '2027-01-31 06:15:17.613+00', NULL),
	('default', 'L13', 1, 'desk', 'taught:fdxwpir59c9p:CeA92X2EXgDZ1gbXoc_OVT', '2027-01-31 06:15:20.616+00', '{"with": "Track it here.", "judged": "better", "without": "It is on its way."}'),
	('default', 'L11', 2, 'desk', 'thread-0:refund~sg9o3yqong-0', '2027-01-31 06:14:57.593+00', NULL),
	('default', 'L11', 2, 'desk', 'thread-1:refund~3swrwxwsz4mmt-0', '2027-01-31 06:14:59.595+00', NULL),
	('default', 'L11', 2, 'desk', 'thread-2:refund~1m259b25w5f1r-0', '2027-01-31 06:15:01.597+00', NULL),
	('default', 'L2', 3, 'expense', 'flight-0', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L2', 3, 'expense', 'flight-1', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L2', 3, 'expense', 'flight-2', '2026-12-31 06:14:01.537+00', NULL),
	('default', 'L2', 3, 'expense', 'meal-0', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L2', 3, 'expense', 'meal-1', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L2', 3, 'expense', 'meal-2', '2027-01-31 06:14:17.553+00', NULL),
	('default', 'L2', 3, 'expense', 'rail-0', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L2', 3, 'expense', 'rail-1', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L2', 3, 'expense', 'rail-2', '2027-01-31 06:14:20.556+00', NULL),
	('default', 'L2', 3, 'expense', 'books-0', '2027-01-31 06:14:24.56+00', NULL),
	('default', 'L2', 3, 'expense', 'books-1', '2027-01-31 06:14:24.56+00', NULL),
	('default', 'L2', 3, 'expense', 'books-2', '2027-01-31 06:14:24.56+00', NULL),
	('default', 'L2', 3, 'expense', 'course-0', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L2', 3, 'expense', 'course-1', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L2', 3, 'expense', 'course-2', '2027-01-31 06:14:27.563+00', NULL),
	('default', 'L2', 3, 'expense', 'fuel-0', '2027-01-31 06:14:45.581+00', NULL);


--
-- Data for Name: fields; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.fields VALUES
	('default', 'desk', 'tool', 'get_order', '{"seen": 0, "counts": {}}'),
	('default', 'desk', 'fact', 'order.order_id', '{"seen": 9, "counts": {"id": 9}}'),
	('default', 'desk', 'fact', 'order.status', '{"seen": 9, "counts": {"choice": 9}, "candidates": {}}'),
	('default', 'desk', 'fact', 'order.delivered_at', '{"seen": 9, "counts": {"date": 9}}'),
	('default', 'desk', 'argument', 'order_id', '{"seen": 9, "counts": {"id": 9}}'),
	('default', 'desk', 'argument', 'amount', '{"seen": 9, "counts": {"number": 9}}'),
	('default', 'desk', 'fact', 'order.gift_wrap', '{"seen": 0, "counts": {}, "refused": "dropped"}'),
	('default', 'desk', 'fact', 'order.value', '{"seen": 9, "counts": {"number": 9}}'),
	('default', 'desk', 'tool', 'issue_refund', '{"seen": 9, "counts": {"amount": 9, "order_id": 9}}');


--
-- Data for Name: flags; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.flags VALUES
	('default', 'a58b26dcccd5c684', 'expense', 'ambiguous', 'unexplained', 'No lesson explains 1 correction: the reasons name no declared fact, or like cases were decided otherwise.', NULL, 1, NULL, '["meal-0"]', '2027-01-31 07:15:34.63+00');


--
-- Data for Name: keys; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.keys VALUES
	('04dc0a35-5d6c-4539-90fd-a4a3fe9c788f', 'default', 'admin', 'a913b6a68daebda963c92723d7ac1f52217005f028cb30c6477b5c65991d037a', 'FHss', NULL, '[]', '2026-12-31 06:13:58.532+00', NULL, '2027-12-31 06:13:58.532+00'),
	('beec8293-1593-4680-b1e3-0e35cfaea2b0', 'default', 'agent', '5e258d39dc4b2a7ee64d2c137837982e18fcefa26d8a0bc1623dc0fc1a615b78', 'BkVY', NULL, '[]', '2027-01-31 06:15:28.624+00', NULL, '2028-01-31 06:15:28.624+00'),
	('6a60a456-6ef2-4e25-98df-31ff3ac89b2e', 'default', 'reviewer', '2acb7fbf69f3fc890f7709f684460d3a346d743f3686db0fd60193d82ddadc73', 'UfkQ', 'c1077138-a213-4dad-ae6a-fc91a768acb0', '["expense"]', '2027-01-31 06:15:29.625+00', NULL, '2028-01-31 06:15:29.625+00'),
	('d9212c71-5f33-450b-86ab-57302c4f1486', 'default', 'agent', 'b5bc6b8b14b220197c5aa84a0b1caa11d77e04eb7b1d5721e87f04a122a72605', 'szDs', NULL, '[]', '2027-01-31 06:15:30.626+00', '2027-01-31 06:15:31.627+00', '2028-01-31 06:15:30.626+00');


--
-- Data for Name: kill_switches; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.kill_switches VALUES
	('north', NULL, 'incident', 'fd74bfe1-8d96-4121-8cca-14d1ba6fcc31', '2027-01-31 06:15:27.623+00');


--
-- Data for Name: kinds; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.kinds VALUES
	('default', 'expense', 1, '{"name": "expense", "facts": [{"name": "category", "type": "choice", "choices": ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"]}, {"name": "total", "type": "number", "currency": "EUR"}, {"name": "nights", "type": "integer"}, {"name": "hasReceipt", "type": "boolean"}, {"key": true, "name": "vendor", "open": true, "type": "choice"}, {"name": "note", "type": "text"}], "state": [], "steps": [{"name": "ledger", "description": "check the ledger"}], "format": 1, "impact": "normal", "limits": [{"when": [{"op": "above", "fact": "total", "value": 50000}], "never": "query"}], "policy": "Pay what was agreed beforehand.", "decisions": ["pay", "refuse", "query"], "protected": [], "parameters": [{"name": "paid", "type": "number"}], "openDecisions": false}', false),
	('default', 'expense', 2, '{"name": "expense", "facts": [{"name": "category", "type": "choice", "choices": ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"]}, {"name": "total", "type": "number", "currency": "EUR"}, {"name": "nights", "type": "integer"}, {"name": "hasReceipt", "type": "boolean"}, {"key": true, "name": "vendor", "open": true, "type": "choice"}, {"name": "note", "type": "text"}, {"name": "spentOn", "type": "date"}], "state": [], "steps": [{"name": "ledger", "description": "check the ledger"}], "format": 1, "impact": "normal", "limits": [{"when": [{"op": "above", "fact": "total", "value": 50000}], "never": "query"}], "policy": "Pay what was agreed beforehand.", "decisions": ["pay", "refuse", "query"], "protected": [], "parameters": [{"name": "paid", "type": "number"}], "openDecisions": false}', true),
	('default', 'ticket', 1, '{"name": "ticket", "facts": [{"name": "isUrgent", "type": "boolean", "judged": {"question": "Is it urgent?"}}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "editable": "reply", "decisions": ["send", "escalate"], "protected": [], "parameters": [{"name": "reply", "type": "text"}], "openDecisions": false}', true),
	('default', 'desk', 1, '{"name": "desk", "agent": {"tools": [], "acting": []}, "facts": [], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "decisions": [], "protected": [], "parameters": [], "openDecisions": true}', false),
	('default', 'desk', 2, '{"name": "desk", "agent": {"tools": [{"name": "get_order", "arguments": []}, {"name": "refund_order", "arguments": ["amount", "order_id"]}], "acting": []}, "facts": [{"name": "order.order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "order.total", "type": "number", "nested": true}, {"name": "order.gift_wrap", "type": "boolean", "nested": true}, {"name": "order.delivered_at", "type": "date", "nested": true}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "decisions": [], "protected": [], "parameters": [{"name": "order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "amount", "type": "number", "nested": true}], "openDecisions": true}', false),
	('default', 'desk', 3, '{"name": "desk", "agent": {"tools": [{"name": "get_order", "arguments": []}, {"name": "refund_order", "arguments": ["amount", "order_id"]}], "acting": []}, "facts": [{"name": "order.order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "order.total", "type": "number", "nested": true}, {"name": "order.gift_wrap", "type": "boolean", "nested": true}, {"name": "order.delivered_at", "type": "date", "nested": true}, {"name": "order.status", "open": true, "type": "choice", "nested": true, "choices": ["delivered"]}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "decisions": [], "protected": [], "parameters": [{"name": "order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "amount", "type": "number", "nested": true}], "openDecisions": true}', false),
	('default', 'desk', 4, '{"name": "desk", "agent": {"tools": [{"name": "get_order", "arguments": []}, {"name": "refund_order", "arguments": ["amount", "order_id"]}], "acting": []}, "facts": [{"name": "order.order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "order.total", "type": "number", "nested": true}, {"name": "order.gift_wrap", "type": "boolean", "nested": true}, {"name": "order.delivered_at", "type": "date", "nested": true}, {"name": "order.status", "open": true, "type": "choice", "nested": true, "choices": ["delivered"]}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "decisions": ["refund_order"], "protected": [], "parameters": [{"name": "order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "amount", "type": "number", "nested": true}], "openDecisions": true}', false),
	('default', 'desk', 5, '{"name": "desk", "agent": {"tools": [{"name": "get_order", "arguments": []}, {"name": "refund_order", "arguments": ["amount", "order_id"]}], "acting": [], "dropped": [{"name": "order.gift_wrap", "part": "fact"}]}, "facts": [{"name": "order.order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "order.total", "type": "number", "nested": true}, {"name": "order.delivered_at", "type": "date", "nested": true}, {"name": "order.status", "open": true, "type": "choice", "nested": true, "choices": ["delivered"]}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "decisions": ["refund_order"], "protected": [], "parameters": [{"name": "order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "amount", "type": "number", "nested": true}], "openDecisions": true}', false),
	('default', 'desk', 6, '{"name": "desk", "agent": {"tools": [{"name": "get_order", "arguments": []}, {"name": "issue_refund", "arguments": ["amount", "order_id"]}], "acting": [], "dropped": [{"name": "order.gift_wrap", "part": "fact"}]}, "facts": [{"name": "order.order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "order.value", "type": "number", "nested": true}, {"name": "order.delivered_at", "type": "date", "nested": true}, {"name": "order.status", "open": true, "type": "choice", "nested": true, "choices": ["delivered"]}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "renamed": {"facts": {"order.total": "order.value"}, "tools": {"refund_order": "issue_refund"}}, "decisions": ["issue_refund"], "protected": [], "parameters": [{"name": "order_id", "open": true, "type": "choice", "token": true, "nested": true}, {"name": "amount", "type": "number", "nested": true}], "openDecisions": true}', true),
	('north', 'expense', 1, '{"name": "expense", "facts": [{"name": "category", "type": "choice", "choices": ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"]}, {"name": "total", "type": "number", "currency": "EUR"}, {"name": "nights", "type": "integer"}, {"name": "hasReceipt", "type": "boolean"}, {"key": true, "name": "vendor", "open": true, "type": "choice"}, {"name": "note", "type": "text"}], "state": [], "steps": [{"name": "ledger", "description": "check the ledger"}], "format": 1, "impact": "normal", "limits": [{"when": [{"op": "above", "fact": "total", "value": 50000}], "never": "query"}], "policy": "Pay what was agreed beforehand.", "decisions": ["pay", "refuse", "query"], "protected": [], "parameters": [{"name": "paid", "type": "number"}], "openDecisions": false}', true);


--
-- Data for Name: lesson_tallies; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.lesson_tallies VALUES
	('default', 'L2', 2, 0.5, false, 1, 1),
	('default', 'L2', 2, 0.5, true, 1, 0);


--
-- Data for Name: lesson_versions; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.lesson_versions VALUES
	('default', 'L2', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["hotel"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'retired', 'revised', 'distiller', NULL, 0, '2027-01-31 06:14:08.544+00', NULL, NULL, '2027-01-31 06:14:07.543+00', '2027-01-31 06:14:10.546+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L3', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "gate", "scope": {"type": "tenant"}, "steps": ["ledger"], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["taxi"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:14:16.552+00', NULL, NULL, '2027-01-31 06:14:15.551+00', '2027-01-31 06:14:16.552+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L4', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["meal"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'rejected', 'rejected', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-31 06:14:18.554+00', '2027-01-31 06:14:19.555+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L5', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["rail"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'suspended', 'forgotten', 'distiller', NULL, 0, '2027-01-31 06:14:22.558+00', NULL, NULL, '2027-01-31 06:14:21.557+00', '2027-01-31 06:14:23.559+00', NULL, NULL, NULL),
	('default', 'L6', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"id": "394dddb7-46c6-485a-a486-3faa9714d4cf", "type": "person"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["books"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:14:26.562+00', NULL, NULL, '2027-01-31 06:14:25.561+00', '2027-01-31 06:14:26.562+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L7', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["course"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'proposed', NULL, 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-31 06:14:28.564+00', '2027-01-31 06:14:28.564+00', NULL, NULL, NULL),
	('default', 'L8', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "table": {"key": "vendor", "size": 3}, "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, NULL, 'rejected', 'superseded', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-31 06:14:37.573+00', '2027-01-31 06:14:38.574+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L8', 2, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "table": {"key": "vendor", "size": 2}, "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:14:39.575+00', NULL, NULL, '2027-01-31 06:14:38.574+00', '2027-01-31 06:14:39.575+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L9', 1, 'ticket', 1, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": null}, "trigger": [], "guidance": {}, "overrides": [], "exceptions": []}', NULL, '{"avoid": "we guarantee"}', 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:14:42.578+00', NULL, NULL, '2027-01-31 06:14:41.577+00', '2027-01-31 06:14:42.578+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L10', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"id": "fleet", "type": "team"}, "steps": [], "action": {"paid": {"of": "total", "share": 0.9}, "decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["fuel"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'proposed', NULL, 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, NULL, NULL, NULL, '2027-01-31 06:14:46.582+00', '2027-01-31 06:14:46.582+00', NULL, NULL, NULL),
	('default', 'P267507fac6', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"id": "394dddb7-46c6-485a-a486-3faa9714d4cf", "type": "person"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["gift"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-31 06:14:49.585+00', '2027-01-31 06:14:50.586+00', NULL, '394dddb7-46c6-485a-a486-3faa9714d4cf', '{"of": 8, "made": 8, "others": 2, "leftAlone": 16}'),
	('default', 'L1', 1, 'expense', 1, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["flight"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'stale', 'unconfirmed', 'distiller', NULL, 0, '2026-12-31 06:14:03.539+00', NULL, NULL, '2026-12-31 06:14:02.538+00', '2027-01-31 06:14:52.588+00', NULL, NULL, NULL),
	('default', 'L2', 2, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["hotel"]}], "overrides": [], "exceptions": [[{"op": "is", "fact": "hasReceipt", "value": false}]]}', '{"title": "Pay for hotels", "symptom": "Hotels are refused.", "rootCause": "The policy omits them."}', NULL, 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0.5, '2027-01-31 06:14:13.549+00', NULL, 'muted', '2027-01-31 06:14:09.545+00', '2027-01-31 06:14:10.546+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L12', 1, 'desk', 4, '{"note": {}, "avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, '{"text": "Never promise a delivery date.", "when": "a customer asks when a parcel will arrive", "whenNot": "the courier has confirmed a slot"}', 'active', 'approved', 'distiller', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', 0, '2027-01-31 06:15:19.615+00', NULL, NULL, '2027-01-31 06:15:18.614+00', '2027-01-31 06:15:19.615+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L13', 1, 'desk', 4, '{"note": {}, "avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, '{"text": "Always link the tracking page."}', 'proposed', NULL, 'distiller', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', 0, NULL, NULL, NULL, '2027-01-31 06:15:21.617+00', '2027-01-31 06:15:21.617+00', NULL, NULL, NULL),
	('default', 'L11', 1, 'desk', 4, '{"avoid": {"tools": [], "decisions": []}, "level": "gate", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "(no call)"}, "trigger": [{"op": "in", "fact": "proposed(decision)", "value": ["refund_order"]}, {"op": "above", "fact": "age(order.delivered_at)", "value": 30}, {"op": "above", "fact": "order.total", "value": 50}], "overrides": [], "exceptions": []}', NULL, NULL, 'retired', 'renamed', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:15:08.604+00', NULL, NULL, '2027-01-31 06:15:07.603+00', '2027-01-31 06:15:24.62+00', NULL, NULL, NULL),
	('default', 'L11', 2, 'desk', 6, '{"avoid": {"tools": [], "decisions": []}, "level": "gate", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "(no call)"}, "trigger": [{"op": "in", "fact": "proposed(decision)", "value": ["issue_refund"]}, {"op": "above", "fact": "age(order.delivered_at)", "value": 30}, {"op": "above", "fact": "order.value", "value": 50}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', 0, '2027-01-31 06:15:08.604+00', NULL, NULL, '2027-01-31 06:15:07.603+00', '2027-01-31 06:15:08.604+00', '76f7e79d-8a37-4604-a0cb-1089ef387aa4', NULL, NULL),
	('default', 'L2', 3, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "notIn", "fact": "category", "value": ["taxi", "gift", "parts", "phone"]}], "overrides": ["L8"], "exceptions": [[{"op": "is", "fact": "hasReceipt", "value": false}]]}', NULL, NULL, 'proposed', NULL, 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-31 07:15:34.63+00', '2027-01-31 07:15:34.63+00', NULL, NULL, NULL);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.migrations VALUES
	('0000_tables'),
	('0001_immutability'),
	('0002_key_expiry'),
	('0003_pending_address'),
	('0004_effects_without_one_offs'),
	('0005_calls_and_unreadables'),
	('0006_search'),
	('0007_one_offs_in_reasons'),
	('0008_preferences_as_lessons'),
	('0009_receipts'),
	('0010_fields'),
	('0011_one_offs_in_more_languages'),
	('0012_receipts_by_thread'),
	('0013_instructions'),
	('0014_note_comparisons'),
	('0015_adapters');


--
-- Data for Name: mutes; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.mutes VALUES
	('default', 'L2', 2, '394dddb7-46c6-485a-a486-3faa9714d4cf', '2027-01-31 06:14:47.583+00');


--
-- Data for Name: nudges; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.nudges VALUES
	('ceefd5f6b28cb5e459608f102ee77287a988d33c41af72abe51a7ed649a94ae4', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'stop', NULL, NULL, NULL, NULL, NULL, '2027-05-01 06:15:33.629+00', NULL),
	('958c9c4f5f1b142a639dba49aa44f0f0667d08af4f6e9d4729c0b945e2aa4eda', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'stop', NULL, NULL, NULL, NULL, NULL, '2027-05-01 07:15:34.63+00', NULL),
	('66886bc0ebba195e747d44152bc42c7da50631394c6290177bda5754e92eec54', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'still_right', 'L2', 2, 'active', NULL, NULL, '2027-02-03 07:15:34.63+00', NULL),
	('d6e8e1e41f3d376a2ecb489d2c6254ae29d23623d60ada0591a96846b2301b82', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'still_right', 'L1', 1, 'stale', NULL, NULL, '2027-02-03 07:15:34.63+00', NULL),
	('3de97603ea98b0bce3f7d6c632fa30d672c9a7ddd13ae6444f52eb0f9e29cb12', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'approve', 'L7', 1, 'proposed', NULL, NULL, '2027-02-03 07:15:34.63+00', NULL),
	('e8fe9aa994faef3be057654b690a31f552dee9e0dbefe0d648ec3440f72efde6', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'approve', 'L13', 1, 'proposed', NULL, NULL, '2027-02-03 07:15:34.63+00', NULL),
	('772129ce773cb97546bd8d489586f98814b913b67a3c41ff5665d82b1b4bb5ea', 'default', '038a3886-992d-47c7-b908-794af348a51b', 'c1077138-a213-4dad-ae6a-fc91a768acb0', 'approve', 'L10', 1, 'proposed', NULL, NULL, '2027-02-03 07:15:34.63+00', NULL);


--
-- Data for Name: people; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.people VALUES
	('7816701f-4a49-4f0d-8ad1-25511dc2c884', 'default', 'Ada', NULL, NULL, NULL),
	('14e9d362-8186-41f6-b064-4f60af256c23', 'default', 'employee-flight-0', NULL, NULL, NULL),
	('38c3a1c9-9b98-44d0-bdbf-a01ec28379de', 'default', 'employee-flight-1', NULL, NULL, NULL),
	('fcb24227-8dfb-40c1-bd25-08b776c69b40', 'default', 'employee-flight-2', NULL, NULL, NULL),
	('6b53dd2b-1af6-48ec-82d4-3249e3044349', 'default', 'employee-hotel-0', NULL, NULL, NULL),
	('a5f45f02-55c6-49ad-9ba3-c0bfae3bef3f', 'default', 'employee-hotel-1', NULL, NULL, NULL),
	('c7f5c0a1-6ec0-4b7c-85c9-965bed5b0ef4', 'default', 'employee-hotel-2', NULL, NULL, NULL),
	('ad8346a8-6ba8-472f-af83-5403d6aba8a0', 'default', 'employee-meal-11', NULL, NULL, NULL),
	('efca0f3e-9510-437f-8813-29c93393b9f3', 'default', 'employee-meal-12', NULL, NULL, NULL),
	('9dc521e3-fc96-4523-ab30-deb50ee23271', 'default', 'employee-meal-13', NULL, NULL, NULL),
	('d380a339-1e5f-4045-ba9b-13fd3ce6120d', 'default', 'employee-hotel-3', NULL, NULL, NULL),
	('58fc0399-13e3-45ac-a51f-0d9886980414', 'default', 'employee-hotel-4', NULL, NULL, NULL),
	('10d451be-4610-41b1-a23f-ccd291c260a4', 'default', 'employee-taxi-0', NULL, NULL, NULL),
	('9ccb7d27-512d-495d-943b-aa71bab2d2ae', 'default', 'employee-taxi-1', NULL, NULL, NULL),
	('aed9b908-c132-4f52-8a16-ec4511614eef', 'default', 'employee-taxi-2', NULL, NULL, NULL),
	('490d0c52-f145-46f2-97e7-6cca677f138a', 'default', 'employee-meal-0', NULL, NULL, NULL),
	('d9458f76-06a4-4a15-b46f-37e9c918f0ec', 'default', 'employee-meal-1', NULL, NULL, NULL),
	('446e5c05-3538-4992-87e1-c9b9565cfc27', 'default', 'employee-meal-2', NULL, NULL, NULL),
	('dc0e6d36-9a16-44ca-8632-d5102ca5a427', 'default', 'employee-rail-0', NULL, NULL, NULL),
	('d89f104b-e960-4fda-b7f5-9d4dd8dc0c22', 'default', 'employee-rail-1', NULL, NULL, NULL),
	('44d6e42a-8e27-4f10-98a0-6b3010b95256', 'default', 'employee-rail-2', NULL, NULL, NULL),
	('572e4de9-c925-4b8c-96fb-bdfa216673d0', 'default', 'employee-books-0', NULL, NULL, NULL),
	('57bc375b-313d-4ad0-9f07-4cbabaa4f052', 'default', 'employee-books-1', NULL, NULL, NULL),
	('035df0f9-1280-4411-ace8-1a0b4b3cd54d', 'default', 'employee-books-2', NULL, NULL, NULL),
	('76f7e79d-8a37-4604-a0cb-1089ef387aa4', 'default', 'Rita Reviewer', NULL, NULL, NULL),
	('c8f2802e-cf4b-4d28-9c6c-a7663e87ddbb', 'north', 'clerk-0', 'Zoë Ng', NULL, NULL),
	('8eb07c0b-c2c6-403c-b7c6-f3353cbec330', 'default', 'employee-course-0', NULL, NULL, NULL),
	('eb86a116-d2c0-482e-82f8-9166d0a2e54c', 'default', 'employee-course-1', NULL, NULL, NULL),
	('6dce9296-2762-4065-8406-b22a0ffe66c8', 'default', 'employee-course-2', NULL, NULL, NULL),
	('f5e1205f-0cf3-4296-9909-9ea39ec38d15', 'north', 'employee-hotel-0', NULL, NULL, NULL),
	('fd74bfe1-8d96-4121-8cca-14d1ba6fcc31', 'north', 'Rita Reviewer', NULL, NULL, NULL),
	('03433647-5502-4c5c-9ddf-b3a9ca1a865a', 'default', 'employee-parts-0', NULL, NULL, NULL),
	('047dbefe-e9c7-4bce-87d1-0b4966277998', 'default', 'employee-parts-1', NULL, NULL, NULL),
	('5c5e5d30-6b77-4fba-a525-8ab0213b8caa', 'default', 'employee-parts-2', NULL, NULL, NULL),
	('17dd522f-f15d-406d-8f06-da55bc77be6c', 'default', 'employee-parts-3', NULL, NULL, NULL),
	('8dcde9ed-d9b2-4efd-9493-e1e4ea3b3120', 'default', 'employee-parts-4', NULL, NULL, NULL),
	('6e31e48e-fab5-459d-9599-119c6ff955b9', 'default', 'employee-parts-5', NULL, NULL, NULL),
	('6215092c-6fca-47a2-9157-11b09a3d482e', 'default', 'employee-parts-6', NULL, NULL, NULL),
	('89f47f7f-3988-43ae-9c1f-f3eb8eeb2932', 'default', 'employee-parts-7', NULL, NULL, NULL),
	('e0d4ae79-9e8c-4ad7-a077-2faab79288b0', 'default', 'employee-parts-8', NULL, NULL, NULL),
	('c1077138-a213-4dad-ae6a-fc91a768acb0', 'default', 'rita', NULL, NULL, NULL),
	('394dddb7-46c6-485a-a486-3faa9714d4cf', 'default', 'clerk-0', 'Zoë Ng', '2027-01-31 06:14:43.579+00', NULL),
	('1faba822-a1d6-4dd6-8a12-e7e1e182344c', 'default', 'clerk-1', 'Łukasz', '2027-01-31 06:15:13.609+00', '2027-01-31 06:15:13.609+00'),
	('7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', 'default', 'clerk-2', '明美', '2027-01-31 06:15:14.61+00', '2027-01-31 06:15:14.61+00'),
	('caa68d71-f9f5-473d-87b3-a9b928caddaa', 'default', 'employee-phone-0', NULL, NULL, NULL),
	('b87c29a1-abe6-4338-ad53-21d06bdd0ce5', 'default', 'employee-phone-1', NULL, NULL, NULL),
	('21eab304-8629-4e2d-b767-a7031a944c81', 'default', 'employee-phone-10', NULL, NULL, NULL),
	('b9b18e91-17b6-48d8-8701-72f6847f6a47', 'default', 'employee-phone-11', NULL, NULL, NULL),
	('77a3f486-4b96-4824-8a71-108a36b1ef8e', 'default', 'employee-gift-0', NULL, NULL, NULL),
	('e228c879-a086-4699-951a-c6e7529404fb', 'default', 'employee-gift-1', NULL, NULL, NULL),
	('40827029-db3a-4fde-a8cc-e6a48152c911', 'default', 'employee-gift-10', NULL, NULL, NULL),
	('06baaece-4c2c-4c2c-b40b-76142c19535c', 'default', 'employee-gift-11', NULL, NULL, NULL),
	('2c453ffa-bd97-41d7-8af5-0aa4acb25b36', 'default', 'employee-gift-12', NULL, NULL, NULL),
	('329a68a1-349b-4bc8-92ff-e3257ac20fab', 'default', 'employee-gift-13', NULL, NULL, NULL),
	('c0ef7d54-05ad-4ddf-8a29-d6f62a8b376e', 'default', 'employee-gift-14', NULL, NULL, NULL),
	('f016b0ff-5d8c-44cf-9f82-f0d0322562b2', 'default', 'employee-gift-15', NULL, NULL, NULL),
	('41a20531-7eb7-418a-a7ba-3aafd1eef90d', 'default', 'employee-gift-16', NULL, NULL, NULL),
	('3c76dc58-0d65-45a4-a5cd-394830d72489', 'default', 'employee-gift-17', NULL, NULL, NULL),
	('1148a0ec-1d04-4406-96e7-bcc419a57ddf', 'default', 'employee-gift-18', NULL, NULL, NULL),
	('75c951dc-e201-429e-9132-38f28680d40e', 'default', 'employee-gift-19', NULL, NULL, NULL),
	('0fcaf36f-3fed-4ffe-b709-bd69022208d0', 'default', 'employee-gift-2', NULL, NULL, NULL),
	('e9d8615c-b079-49bb-8365-043d9533f845', 'default', 'employee-gift-20', NULL, NULL, NULL),
	('4a6aa3ff-0596-4aaf-8f82-9886a2ae9610', 'default', 'employee-gift-21', NULL, NULL, NULL),
	('d60ec322-e719-4d25-ba44-b9c2b4e657a5', 'default', 'employee-gift-22', NULL, NULL, NULL),
	('605ee4b7-f60c-4da1-92b1-a28ab1018060', 'default', 'employee-gift-23', NULL, NULL, NULL),
	('7fcce72c-84ab-42ab-b0ba-ac1d47406a37', 'default', 'employee-gift-3', NULL, NULL, NULL),
	('c26febdb-fee3-4329-852d-22da96778efd', 'default', 'employee-gift-4', NULL, NULL, NULL),
	('8db796f1-f662-490b-943b-f9560a2ecb75', 'default', 'employee-gift-5', NULL, NULL, NULL),
	('79d0d4dd-966a-45f0-b9de-41c1326b2c09', 'default', 'employee-gift-6', NULL, NULL, NULL),
	('eb1a8ac9-9171-46ea-8946-ec99e5c578a6', 'default', 'employee-gift-7', NULL, NULL, NULL),
	('a0d6bf71-ae87-4357-a44a-8dc670b6c54e', 'default', 'employee-gift-8', NULL, NULL, NULL),
	('12e102c0-8c62-461a-a603-a9f017daa238', 'default', 'employee-gift-9', NULL, NULL, NULL),
	('cb6617fa-81fe-4a02-bf0e-423071e645e9', 'default', 'employee-phone-2', NULL, NULL, NULL),
	('03796534-a727-4b77-9c98-9ba3ad406aff', 'default', 'employee-phone-3', NULL, NULL, NULL),
	('da25f61d-4fd6-4194-8a96-92e10bbc5e79', 'default', 'employee-phone-4', NULL, NULL, NULL),
	('8040dced-46d9-4e3a-815d-ef8d33b35a48', 'default', 'employee-phone-5', NULL, NULL, NULL),
	('7ac9198f-5dad-41ca-9a8b-e54785e8bde0', 'default', 'employee-phone-6', NULL, NULL, NULL),
	('ece69454-b6f6-44d7-9a07-8a1c1cd0c14a', 'default', 'employee-phone-7', NULL, NULL, NULL),
	('ddbf30bf-d03f-473e-b850-3d215da745a5', 'default', 'employee-phone-8', NULL, NULL, NULL),
	('73dbecce-d524-4ae4-8729-9cfd820775f9', 'default', 'employee-phone-9', NULL, NULL, NULL);


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.receipts VALUES
	('default', '8W5SUGWnNJLXY-tNxJGOKW81cJ2sxeNkGtrgEcqhKPc', '53orfzx5pyZHUnaVEZRX0gjru8fHiNENzMsN8pl1K5E', '2027-01-31 06:15:11.607+00', '1Z6GSSeZ4Sidfm-PH06Ckujmj8EM_cMy31uAco9kieM', 'get_order', '8W5SUGWnNJLXY-tNxJGOKW81cJ2sxeNkGtrgEcqhKPc');


--
-- Data for Name: removals; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.removals VALUES
	('default', 'expense', 66, 'erasure', '[5766933347275257]', '2027-01-31 06:14:53.589+00'),
	('default', 'expense', 67, 'erasure', '[3609513193033534]', '2027-01-31 06:14:54.59+00');


--
-- Data for Name: replays; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.replays VALUES
	(1, 'default', 'L1', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 3, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2026-12-31 06:14:02.538+00'),
	(2, 'default', 'L1', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 3, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2026-12-31 06:14:03.539+00'),
	(3, 'default', 'L2', 1, 'proposal', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-31 06:14:07.543+00'),
	(4, 'default', 'L2', 1, 'approval', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-31 06:14:08.544+00'),
	(5, 'default', 'L2', 2, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-31 06:14:09.545+00'),
	(6, 'default', 'L2', 2, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-31 06:14:10.546+00'),
	(7, 'default', 'L3', 1, 'proposal', '{"fixed": 3, "notes": ["“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 11, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-31 06:14:15.551+00'),
	(8, 'default', 'L3', 1, 'approval', '{"fixed": 3, "notes": ["“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 11, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-31 06:14:16.552+00'),
	(9, 'default', 'L4', 1, 'proposal', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 14, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'meal-2', 'q_xXMU6HqStNsmtC9MHp84H6bdSeH4HMfOS04zC7k-I', '2027-01-31 06:14:18.554+00'),
	(10, 'default', 'L5', 1, 'proposal', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 17, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'rail-2', 'X9XvGlxtSBlRamLSNcnC8Us9TM0o4mP4ELFZC-2_q80', '2027-01-31 06:14:21.557+00'),
	(11, 'default', 'L5', 1, 'approval', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 17, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'rail-2', 'X9XvGlxtSBlRamLSNcnC8Us9TM0o4mP4ELFZC-2_q80', '2027-01-31 06:14:22.558+00'),
	(12, 'default', 'L6', 1, 'proposal', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 20, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-31 06:14:25.561+00'),
	(13, 'default', 'L6', 1, 'approval', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 20, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-31 06:14:26.562+00'),
	(14, 'default', 'L7', 1, 'proposal', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 23, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'course-2', 'X76phHxe5E5i9LEmtujMl2ZNFgR_tdE2-vwMyAoTIyc', '2027-01-31 06:14:28.564+00'),
	(15, 'default', 'L8', 1, 'proposal', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 9, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 9, "comparedWith": null, "usuallyProposed": null}', 'parts-8', 'VtQNnvOiILTPoJMEg0nBdcxYcA45M2oEbLgBRsjbqUg', '2027-01-31 06:14:37.573+00'),
	(16, 'default', 'L8', 2, 'proposal', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-31 06:14:38.574+00'),
	(17, 'default', 'L8', 2, 'approval', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-31 06:14:39.575+00'),
	(18, 'default', 'L9', 1, 'proposal', '{"edits": {"with": {"drafts": 0, "edited": 0, "meanSize": 0}, "unknown": 1, "without": {"drafts": 1, "edited": 1, "meanSize": 0.182}, "replayed": true}, "fixed": 0, "notes": ["No edit supports it.", "Drafts are not kept, so replay cannot tell whether 1 draft in which nobody touched the phrase held it."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 0, "verdict": "thin", "disputed": false, "decisions": 1, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-31 06:14:41.577+00'),
	(19, 'default', 'L9', 1, 'approval', '{"edits": {"with": {"drafts": 0, "edited": 0, "meanSize": 0}, "unknown": 1, "without": {"drafts": 1, "edited": 1, "meanSize": 0.182}, "replayed": true}, "fixed": 0, "notes": ["No edit supports it.", "Drafts are not kept, so replay cannot tell whether 1 draft in which nobody touched the phrase held it."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 0, "verdict": "thin", "disputed": false, "decisions": 1, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-31 06:14:42.578+00'),
	(20, 'default', 'L10', 1, 'proposal', '{"fixed": 0, "notes": ["People decided otherwise in most cases that it matches."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 0}, "missed": 1, "people": 0, "verdict": "fail", "disputed": false, "decisions": 33, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-31 06:14:46.582+00'),
	(35, 'default', 'L2', 2, 'refresh', '{"fixed": 4, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 1, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 57, "corrections": 4, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-4', 'P4PTWBuZ8J8K9IDGjOI7RXZhD60VHZijXHfEKSCHbjU', '2027-01-31 06:14:54.59+00'),
	(36, 'default', 'L3', 1, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 57, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-31 06:14:54.59+00'),
	(37, 'default', 'L6', 1, 'refresh', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 57, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-31 06:14:54.59+00'),
	(38, 'default', 'L8', 2, 'refresh', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 57, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-31 06:14:54.59+00'),
	(39, 'default', 'L7', 1, 'refresh', '{"fixed": 3, "notes": [], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 57, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'course-2', 'X76phHxe5E5i9LEmtujMl2ZNFgR_tdE2-vwMyAoTIyc', '2027-01-31 06:14:54.59+00'),
	(40, 'default', 'L10', 1, 'refresh', '{"fixed": 0, "notes": ["People decided otherwise in most cases that it matches."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 0}, "missed": 1, "people": 0, "verdict": "fail", "disputed": false, "decisions": 57, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-31 06:14:54.59+00'),
	(41, 'default', 'L1', 1, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 57, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2027-01-31 06:14:54.59+00'),
	(42, 'default', 'L11', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "All of its evidence comes from one person."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refund_order"}', 'thread-2:refund~1m259b25w5f1r-0', '-cLzVgBA0qzVwWZUv0Lac0TNJjdX1JBMisH9NXkG96M', '2027-01-31 06:15:07.603+00'),
	(43, 'default', 'L11', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "All of its evidence comes from one person."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refund_order"}', 'thread-2:refund~1m259b25w5f1r-0', '-cLzVgBA0qzVwWZUv0Lac0TNJjdX1JBMisH9NXkG96M', '2027-01-31 06:15:08.604+00'),
	(44, 'default', 'L12', 1, 'proposal', '{"fixed": 0, "notes": ["A note cannot be replayed. Its verdict rests on how often it was said, and by how many people."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 2, "verdict": "pass", "disputed": false, "decisions": 0, "recurrence": {"taught": 0, "conversations": 3}, "corrections": 3, "comparedWith": null, "usuallyProposed": null}', 'said:GDaOBuIsNA3d9Ww4il-hDg', 'aBm727fD5EcbnqmzUr69wwmS24-dfI3719wIgMAwwDg', '2027-01-31 06:15:18.614+00'),
	(45, 'default', 'L12', 1, 'approval', '{"fixed": 0, "notes": ["A note cannot be replayed. Its verdict rests on how often it was said, and by how many people."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 2, "verdict": "pass", "disputed": false, "decisions": 0, "recurrence": {"taught": 0, "conversations": 3}, "corrections": 3, "comparedWith": null, "usuallyProposed": null}', 'said:GDaOBuIsNA3d9Ww4il-hDg', 'aBm727fD5EcbnqmzUr69wwmS24-dfI3719wIgMAwwDg', '2027-01-31 06:15:19.615+00'),
	(46, 'default', 'L13', 1, 'proposal', '{"fixed": 0, "notes": ["To pass, a note must be said in 3 conversations, by 2 people.", "A note cannot be replayed. Its verdict rests on how often it was said, and by how many people."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 0, "recurrence": {"taught": 1, "conversations": 1}, "corrections": 1, "comparedWith": null, "usuallyProposed": null}', 'taught:fdxwpir59c9p:CeA92X2EXgDZ1gbXoc_OVT', 'Fljn_To2FfVQbuaOJUu7JqBPjb2YphhryhqTx-VeEwE', '2027-01-31 06:15:21.617+00'),
	(47, 'default', 'L11', 2, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "All of its evidence comes from one person."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refund_order"}', 'thread-2:refund~1m259b25w5f1r-0', '-cLzVgBA0qzVwWZUv0Lac0TNJjdX1JBMisH9NXkG96M', '2027-01-31 06:15:08.604+00'),
	(48, 'default', 'L11', 2, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "All of its evidence comes from one person."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 5, "corrections": 3, "comparedWith": null, "usuallyProposed": "issue_refund"}', 'thread-2:refund~1m259b25w5f1r-0', '-cLzVgBA0qzVwWZUv0Lac0TNJjdX1JBMisH9NXkG96M', '2027-01-31 07:15:34.63+00'),
	(49, 'default', 'L2', 3, 'proposal', '{"fixed": 16, "notes": ["It is right on 3 of the last 3 matching decisions.", "Active lessons already fix 1 decision that it fixes, so its verdict rests on the rest.", "These counts come on top of the version before it. In all, it fixes 20 and breaks 0."], "steps": [], "agrees": 5, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 57, "corrections": 16, "comparedWith": 2, "usuallyProposed": "refuse"}', 'course-2', 'sNg0jZhwq3KB8i1q6j4s47NVM2WuMPgNW3pIkCD56dQ', '2027-01-31 07:15:34.63+00');


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.schedules VALUES
	('default', 'digest', '0 9 * * 1-5', 'UTC', '2027-02-01 09:00:00+00', NULL, NULL, NULL, 0, NULL),
	('default', 'retention', '15 2 * * *', 'Europe/Paris', '2027-02-01 01:15:00+00', NULL, NULL, NULL, 0, NULL),
	('default', 'nudges', '*/5 * * * *', 'UTC', '2027-01-31 07:20:00+00', NULL, NULL, '2027-01-31 07:15:34.63+00', 0, NULL),
	('default', 'recheck', '0 * * * *', 'UTC', '2027-01-31 08:00:00+00', NULL, NULL, '2027-01-31 07:15:34.63+00', 0, NULL);


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.sessions VALUES
	('876a548fdbd9b95522df217779a9f1af3af269cbf7b802e0450aef699cb2d3cc', 'default', '04dc0a35-5d6c-4539-90fd-a4a3fe9c788f', '7816701f-4a49-4f0d-8ad1-25511dc2c884', '2026-12-31 18:13:59.479+00');


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.sightings VALUES
	('*', 'distiller', '2026-12-31 06:13:59.467+00'),
	('default', 'distiller', '2027-01-31 07:15:34.63+00');


--
-- Data for Name: subscriptions; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.subscriptions VALUES
	('038a3886-992d-47c7-b908-794af348a51b', 'default', 'c1077138-a213-4dad-ae6a-fc91a768acb0', NULL, 'pigeon', 'Rita''s loft', '2027-01-31 06:15:34.63+00', 'alerts', NULL, NULL, NULL, '["approve L10", "approve L13", "approve L7", "still_right L1", "still_right L2"]', '2027-01-31 07:05:34.63+00', '2027-01-31 07:15:34.63+00', 0, NULL);


--
-- Data for Name: table_rows; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.table_rows VALUES
	('default', 'L8', 1, '[{"value": "Acme", "decision": "pay"}, {"value": "Bolt & Söhne", "decision": "pay"}, {"value": "Cogs", "decision": "pay"}]', '[]'),
	('default', 'L8', 2, '[{"value": "Acme", "decision": "pay"}, {"value": "Bolt & Söhne", "decision": "pay"}]', '[{"until": "2027-01-31T06:14:36.572Z", "value": "Cogs", "decision": "pay", "evidence": 3}]');


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.tenants VALUES
	('default', '9c19d6080d492ba0df74cf2be843df5e6e170ff9a1f77d6a7367e41ef3eaea39', 29, 0, true),
	('north', 'aed5ddbe220c70edd639d8084678e6e88f0fcaa185d5d9c35b3d87f736696b9a', 2, 0, false);


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.tombstones VALUES
	('default', 'qT01rI-ae3XUo8RKU05urblY9uxIx0kH1ogNQs8QlK0', '2027-01-31 06:14:53.589+00', false),
	('default', 'zvdwtxYAu70yBN08EMlyhlbXY9ELFAJ19cJDx7-8DsI', '2027-01-31 06:14:53.589+00', false),
	('default', '9FfzTnu83Qd2zB4lJfWYvdlzOmwqcvSHVRbHp2DD8L8', '2027-01-31 06:14:53.589+00', false),
	('default', '3Eq_yq6SSPjW5WSxmvcp_aqxcWbz8u5HRbUWVlPe_H8', '2027-01-31 06:14:54.59+00', false),
	('default', 'r9EuX18Co1QjFmgtHuZ5n84YCr4datpHKmJwRZUP8EY', '2027-01-31 06:14:54.59+00', false),
	('default', '2qYFtkHTeBP-4g3BQe0LwRSGpX1LNrJ11UwG8VmVraE', '2027-01-31 06:14:54.59+00', false);


--
-- Data for Name: traces; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.traces VALUES
	('default', 'expense', 'flight-0', '[]', 1, 1, 'claim-flight-0', '14e9d362-8186-41f6-b064-4f60af256c23', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-31 06:14:01.537+00', '2026-12-31 06:14:01.537+00', false, NULL, false),
	('default', 'expense', 'flight-1', '[]', 2, 1, 'claim-flight-1', '38c3a1c9-9b98-44d0-bdbf-a01ec28379de', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-31 06:14:01.537+00', '2026-12-31 06:14:01.537+00', false, NULL, false),
	('default', 'expense', 'flight-2', '[]', 3, 1, 'claim-flight-2', 'fcb24227-8dfb-40c1-bd25-08b776c69b40', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-31 06:14:01.537+00', '2026-12-31 06:14:01.537+00', false, NULL, false),
	('default', 'expense', 'hotel-0', '[]', 4, 2, 'claim-hotel-0', '6b53dd2b-1af6-48ec-82d4-3249e3044349', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:06.542+00', '2027-01-31 06:14:06.542+00', false, NULL, false),
	('default', 'expense', 'hotel-1', '[]', 5, 2, 'claim-hotel-1', 'a5f45f02-55c6-49ad-9ba3-c0bfae3bef3f', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:06.542+00', '2027-01-31 06:14:06.542+00', false, NULL, false),
	('default', 'expense', 'hotel-2', '[]', 6, 2, 'claim-hotel-2', 'c7f5c0a1-6ec0-4b7c-85c9-965bed5b0ef4', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:06.542+00', '2027-01-31 06:14:06.542+00', false, NULL, false),
	('default', 'expense', 'hotel-3', '[]', 7, 2, 'claim-hotel-3', 'd380a339-1e5f-4045-ba9b-13fd3ce6120d', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "pay"}', NULL, NULL, '[{"id": "L2", "version": 2}]', NULL, NULL, '["caseId", "subject", "facts", "proposed", "recalled"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:13.549+00', '2027-01-31 06:14:13.549+00', false, NULL, false),
	('default', 'expense', 'hotel-4', '[]', 8, 2, 'claim-hotel-4', '58fc0399-13e3-45ac-a51f-0d9886980414', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, '[]', '[{"id": "L2", "version": 2}]', NULL, '["caseId", "subject", "facts", "proposed", "recalled", "holdout"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:13.549+00', '2027-01-31 06:14:13.549+00', false, NULL, false),
	('default', 'expense', 'taxi-0', '[]', 9, 2, 'claim-taxi-0', '10d451be-4610-41b1-a23f-ccd291c260a4', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:14.55+00', '2027-01-31 06:14:14.55+00', false, NULL, false),
	('default', 'expense', 'taxi-1', '[]', 10, 2, 'claim-taxi-1', '9ccb7d27-512d-495d-943b-aa71bab2d2ae', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:14.55+00', '2027-01-31 06:14:14.55+00', false, NULL, false),
	('default', 'expense', 'taxi-2', '[]', 11, 2, 'claim-taxi-2', 'aed9b908-c132-4f52-8a16-ec4511614eef', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:14.55+00', '2027-01-31 06:14:14.55+00', false, NULL, false),
	('default', 'expense', 'meal-0', '[]', 12, 2, 'claim-meal-0', '490d0c52-f145-46f2-97e7-6cca677f138a', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:17.553+00', '2027-01-31 06:14:17.553+00', false, NULL, false),
	('default', 'expense', 'meal-1', '[]', 13, 2, 'claim-meal-1', 'd9458f76-06a4-4a15-b46f-37e9c918f0ec', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:17.553+00', '2027-01-31 06:14:17.553+00', false, NULL, false),
	('default', 'expense', 'meal-2', '[]', 14, 2, 'claim-meal-2', '446e5c05-3538-4992-87e1-c9b9565cfc27', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:17.553+00', '2027-01-31 06:14:17.553+00', false, NULL, false),
	('default', 'expense', 'rail-0', '[]', 15, 2, 'claim-rail-0', 'dc0e6d36-9a16-44ca-8632-d5102ca5a427', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:20.556+00', '2027-01-31 06:14:20.556+00', false, NULL, false),
	('default', 'expense', 'rail-1', '[]', 16, 2, 'claim-rail-1', 'd89f104b-e960-4fda-b7f5-9d4dd8dc0c22', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:20.556+00', '2027-01-31 06:14:20.556+00', false, NULL, false),
	('default', 'expense', 'rail-2', '[]', 17, 2, 'claim-rail-2', '44d6e42a-8e27-4f10-98a0-6b3010b95256', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:20.556+00', '2027-01-31 06:14:20.556+00', false, NULL, false),
	('default', 'expense', 'books-0', '[]', 18, 2, 'claim-books-0', '572e4de9-c925-4b8c-96fb-bdfa216673d0', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:24.56+00', '2027-01-31 06:14:24.56+00', false, NULL, false),
	('default', 'expense', 'books-1', '[]', 19, 2, 'claim-books-1', '57bc375b-313d-4ad0-9f07-4cbabaa4f052', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:24.56+00', '2027-01-31 06:14:24.56+00', false, NULL, false),
	('default', 'expense', 'books-2', '[]', 20, 2, 'claim-books-2', '035df0f9-1280-4411-ace8-1a0b4b3cd54d', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:24.56+00', '2027-01-31 06:14:24.56+00', false, NULL, false),
	('default', 'expense', 'course-0', '[]', 21, 2, 'claim-course-0', '8eb07c0b-c2c6-403c-b7c6-f3353cbec330', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:27.563+00', '2027-01-31 06:14:27.563+00', false, NULL, false),
	('default', 'expense', 'course-1', '[]', 22, 2, 'claim-course-1', 'eb86a116-d2c0-482e-82f8-9166d0a2e54c', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:27.563+00', '2027-01-31 06:14:27.563+00', false, NULL, false),
	('default', 'expense', 'course-2', '[]', 23, 2, 'claim-course-2', '6dce9296-2762-4065-8406-b22a0ffe66c8', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:27.563+00', '2027-01-31 06:14:27.563+00', false, NULL, false),
	('default', 'expense', 'parts-0', '[]', 24, 2, 'claim-parts-0', '03433647-5502-4c5c-9ddf-b3a9ca1a865a', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-1', '[]', 25, 2, 'claim-parts-1', '047dbefe-e9c7-4bce-87d1-0b4966277998', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-2', '[]', 26, 2, 'claim-parts-2', '5c5e5d30-6b77-4fba-a525-8ab0213b8caa', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-3', '[]', 27, 2, 'claim-parts-3', '17dd522f-f15d-406d-8f06-da55bc77be6c', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-4', '[]', 28, 2, 'claim-parts-4', '8dcde9ed-d9b2-4efd-9493-e1e4ea3b3120', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-5', '[]', 29, 2, 'claim-parts-5', '6e31e48e-fab5-459d-9599-119c6ff955b9', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-6', '[]', 30, 2, 'claim-parts-6', '6215092c-6fca-47a2-9157-11b09a3d482e', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-7', '[]', 31, 2, 'claim-parts-7', '89f47f7f-3988-43ae-9c1f-f3eb8eeb2932', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'expense', 'parts-8', '[]', 32, 2, 'claim-parts-8', 'e0d4ae79-9e8c-4ad7-a077-2faab79288b0', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:36.572+00', '2027-01-31 06:14:36.572+00', false, NULL, false),
	('default', 'ticket', 'ticket-1', '[]', 33, 1, NULL, NULL, '{"isUrgent": true}', '{"decision": "send"}', '{"mark": "xkvj"}', NULL, NULL, NULL, NULL, '["facts", "proposed", "drafted"]', NULL, '[]', '{"decision": "send"}', '{"of": "xkvj", "mark": "y5md", "size": 0.182, "changes": [{"added": "are working on", "after": "a", "before": "We", "removed": "guarantee"}]}', NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:40.576+00', '2027-01-31 06:14:40.576+00', false, NULL, false),
	('default', 'expense', 'fuel-0', '["from-the-page"]', 35, 2, 'claim-fuel-0', NULL, '{"total": 120.5, "nights": 2, "category": "fuel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, 'Over the limit.', NULL, NULL, '{"outcome": "clear", "objections": []}', '["caseId", "facts", "proposed", "rationale", "checked"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '["fleet"]', '{"paid": 99.99, "decision": "pay"}', NULL, 'a "van",
\N 🚚', false, '["ledger"]', '[{"by": "person", "id": "step-1", "name": "ledger", "type": "step"}]', 2, true, NULL, 'server', '2027-01-31 06:14:45.581+00', '2027-01-31 06:14:44.58+00', false, NULL, false),
	('default', 'expense', 'gift-0', '[]', 36, 2, 'claim-gift-0', '77a3f486-4b96-4824-8a71-108a36b1ef8e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-1', '[]', 37, 2, 'claim-gift-1', 'e228c879-a086-4699-951a-c6e7529404fb', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-2', '[]', 38, 2, 'claim-gift-2', '0fcaf36f-3fed-4ffe-b709-bd69022208d0', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-3', '[]', 39, 2, 'claim-gift-3', '7fcce72c-84ab-42ab-b0ba-ac1d47406a37', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-4', '[]', 40, 2, 'claim-gift-4', 'c26febdb-fee3-4329-852d-22da96778efd', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-5', '[]', 41, 2, 'claim-gift-5', '8db796f1-f662-490b-943b-f9560a2ecb75', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-6', '[]', 42, 2, 'claim-gift-6', '79d0d4dd-966a-45f0-b9de-41c1326b2c09', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-7', '[]', 43, 2, 'claim-gift-7', 'eb1a8ac9-9171-46ea-8946-ec99e5c578a6', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-8', '[]', 44, 2, 'claim-gift-8', 'a0d6bf71-ae87-4357-a44a-8dc670b6c54e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-9', '[]', 45, 2, 'claim-gift-9', '12e102c0-8c62-461a-a603-a9f017daa238', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-10', '[]', 46, 2, 'claim-gift-10', '40827029-db3a-4fde-a8cc-e6a48152c911', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-11', '[]', 47, 2, 'claim-gift-11', '06baaece-4c2c-4c2c-b40b-76142c19535c', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-12', '[]', 48, 2, 'claim-gift-12', '2c453ffa-bd97-41d7-8af5-0aa4acb25b36', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-13', '[]', 49, 2, 'claim-gift-13', '329a68a1-349b-4bc8-92ff-e3257ac20fab', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-14', '[]', 50, 2, 'claim-gift-14', 'c0ef7d54-05ad-4ddf-8a29-d6f62a8b376e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-15', '[]', 51, 2, 'claim-gift-15', 'f016b0ff-5d8c-44cf-9f82-f0d0322562b2', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-16', '[]', 52, 2, 'claim-gift-16', '41a20531-7eb7-418a-a7ba-3aafd1eef90d', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-17', '[]', 53, 2, 'claim-gift-17', '3c76dc58-0d65-45a4-a5cd-394830d72489', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-18', '[]', 54, 2, 'claim-gift-18', '1148a0ec-1d04-4406-96e7-bcc419a57ddf', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-19', '[]', 55, 2, 'claim-gift-19', '75c951dc-e201-429e-9132-38f28680d40e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-20', '[]', 56, 2, 'claim-gift-20', 'e9d8615c-b079-49bb-8365-043d9533f845', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-21', '[]', 57, 2, 'claim-gift-21', '4a6aa3ff-0596-4aaf-8f82-9886a2ae9610', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-22', '[]', 58, 2, 'claim-gift-22', 'd60ec322-e719-4d25-ba44-b9c2b4e657a5', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'gift-23', '[]', 59, 2, 'claim-gift-23', '605ee4b7-f60c-4da1-92b1-a28ab1018060', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:14:48.584+00', '2027-01-31 06:14:48.584+00', false, NULL, false),
	('default', 'expense', 'meal-12', '[]', 62, 2, 'claim-meal-12', 'efca0f3e-9510-437f-8813-29c93393b9f3', '{"note": "Lunch", "total": 120.5, "nights": 2, "spentOn": "2020-02-29", "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "pay"}', NULL, 'this category is meal', true, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 06:14:51.587+00', '2027-01-31 06:14:51.587+00', false, NULL, false),
	('default', 'expense', 'undecided', '[]', 64, 2, 'claim-open', NULL, '{"total": 120.5, "nights": 2, "category": "fuel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', NULL, '2027-01-31 06:14:51.587+00', false, NULL, false),
	('default', 'expense', 'meal-13', '[]', 65, 2, 'claim-meal-13', '9dc521e3-fc96-4523-ab30-deb50ee23271', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, 'mistake', 'server', '2027-01-31 06:14:51.587+00', '2027-01-31 06:14:51.587+00', false, NULL, false),
	('default', 'desk', 'thread-0:refund~sg9o3yqong-0', '[]', 69, 6, 'rFWEY3EiZwro4Jtq', NULL, '{"order.value": 120, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2026-12-17"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "(no call)"}', NULL, 'delivered more than 30 days ago', false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}, {"by": "person", "id": "undone", "name": "undone", "type": "decision"}]', 2, true, NULL, 'server', '2027-01-31 06:14:57.593+00', '2027-01-31 06:14:56.592+00', false, NULL, false),
	('default', 'desk', 'thread-1:refund~3swrwxwsz4mmt-0', '[]', 71, 6, 'cD-zJguvU9gHU9yl', NULL, '{"order.value": 121, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2026-12-16"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "(no call)"}', NULL, 'delivered more than 30 days ago', false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}, {"by": "person", "id": "undone", "name": "undone", "type": "decision"}]', 2, true, NULL, 'server', '2027-01-31 06:14:59.595+00', '2027-01-31 06:14:58.594+00', false, NULL, false),
	('default', 'desk', 'thread-2:refund~1m259b25w5f1r-0', '[]', 73, 6, '_B2Ij9wTSq5ShfcO', NULL, '{"order.value": 122, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2026-12-15"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "(no call)"}', NULL, 'delivered more than 30 days ago', false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}, {"by": "person", "id": "undone", "name": "undone", "type": "decision"}]', 2, true, NULL, 'server', '2027-01-31 06:15:01.597+00', '2027-01-31 06:15:00.596+00', false, NULL, false),
	('default', 'desk', 'said:WrnRTu-pG1qDr-5oJoI6vb', '[]', 81, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', NULL, NULL, 'No, never promise a delivery date.', false, '[]', '[]', 0, true, NULL, 'consent', '2027-01-31 06:15:15.611+00', '2027-01-31 06:15:15.611+00', false, '{"next": null, "text": "No, never promise a delivery date.", "about": "thread-3:refund~2crsfbwjppcui-0", "taught": false, "request": "When will the parcel arrive?", "conversation": "thread-3"}', false),
	('default', 'desk', 'said:lLm5cM_DaGq8ITtwPi-qtN', '[]', 83, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', NULL, NULL, 'Don''t promise delivery dates.', false, '[]', '[]', 0, true, NULL, 'consent', '2027-01-31 06:15:16.612+00', '2027-01-31 06:15:16.612+00', false, '{"next": null, "text": "Don''t promise delivery dates.", "about": null, "taught": false, "request": "When will the parcel arrive?", "conversation": "thread-10"}', false),
	('default', 'desk', 'said:GDaOBuIsNA3d9Ww4il-hDg', '[]', 84, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', NULL, NULL, 'Never promise a delivery date.', false, '[]', '[]', 0, true, NULL, 'consent', '2027-01-31 06:15:17.613+00', '2027-01-31 06:15:17.613+00', false, '{"next": null, "text": "Never promise a delivery date.", "about": null, "taught": false, "request": "When will the parcel arrive?", "conversation": "thread-11"}', false),
	('default', 'desk', 'taught:fdxwpir59c9p:CeA92X2EXgDZ1gbXoc_OVT', '[]', 85, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', NULL, NULL, 'Always link the tracking page.', false, '[]', '[]', 0, true, NULL, 'consent', '2027-01-31 06:15:20.616+00', '2027-01-31 06:15:20.616+00', false, '{"next": null, "text": "Always link the tracking page.", "about": null, "taught": true, "request": "When will the parcel arrive?", "conversation": "thread-12"}', false),
	('default', 'desk', 'thread-4:refund~2j9e2094dxd8h-0', '[]', 75, 6, 'zFNjrvVCNasHSvzI', NULL, '{"order.value": 124, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2027-01-27"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}]', 0, false, NULL, 'server', NULL, '2027-01-31 06:15:03.599+00', false, NULL, false),
	('default', 'desk', 'thread-5:refund~pn2c6l0dsgvq-0', '[]', 76, 6, 'w0lOckELwoZJXmzZ', NULL, '{"order.value": 125, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2027-01-26"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}]', 0, false, NULL, 'server', NULL, '2027-01-31 06:15:04.6+00', false, NULL, false),
	('default', 'desk', 'thread-6:refund~dvrey8rz5gma-0', '[]', 78, 6, 'UD_zfWZ-joE657fX', NULL, '{"order.value": 126, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2027-01-25"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "(no call)"}', NULL, NULL, true, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "called"}, {"by": "person", "id": "rejected", "name": "rejected", "type": "decision"}]', 1, true, NULL, 'server', '2027-01-31 06:15:06.602+00', '2027-01-31 06:15:05.601+00', false, NULL, false),
	('default', 'desk', 'thread-3:refund~2crsfbwjppcui-0', '[]', 82, 6, 'wjba-ZNs9trZN9gu', NULL, '{"order.value": 123, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2027-01-28"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "done"}]', 0, false, NULL, 'server', NULL, '2027-01-31 06:15:02.598+00', false, NULL, true),
	('default', 'desk', 'thread-7:refund~59emt7gtr7j-0', '[]', 79, 6, 'jG8Z8Xswv8AELPj0', NULL, '{"order.value": 127, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2027-01-24"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, '[{"id": "L11", "version": 1}]', NULL, '{"outcome": "clear", "objections": [], "firstAttempt": {"proposed": {"amount": 500, "decision": "issue_refund"}, "objections": [{"cause": "contradicts", "lesson": {"id": "L11", "version": 1}}]}}', '["caseId", "facts", "proposed", "recalled", "checked"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "called"}]', 0, false, NULL, 'server', NULL, '2027-01-31 06:15:09.605+00', false, NULL, false),
	('default', 'desk', 'thread-8:refund~1g2zeug6867u3-0', '[]', 80, 6, 'ZOynidpuKHFFTmLn', NULL, '{"order.value": 128, "order.status": "delivered", "order.order_id": "#1", "order.delivered_at": "2026-12-12"}', '{"amount": 100, "decision": "issue_refund", "order_id": "#1"}', NULL, NULL, NULL, NULL, '{"outcome": "stopped", "withdrawn": true, "objections": [{"cause": "contradicts", "lesson": {"id": "L11", "version": 1}}]}', '["caseId", "facts", "proposed", "checked"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[{"by": "agent", "id": "0", "name": "get_order", "type": "tool", "status": "done"}, {"by": "agent", "id": "proposal", "name": "issue_refund", "type": "proposal", "status": "called"}]', 0, false, NULL, 'server', NULL, '2027-01-31 06:15:10.606+00', false, NULL, false),
	('north', 'expense', 'hotel-0', '[]', 86, 1, 'claim-hotel-0', 'f5e1205f-0cf3-4296-9909-9ea39ec38d15', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'c8f2802e-cf4b-4d28-9c6c-a7663e87ddbb', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-31 06:15:26.622+00', '2027-01-31 06:15:26.622+00', false, NULL, false),
	('default', 'expense', 'phone-0', '[]', 87, 2, 'claim-phone-0', 'caa68d71-f9f5-473d-87b3-a9b928caddaa', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-1', '[]', 88, 2, 'claim-phone-1', 'b87c29a1-abe6-4338-ad53-21d06bdd0ce5', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-2', '[]', 89, 2, 'claim-phone-2', 'cb6617fa-81fe-4a02-bf0e-423071e645e9', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-3', '[]', 90, 2, 'claim-phone-3', '03796534-a727-4b77-9c98-9ba3ad406aff', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-4', '[]', 91, 2, 'claim-phone-4', 'da25f61d-4fd6-4194-8a96-92e10bbc5e79', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-5', '[]', 92, 2, 'claim-phone-5', '8040dced-46d9-4e3a-815d-ef8d33b35a48', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-6', '[]', 93, 2, 'claim-phone-6', '7ac9198f-5dad-41ca-9a8b-e54785e8bde0', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-7', '[]', 94, 2, 'claim-phone-7', 'ece69454-b6f6-44d7-9a07-8a1c1cd0c14a', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-8', '[]', 95, 2, 'claim-phone-8', 'ddbf30bf-d03f-473e-b850-3d215da745a5', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-9', '[]', 96, 2, 'claim-phone-9', '73dbecce-d524-4ae4-8729-9cfd820775f9', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '394dddb7-46c6-485a-a486-3faa9714d4cf', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-10', '[]', 97, 2, 'claim-phone-10', '21eab304-8629-4e2d-b767-a7031a944c81', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '1faba822-a1d6-4dd6-8a12-e7e1e182344c', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false),
	('default', 'expense', 'phone-11', '[]', 98, 2, 'claim-phone-11', 'b9b18e91-17b6-48d8-8701-72f6847f6a47', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '7b4353b9-1c1c-45e3-b2ba-08a3f4849ae0', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-31 07:15:36.632+00', '2027-01-31 07:15:36.632+00', false, NULL, false);


--
-- Data for Name: unreadables; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.unreadables VALUES
	('default', 'desk', 'answer', '', '2027-01-31 06:15:12.608+00');


--
-- Data for Name: bam; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: instance; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: job_common; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--

INSERT INTO overrule_queue.job_common VALUES
	('dfa6e780-817b-46ff-8700-17449da1444a', 'distill_dc365e79d41cfae1c3c0d969319ae621', 0, '{"kind": "expense", "tenant": "north"}', 'created', 5, 0, 5, true, NULL, 900, 604800, 'expense', NULL, NULL, NULL, '2021-12-31 06:14:02.065161+00', '2021-12-31 06:14:02.065161+00', NULL, NULL, '2022-01-14 06:14:02.065161+00', NULL, NULL, 'stately', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('ff0b80d1-d201-41e8-994b-10ac0979e9f7', 'distill_37a8eec1ce19687d132fe29051dca629', 0, '{"kind": "expense", "tenant": "default"}', 'created', 5, 0, 5, true, NULL, 900, 604800, 'expense', NULL, NULL, NULL, '2021-12-31 06:14:03.279979+00', '2021-12-31 06:14:03.279979+00', NULL, NULL, '2022-01-14 06:14:03.279979+00', NULL, NULL, 'stately', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: job_dependency; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: queue; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--

INSERT INTO overrule_queue.queue VALUES
	('distill_37a8eec1ce19687d132fe29051dca629', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:13:58.519639+00', '2026-12-31 06:13:58.519639+00'),
	('distill_684888c0ebb17f374298b65ee2807526', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:13:59.446791+00', '2026-12-31 06:13:59.446791+00'),
	('train_37a8eec1ce19687d132fe29051dca629', 'exclusive', 50, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:14:00.473262+00', '2026-12-31 06:14:00.473262+00'),
	('distill_dc365e79d41cfae1c3c0d969319ae621', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:14:02.057914+00', '2026-12-31 06:14:02.057914+00'),
	('nudges_37a8eec1ce19687d132fe29051dca629', 'exclusive', 0, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:14:02.178205+00', '2026-12-31 06:14:02.178205+00'),
	('recheck_37a8eec1ce19687d132fe29051dca629', 'exclusive', 0, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 06:14:02.222679+00', '2026-12-31 06:14:02.222679+00');


--
-- Data for Name: queue_stats_20261231; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: queue_stats_20270101; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: schedule; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: subscription; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: version; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--

INSERT INTO overrule_queue.version VALUES
	(48, NULL, '2026-12-31 06:13:58.522476+00', NULL, NULL, NULL);


--
-- Data for Name: warning; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.audit_id_seq', 72, true);


--
-- Name: replays_id_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.replays_id_seq', 49, true);


--
-- Name: traces_seq_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.traces_seq_seq', 98, true);


--
-- Name: adapter_parts adapter_parts_tenant_adapter_name_part_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapter_parts
    ADD CONSTRAINT adapter_parts_tenant_adapter_name_part_pk PRIMARY KEY (tenant, adapter, name, part);


--
-- Name: adapter_traces adapter_traces_tenant_adapter_trace_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapter_traces
    ADD CONSTRAINT adapter_traces_tenant_adapter_trace_id_pk PRIMARY KEY (tenant, adapter, trace_id);


--
-- Name: adapters adapters_tenant_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapters
    ADD CONSTRAINT adapters_tenant_id_pk PRIMARY KEY (tenant, id);


--
-- Name: agent_replays agent_replays_tenant_lesson_id_version_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.agent_replays
    ADD CONSTRAINT agent_replays_tenant_lesson_id_version_pk PRIMARY KEY (tenant, lesson_id, version);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: day_tallies day_tallies_tenant_kind_day_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.day_tallies
    ADD CONSTRAINT day_tallies_tenant_kind_day_pk PRIMARY KEY (tenant, kind, day);


--
-- Name: evidence evidence_tenant_lesson_id_version_trace_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.evidence
    ADD CONSTRAINT evidence_tenant_lesson_id_version_trace_id_pk PRIMARY KEY (tenant, lesson_id, version, trace_id);


--
-- Name: fields fields_tenant_kind_part_name_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.fields
    ADD CONSTRAINT fields_tenant_kind_part_name_pk PRIMARY KEY (tenant, kind, part, name);


--
-- Name: flags flags_tenant_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.flags
    ADD CONSTRAINT flags_tenant_id_pk PRIMARY KEY (tenant, id);


--
-- Name: keys keys_hash_unique; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.keys
    ADD CONSTRAINT keys_hash_unique UNIQUE (hash);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);


--
-- Name: kill_switches kill_switches_tenant_kind_unique; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.kill_switches
    ADD CONSTRAINT kill_switches_tenant_kind_unique UNIQUE (tenant, kind);


--
-- Name: kinds kinds_tenant_name_version_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.kinds
    ADD CONSTRAINT kinds_tenant_name_version_pk PRIMARY KEY (tenant, name, version);


--
-- Name: lesson_tallies lesson_tallies_tenant_lesson_id_version_share_held_out_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.lesson_tallies
    ADD CONSTRAINT lesson_tallies_tenant_lesson_id_version_share_held_out_pk PRIMARY KEY (tenant, lesson_id, version, share, held_out);


--
-- Name: lesson_versions lesson_versions_tenant_id_version_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.lesson_versions
    ADD CONSTRAINT lesson_versions_tenant_id_version_pk PRIMARY KEY (tenant, id, version);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);


--
-- Name: mutes mutes_tenant_person_lesson_id_version_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.mutes
    ADD CONSTRAINT mutes_tenant_person_lesson_id_version_pk PRIMARY KEY (tenant, person, lesson_id, version);


--
-- Name: nudges nudges_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.nudges
    ADD CONSTRAINT nudges_pkey PRIMARY KEY (hash);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);


--
-- Name: people people_tenant_hostId_unique; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.people
    ADD CONSTRAINT "people_tenant_hostId_unique" UNIQUE (tenant, host_id);


--
-- Name: receipts receipts_tenant_call_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.receipts
    ADD CONSTRAINT receipts_tenant_call_pk PRIMARY KEY (tenant, call);


--
-- Name: removals removals_tenant_kind_seq_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.removals
    ADD CONSTRAINT removals_tenant_kind_seq_pk PRIMARY KEY (tenant, kind, seq);


--
-- Name: replays replays_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);


--
-- Name: schedules schedules_tenant_name_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.schedules
    ADD CONSTRAINT schedules_tenant_name_pk PRIMARY KEY (tenant, name);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);


--
-- Name: sightings sightings_tenant_what_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.sightings
    ADD CONSTRAINT sightings_tenant_what_pk PRIMARY KEY (tenant, what);


--
-- Name: subscriptions subscriptions_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (id);


--
-- Name: table_rows table_rows_tenant_lesson_id_version_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.table_rows
    ADD CONSTRAINT table_rows_tenant_lesson_id_version_pk PRIMARY KEY (tenant, lesson_id, version);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);


--
-- Name: tombstones tombstones_tenant_hash_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.tombstones
    ADD CONSTRAINT tombstones_tenant_hash_pk PRIMARY KEY (tenant, hash);


--
-- Name: traces traces_tenant_kind_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.traces
    ADD CONSTRAINT traces_tenant_kind_id_pk PRIMARY KEY (tenant, kind, id);


--
-- Name: unreadables unreadables_tenant_kind_part_field_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.unreadables
    ADD CONSTRAINT unreadables_tenant_kind_part_field_pk PRIMARY KEY (tenant, kind, part, field);


--
-- Name: bam bam_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);


--
-- Name: instance instance_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);


--
-- Name: job job_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);


--
-- Name: job_common job_common_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);


--
-- Name: job_dependency job_dependency_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);


--
-- Name: queue queue_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);


--
-- Name: queue_stats queue_stats_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20261231 queue_stats_20261231_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats_20261231
    ADD CONSTRAINT queue_stats_20261231_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20270101 queue_stats_20270101_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats_20270101
    ADD CONSTRAINT queue_stats_20270101_pkey PRIMARY KEY (id, captured_on);


--
-- Name: schedule schedule_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);


--
-- Name: subscription subscription_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);


--
-- Name: version version_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);


--
-- Name: warning warning_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);


--
-- Name: adapter_traces_by_trace; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX adapter_traces_by_trace ON overrule.adapter_traces USING btree (tenant, kind, trace_id);


--
-- Name: audit_by_event; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX audit_by_event ON overrule.audit USING btree (tenant, event, id);


--
-- Name: audit_by_lesson; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX audit_by_lesson ON overrule.audit USING btree (tenant, ((details ->> 'lesson'::text)), id);


--
-- Name: audit_by_person; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX audit_by_person ON overrule.audit USING btree (tenant, person, id) WHERE (person IS NOT NULL);


--
-- Name: audit_by_tenant; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX audit_by_tenant ON overrule.audit USING btree (tenant, id);


--
-- Name: corrections_by_actor; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_actor ON overrule.traces USING btree (tenant, actor, decided_at, id) WHERE (correction AND (actor IS NOT NULL));


--
-- Name: corrections_by_decision; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_decision ON overrule.traces USING btree (tenant, ((decided ->> 'decision'::text)), decided_at, id) WHERE correction;


--
-- Name: corrections_by_kind; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_kind ON overrule.traces USING btree (tenant, kind, decided_at, id) WHERE correction;


--
-- Name: corrections_by_search; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_search ON overrule.traces USING gin (((to_tsvector('english'::regconfig, regexp_replace(regexp_replace(COALESCE(reason, ''::text), '(?<=[0-9])([,.’](?=[0-9]{3}(?![0-9]))|[,.]00(?![0-9]))'::text, ''::text, 'g'::text), '[$€£¥₹]|(?<=[0-9])-(?=[0-9])'::text, ' '::text, 'g'::text)) || array_to_tsvector(array_remove(ARRAY[lower(COALESCE(case_id, id)), "substring"(lower(COALESCE(case_id, id)), '^[^0-9]+([0-9]+)$'::text)], NULL::text)))), (ARRAY[actor])) WITH (gin_pending_list_limit='128') WHERE correction;


--
-- Name: corrections_by_time; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_time ON overrule.traces USING btree (tenant, decided_at, id) WHERE correction;


--
-- Name: corrections_not_evidence; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_not_evidence ON overrule.traces USING btree (tenant, decided_at, id) WHERE (not_evidence IS NOT NULL);


--
-- Name: corrections_one_off; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_one_off ON overrule.traces USING btree (tenant, decided_at, id) WHERE (correction AND (one_off OR one_off_in_reason));


--
-- Name: evidence_by_time; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX evidence_by_time ON overrule.evidence USING btree (tenant, lesson_id, version, decided_at, trace_id);


--
-- Name: evidence_by_trace; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX evidence_by_trace ON overrule.evidence USING btree (tenant, kind, trace_id);


--
-- Name: instructions_by_proposal; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX instructions_by_proposal ON overrule.traces USING btree (tenant, kind, ((instruction ->> 'about'::text))) WHERE (instruction IS NOT NULL);


--
-- Name: kinds_one_current; Type: INDEX; Schema: overrule; Owner: -
--

CREATE UNIQUE INDEX kinds_one_current ON overrule.kinds USING btree (tenant, name) WHERE current;


--
-- Name: lesson_versions_by_kind; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX lesson_versions_by_kind ON overrule.lesson_versions USING btree (tenant, kind, status);


--
-- Name: lesson_versions_by_owner; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX lesson_versions_by_owner ON overrule.lesson_versions USING btree (tenant, owner) WHERE (owner IS NOT NULL);


--
-- Name: lesson_versions_one_active; Type: INDEX; Schema: overrule; Owner: -
--

CREATE UNIQUE INDEX lesson_versions_one_active ON overrule.lesson_versions USING btree (tenant, id) WHERE (status = 'active'::text);


--
-- Name: lesson_versions_one_proposed; Type: INDEX; Schema: overrule; Owner: -
--

CREATE UNIQUE INDEX lesson_versions_one_proposed ON overrule.lesson_versions USING btree (tenant, id) WHERE (status = 'proposed'::text);


--
-- Name: nudges_by_expiry; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX nudges_by_expiry ON overrule.nudges USING btree (tenant, expires_at);


--
-- Name: nudges_by_person; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX nudges_by_person ON overrule.nudges USING btree (person);


--
-- Name: nudges_by_subscription; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX nudges_by_subscription ON overrule.nudges USING btree (subscription);


--
-- Name: nudges_by_trace; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX nudges_by_trace ON overrule.nudges USING btree (tenant, kind, trace_id) WHERE (trace_id IS NOT NULL);


--
-- Name: receipts_by_age; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX receipts_by_age ON overrule.receipts USING btree (tenant, at);


--
-- Name: receipts_by_thread; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX receipts_by_thread ON overrule.receipts USING btree (tenant, thread);


--
-- Name: replays_by_version; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX replays_by_version ON overrule.replays USING btree (tenant, lesson_id, version, id);


--
-- Name: subscriptions_by_person; Type: INDEX; Schema: overrule; Owner: -
--

CREATE UNIQUE INDEX subscriptions_by_person ON overrule.subscriptions USING btree (tenant, person, ((confirmed_at IS NULL)));


--
-- Name: traces_by_actor; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_actor ON overrule.traces USING btree (actor, seq) WHERE (actor IS NOT NULL);


--
-- Name: traces_by_age; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_age ON overrule.traces USING btree (tenant, kind, received_at);


--
-- Name: traces_by_call; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_call ON overrule.traces USING btree (tenant, kind, split_part(id, '~'::text, 1)) WHERE (strpos(id, '~'::text) > 0);


--
-- Name: traces_by_case; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_case ON overrule.traces USING btree (tenant, kind, case_id) WHERE (case_id IS NOT NULL);


--
-- Name: traces_by_kind; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_kind ON overrule.traces USING btree (tenant, kind, seq);


--
-- Name: traces_by_seq; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_seq ON overrule.traces USING btree (tenant, seq);


--
-- Name: traces_by_subject; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_subject ON overrule.traces USING btree (subject, seq) WHERE (subject IS NOT NULL);


--
-- Name: traces_undecided; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_undecided ON overrule.traces USING btree (tenant, kind, received_at) WHERE (decided IS NULL);


--
-- Name: job_common_i1; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i1 ON overrule_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::overrule_queue.job_state) AND (policy = 'short'::text));


--
-- Name: job_common_i10; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i10 ON overrule_queue.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::overrule_queue.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i11; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i11 ON overrule_queue.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::overrule_queue.job_state) AND (NOT blocked));


--
-- Name: job_common_i12; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i12 ON overrule_queue.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);


--
-- Name: job_common_i13; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i13 ON overrule_queue.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::overrule_queue.job_state) AND upsert_by_key);


--
-- Name: job_common_i14; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i14 ON overrule_queue.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::overrule_queue.job_state, 'retry'::overrule_queue.job_state, 'active'::overrule_queue.job_state, 'failed'::overrule_queue.job_state]));


--
-- Name: job_common_i15; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i15 ON overrule_queue.job_common USING btree (name, created_on);


--
-- Name: job_common_i16; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i16 ON overrule_queue.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);


--
-- Name: job_common_i17; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i17 ON overrule_queue.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::overrule_queue.job_state) AND (singleton_key IS NOT NULL));


--
-- Name: job_common_i2; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i2 ON overrule_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::overrule_queue.job_state) AND (policy = 'singleton'::text));


--
-- Name: job_common_i3; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i3 ON overrule_queue.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::overrule_queue.job_state) AND (policy = 'stately'::text));


--
-- Name: job_common_i4; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i4 ON overrule_queue.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::overrule_queue.job_state) AND (singleton_on IS NOT NULL));


--
-- Name: job_common_i6; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i6 ON overrule_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::overrule_queue.job_state) AND (policy = 'exclusive'::text));


--
-- Name: job_common_i7; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i7 ON overrule_queue.job_common USING btree (name, group_id) WHERE ((state = 'active'::overrule_queue.job_state) AND (group_id IS NOT NULL));


--
-- Name: job_common_i8; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i8 ON overrule_queue.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::overrule_queue.job_state, 'retry'::overrule_queue.job_state, 'failed'::overrule_queue.job_state])) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i9; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_common_i9 ON overrule_queue.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::overrule_queue.job_state));


--
-- Name: job_dep_parent_idx; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX job_dep_parent_idx ON overrule_queue.job_dependency USING btree (parent_name, parent_id);


--
-- Name: queue_stats_i1; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX queue_stats_i1 ON ONLY overrule_queue.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20261231_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX queue_stats_20261231_name_captured_on_deferred_count_queued_idx ON overrule_queue.queue_stats_20261231 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20270101_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX queue_stats_20270101_name_captured_on_deferred_count_queued_idx ON overrule_queue.queue_stats_20270101 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: warning_i1; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX warning_i1 ON overrule_queue.warning USING btree (created_on DESC);


--
-- Name: job_common_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.job_pkey ATTACH PARTITION overrule_queue.job_common_pkey;


--
-- Name: queue_stats_20261231_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_i1 ATTACH PARTITION overrule_queue.queue_stats_20261231_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261231_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_pkey ATTACH PARTITION overrule_queue.queue_stats_20261231_pkey;


--
-- Name: queue_stats_20270101_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_i1 ATTACH PARTITION overrule_queue.queue_stats_20270101_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20270101_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_pkey ATTACH PARTITION overrule_queue.queue_stats_20270101_pkey;


--
-- Name: audit audit_is_append_only; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER audit_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON overrule.audit FOR EACH STATEMENT EXECUTE FUNCTION overrule.refuse_change('The audit log is append-only.');


--
-- Name: evidence date_evidence; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER date_evidence BEFORE INSERT ON overrule.evidence FOR EACH ROW WHEN ((new.decided_at IS NULL)) EXECUTE FUNCTION overrule.date_evidence();


--
-- Name: lesson_versions owners_never_change; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER owners_never_change BEFORE UPDATE OF owner ON overrule.lesson_versions FOR EACH ROW EXECUTE FUNCTION overrule.refuse_change('Who approves a lesson never changes.');


--
-- Name: traces redate_evidence; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER redate_evidence AFTER UPDATE ON overrule.traces FOR EACH ROW WHEN (((old.revision <> new.revision) AND (old.decided_at IS DISTINCT FROM new.decided_at))) EXECUTE FUNCTION overrule.redate_evidence();


--
-- Name: table_rows table_rows_never_change; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER table_rows_never_change BEFORE UPDATE ON overrule.table_rows FOR EACH ROW EXECUTE FUNCTION overrule.refuse_change('A lesson version never changes. Propose a new version.');


--
-- Name: traces tally_deleted; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER tally_deleted AFTER DELETE ON overrule.traces REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION overrule.tally_traces('-1');


--
-- Name: traces tally_inserted; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER tally_inserted AFTER INSERT ON overrule.traces REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION overrule.tally_traces('1');


--
-- Name: traces tally_replaced; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER tally_replaced AFTER UPDATE ON overrule.traces REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION overrule.tally_traces('-1');


--
-- Name: traces tally_updated; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER tally_updated AFTER UPDATE ON overrule.traces REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION overrule.tally_traces('1');


--
-- Name: lesson_versions versions_never_change; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER versions_never_change BEFORE UPDATE OF content ON overrule.lesson_versions FOR EACH ROW EXECUTE FUNCTION overrule.refuse_change('A lesson version never changes. Propose a new version.');


--
-- Name: adapter_parts adapter_parts_adapter; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapter_parts
    ADD CONSTRAINT adapter_parts_adapter FOREIGN KEY (tenant, adapter) REFERENCES overrule.adapters(tenant, id) ON DELETE CASCADE;


--
-- Name: adapter_traces adapter_traces_adapter; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapter_traces
    ADD CONSTRAINT adapter_traces_adapter FOREIGN KEY (tenant, adapter) REFERENCES overrule.adapters(tenant, id) ON DELETE CASCADE;


--
-- Name: adapter_traces adapter_traces_trace; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.adapter_traces
    ADD CONSTRAINT adapter_traces_trace FOREIGN KEY (tenant, kind, trace_id) REFERENCES overrule.traces(tenant, kind, id) ON DELETE CASCADE;


--
-- Name: agent_replays agent_replays_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.agent_replays
    ADD CONSTRAINT agent_replays_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: evidence evidence_trace; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.evidence
    ADD CONSTRAINT evidence_trace FOREIGN KEY (tenant, kind, trace_id) REFERENCES overrule.traces(tenant, kind, id) ON DELETE CASCADE;


--
-- Name: evidence evidence_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.evidence
    ADD CONSTRAINT evidence_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: mutes mutes_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.mutes
    ADD CONSTRAINT mutes_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: nudges nudges_subscription_subscriptions_id_fk; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.nudges
    ADD CONSTRAINT nudges_subscription_subscriptions_id_fk FOREIGN KEY (subscription) REFERENCES overrule.subscriptions(id) ON DELETE CASCADE;


--
-- Name: nudges nudges_trace; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.nudges
    ADD CONSTRAINT nudges_trace FOREIGN KEY (tenant, kind, trace_id) REFERENCES overrule.traces(tenant, kind, id) ON DELETE CASCADE;


--
-- Name: nudges nudges_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.nudges
    ADD CONSTRAINT nudges_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: replays replays_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.replays
    ADD CONSTRAINT replays_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: table_rows table_rows_version; Type: FK CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.table_rows
    ADD CONSTRAINT table_rows_version FOREIGN KEY (tenant, lesson_id, version) REFERENCES overrule.lesson_versions(tenant, id, version) ON DELETE CASCADE;


--
-- Name: job_common dlq_fkey; Type: FK CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES overrule_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: job_common q_fkey; Type: FK CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES overrule_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: queue queue_dead_letter_fkey; Type: FK CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES overrule_queue.queue(name);


--
-- Name: schedule schedule_name_fkey; Type: FK CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES overrule_queue.queue(name) ON DELETE CASCADE;


--
-- Name: subscription subscription_name_fkey; Type: FK CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES overrule_queue.queue(name) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


