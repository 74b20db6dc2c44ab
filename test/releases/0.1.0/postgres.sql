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
    decided_at timestamp with time zone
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
    revoked_at timestamp with time zone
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
    guidance jsonb,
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
    changed_by uuid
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
    consented_at timestamp with time zone
);


--
-- Name: preferences; Type: TABLE; Schema: overrule; Owner: -
--

CREATE TABLE overrule.preferences (
    tenant text NOT NULL,
    id text NOT NULL,
    version integer NOT NULL,
    person uuid NOT NULL,
    kind text NOT NULL,
    kind_version integer NOT NULL,
    status text NOT NULL,
    habit jsonb NOT NULL,
    proposal jsonb NOT NULL,
    contrast jsonb NOT NULL,
    proposed_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL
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
    received_at timestamp with time zone NOT NULL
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
-- Name: queue_stats_20261225; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue_stats_20261225 (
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
-- Name: queue_stats_20261226; Type: TABLE; Schema: overrule_queue; Owner: -
--

CREATE TABLE overrule_queue.queue_stats_20261226 (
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
-- Name: queue_stats_20261225; Type: TABLE ATTACH; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats ATTACH PARTITION overrule_queue.queue_stats_20261225 FOR VALUES FROM ('2026-12-25 00:00:00+00') TO ('2026-12-26 00:00:00+00');


--
-- Name: queue_stats_20261226; Type: TABLE ATTACH; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats ATTACH PARTITION overrule_queue.queue_stats_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');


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
-- Data for Name: agent_replays; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.agent_replays VALUES
	('default', 'L2', 2, '{"near": {"cases": 3, "spilled": 0, "answered": 3}, "agent": "agent.test", "cases": 6, "right": {"with": 5, "without": 1}, "failed": 0, "obeyed": {"with": 6, "without": 0}, "lessonsIn": "context", "thresholds": {"maxFailed": 0.1, "minObeyed": 0.9, "maxSpilled": 0.2}}', '2027-01-25 19:33:59.931+00');


--
-- Data for Name: audit; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.audit VALUES
	(1, 'default', '2026-12-25 19:33:46.263+00', 'key.created', NULL, 'operator', '{"for": null, "key": "81834fc4-3faf-420e-b0fd-9834372f020b", "role": "admin", "qualified": null}'),
	(2, 'default', '2026-12-25 19:33:46.871+00', 'session.started', 'b0bc09b4-a7ca-4bad-b454-c6adf5da0bdb', '81834fc4-3faf-420e-b0fd-9834372f020b', '{}'),
	(3, 'default', '2026-12-25 19:33:47.919+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 1}'),
	(4, 'default', '2026-12-25 19:33:49.921+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L1", "verdict": "thin", "version": 1}'),
	(5, 'default', '2026-12-25 19:33:50.922+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L1", "verdict": "thin", "version": 1, "kindVersion": 1}'),
	(6, 'default', '2027-01-25 19:33:51.923+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 2}'),
	(7, 'default', '2027-01-25 19:33:52.924+00', 'kind.registered', NULL, 'host', '{"kind": "ticket", "version": 1}'),
	(8, 'default', '2027-01-25 19:33:54.926+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L2", "verdict": "thin", "version": 1}'),
	(9, 'default', '2027-01-25 19:33:55.927+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L2", "verdict": "thin", "version": 1, "kindVersion": 2}'),
	(10, 'default', '2027-01-25 19:33:56.928+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L2", "verdict": "thin", "version": 2}'),
	(11, 'default', '2027-01-25 19:33:57.929+00', 'lesson.retired', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "revised", "lesson": "L2", "version": 1}'),
	(12, 'default', '2027-01-25 19:33:57.929+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L2", "verdict": "thin", "version": 2, "kindVersion": 2}'),
	(13, 'default', '2027-01-25 19:33:58.93+00', 'lesson.holdout', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"share": 0.5, "lesson": "L2", "version": 2}'),
	(14, 'default', '2027-01-25 19:33:59.931+00', 'lesson.agent_replay', NULL, 'host', '{"lesson": "L2", "verdict": "pass", "version": 2}'),
	(15, 'default', '2027-01-25 19:34:02.934+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L3", "verdict": "thin", "version": 1}'),
	(16, 'default', '2027-01-25 19:34:03.935+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 3, "level": "gate", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L3", "verdict": "thin", "version": 1, "kindVersion": 2}'),
	(17, 'default', '2027-01-25 19:34:05.937+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L4", "verdict": "thin", "version": 1}'),
	(18, 'default', '2027-01-25 19:34:06.938+00', 'lesson.rejected', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"why": "too_broad", "cause": "rejected", "lesson": "L4", "version": 1}'),
	(19, 'default', '2027-01-25 19:34:08.94+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L5", "verdict": "thin", "version": 1}'),
	(20, 'default', '2027-01-25 19:34:09.941+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 3, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L5", "verdict": "thin", "version": 1, "kindVersion": 2}'),
	(21, 'default', '2027-01-25 19:34:10.942+00', 'lesson.suspended', NULL, 'host', '{"cause": "forgotten", "lesson": "L5", "version": 1}'),
	(22, 'default', '2027-01-25 19:34:12.944+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L6", "verdict": "thin", "version": 1}'),
	(23, 'default', '2027-01-25 19:34:13.945+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 1, "level": "advise", "scope": "person", "broken": 0, "lawful": "confirmed", "lesson": "L6", "verdict": "thin", "version": 1, "kindVersion": 2}'),
	(24, 'default', '2027-01-25 19:34:15.947+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L7", "verdict": "thin", "version": 1}'),
	(25, 'default', '2027-01-25 19:34:17.949+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L8", "verdict": "thin", "version": 1}'),
	(26, 'default', '2027-01-25 19:34:18.95+00', 'lesson.rejected', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "superseded", "lesson": "L8", "version": 1}'),
	(27, 'default', '2027-01-25 19:34:18.95+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L8", "verdict": "thin", "version": 2}'),
	(28, 'default', '2027-01-25 19:34:19.951+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 6, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L8", "verdict": "thin", "version": 2, "kindVersion": 2}'),
	(29, 'default', '2027-01-25 19:34:21.953+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L9", "verdict": "thin", "version": 1}'),
	(30, 'default', '2027-01-25 19:34:22.954+00', 'lesson.active', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"cause": "approved", "fixed": 0, "level": "advise", "scope": "tenant", "broken": 0, "lawful": "confirmed", "lesson": "L9", "verdict": "thin", "version": 1, "kindVersion": 1}'),
	(31, 'default', '2027-01-25 19:34:23.955+00', 'consent.given', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', NULL, '{}'),
	(32, 'default', '2027-01-25 19:34:26.958+00', 'lesson.proposed', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"lesson": "L10", "verdict": "fail", "version": 1}'),
	(33, 'default', '2027-01-25 19:34:27.959+00', 'lesson.muted', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', NULL, '{"lesson": "L2", "version": 2}'),
	(34, 'default', '2027-01-25 19:34:29.961+00', 'preference.proposed', NULL, 'host', '{"kind": "expense", "preference": "P99367f40da"}'),
	(35, 'default', '2027-01-25 19:34:30.962+00', 'preference.active', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', NULL, '{"version": 1, "preference": "P99367f40da"}'),
	(36, 'default', '2027-01-25 19:34:32.964+00', 'correction.excluded', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"why": "mistake", "kind": "expense", "trace": "994d62a8203f"}'),
	(37, 'default', '2027-01-25 19:34:32.964+00', 'lesson.stale', NULL, 'host', '{"cause": "unconfirmed", "lesson": "L1", "version": 1}'),
	(38, 'default', '2027-01-25 19:34:33.965+00', 'person.erased', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"part": "subject", "traces": 1, "lessons": 0}'),
	(39, 'default', '2027-01-25 19:34:34.966+00', 'person.erased', '2d9c6716-77b8-4235-a9e3-be673e794e60', 'host', '{"part": "actor", "traces": 1, "lessons": 0}'),
	(40, 'north', '2027-01-25 19:34:35.967+00', 'kind.registered', NULL, 'host', '{"kind": "expense", "version": 1}'),
	(41, 'north', '2027-01-25 19:34:37.969+00', 'kill_switch.on', '540ec25a-14b2-41de-bb07-670248c45cd2', 'host', '{"why": "incident", "kind": null}'),
	(42, 'default', '2027-01-25 19:34:38.97+00', 'key.created', NULL, 'host', '{"for": null, "key": "b11686eb-b437-4a85-aca5-b632d7a85595", "role": "agent", "qualified": null}'),
	(43, 'default', '2027-01-25 19:34:39.971+00', 'key.created', NULL, 'host', '{"for": "0e8a2059-eca6-4562-8cca-e37090d839cb", "key": "7e1cf09f-3d4b-4324-a546-c56261cac872", "role": "reviewer", "qualified": "expense"}'),
	(44, 'default', '2027-01-25 19:34:40.972+00', 'key.created', NULL, 'host', '{"for": null, "key": "b93efe72-63d1-476f-b551-7e268fbe45fe", "role": "agent", "qualified": null}'),
	(45, 'default', '2027-01-25 19:34:41.973+00', 'key.revoked', NULL, 'host', '{"key": "b93efe72-63d1-476f-b551-7e268fbe45fe", "role": "agent"}'),
	(46, 'default', '2027-01-25 19:34:42.974+00', 'schedule.changed', NULL, 'host', '{"cron": "15 2 * * *", "schedule": "retention", "timeZone": "Europe/Paris"}'),
	(47, 'default', '2027-01-25 19:34:43.975+00', 'nudges.requested', '0e8a2059-eca6-4562-8cca-e37090d839cb', NULL, '{"for": "0e8a2059-eca6-4562-8cca-e37090d839cb", "channel": "pigeon"}'),
	(48, 'default', '2027-01-25 19:34:44.976+00', 'nudges.confirmed', '0e8a2059-eca6-4562-8cca-e37090d839cb', NULL, '{"for": "0e8a2059-eca6-4562-8cca-e37090d839cb", "channel": "pigeon"}'),
	(49, 'default', '2027-01-25 20:34:44.976+00', 'lesson.rejected', NULL, 'host', '{"cause": "superseded", "lesson": "L7", "version": 1}'),
	(50, 'default', '2027-01-25 20:34:44.976+00', 'lesson.proposed', NULL, 'host', '{"lesson": "L2", "verdict": "pass", "version": 3}'),
	(51, 'default', '2027-01-25 20:34:44.976+00', 'flag.ambiguous', NULL, 'host', '{"flag": "a58b26dcccd5c684", "kind": "expense", "cause": "unexplained"}');


--
-- Data for Name: day_tallies; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.day_tallies VALUES
	('default', 'expense', '2026-12-25', 3, 3, 0, 3, '2026-12-25 19:33:48.92+00', '2026-12-25 19:33:48.92+00'),
	('default', 'ticket', '2027-01-25', 1, 1, 0, 1, '2027-01-25 19:34:20.952+00', NULL),
	('north', 'expense', '2027-01-25', 1, 1, 1, 0, '2027-01-25 19:34:36.968+00', '2027-01-25 19:34:36.968+00'),
	('default', 'expense', '2027-01-25', 67, 68, 17, 51, '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00');


--
-- Data for Name: evidence; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.evidence VALUES
	('default', 'L1', 1, 'expense', 'flight-0', '2026-12-25 19:33:48.92+00'),
	('default', 'L1', 1, 'expense', 'flight-1', '2026-12-25 19:33:48.92+00'),
	('default', 'L1', 1, 'expense', 'flight-2', '2026-12-25 19:33:48.92+00'),
	('default', 'L2', 1, 'expense', 'hotel-0', '2027-01-25 19:33:53.925+00'),
	('default', 'L2', 1, 'expense', 'hotel-1', '2027-01-25 19:33:53.925+00'),
	('default', 'L2', 1, 'expense', 'hotel-2', '2027-01-25 19:33:53.925+00'),
	('default', 'L2', 2, 'expense', 'hotel-0', '2027-01-25 19:33:53.925+00'),
	('default', 'L2', 2, 'expense', 'hotel-1', '2027-01-25 19:33:53.925+00'),
	('default', 'L2', 2, 'expense', 'hotel-2', '2027-01-25 19:33:53.925+00'),
	('default', 'L3', 1, 'expense', 'taxi-0', '2027-01-25 19:34:01.933+00'),
	('default', 'L3', 1, 'expense', 'taxi-1', '2027-01-25 19:34:01.933+00'),
	('default', 'L3', 1, 'expense', 'taxi-2', '2027-01-25 19:34:01.933+00'),
	('default', 'L4', 1, 'expense', 'meal-0', '2027-01-25 19:34:04.936+00'),
	('default', 'L4', 1, 'expense', 'meal-1', '2027-01-25 19:34:04.936+00'),
	('default', 'L4', 1, 'expense', 'meal-2', '2027-01-25 19:34:04.936+00'),
	('default', 'L5', 1, 'expense', 'rail-0', '2027-01-25 19:34:07.939+00'),
	('default', 'L5', 1, 'expense', 'rail-1', '2027-01-25 19:34:07.939+00'),
	('default', 'L5', 1, 'expense', 'rail-2', '2027-01-25 19:34:07.939+00'),
	('default', 'L6', 1, 'expense', 'books-0', '2027-01-25 19:34:11.943+00'),
	('default', 'L7', 1, 'expense', 'course-0', '2027-01-25 19:34:14.946+00'),
	('default', 'L7', 1, 'expense', 'course-1', '2027-01-25 19:34:14.946+00'),
	('default', 'L7', 1, 'expense', 'course-2', '2027-01-25 19:34:14.946+00'),
	('default', 'L8', 2, 'expense', 'parts-0', '2027-01-25 19:34:16.948+00'),
	('default', 'L8', 2, 'expense', 'parts-1', '2027-01-25 19:34:16.948+00'),
	('default', 'L8', 2, 'expense', 'parts-3', '2027-01-25 19:34:16.948+00'),
	('default', 'L8', 2, 'expense', 'parts-4', '2027-01-25 19:34:16.948+00'),
	('default', 'L8', 2, 'expense', 'parts-6', '2027-01-25 19:34:16.948+00'),
	('default', 'L8', 2, 'expense', 'parts-7', '2027-01-25 19:34:16.948+00'),
	('default', 'L2', 2, 'expense', 'hotel-4', '2027-01-25 19:34:00.932+00'),
	('default', 'L2', 3, 'expense', 'flight-0', '2026-12-25 19:33:48.92+00'),
	('default', 'L2', 3, 'expense', 'flight-1', '2026-12-25 19:33:48.92+00'),
	('default', 'L2', 3, 'expense', 'flight-2', '2026-12-25 19:33:48.92+00'),
	('default', 'L2', 3, 'expense', 'meal-0', '2027-01-25 19:34:04.936+00'),
	('default', 'L2', 3, 'expense', 'meal-1', '2027-01-25 19:34:04.936+00'),
	('default', 'L2', 3, 'expense', 'meal-2', '2027-01-25 19:34:04.936+00'),
	('default', 'L2', 3, 'expense', 'rail-0', '2027-01-25 19:34:07.939+00'),
	('default', 'L2', 3, 'expense', 'rail-1', '2027-01-25 19:34:07.939+00'),
	('default', 'L2', 3, 'expense', 'rail-2', '2027-01-25 19:34:07.939+00'),
	('default', 'L2', 3, 'expense', 'books-1', '2027-01-25 19:34:11.943+00'),
	('default', 'L2', 3, 'expense', 'books-2', '2027-01-25 19:34:11.943+00'),
	('default', 'L2', 3, 'expense', 'course-0', '2027-01-25 19:34:14.946+00'),
	('default', 'L2', 3, 'expense', 'course-1', '2027-01-25 19:34:14.946+00'),
	('default', 'L2', 3, 'expense', 'course-2', '2027-01-25 19:34:14.946+00'),
	('default', 'L2', 3, 'expense', 'fuel-0', '2027-01-25 19:34:25.957+00');


--
-- Data for Name: flags; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.flags VALUES
	('default', 'a58b26dcccd5c684', 'expense', 'ambiguous', 'unexplained', 'No lesson explains 1 correction: the reasons name no declared fact, or like cases were decided otherwise.', NULL, 1, NULL, '["meal-0"]', '2027-01-25 20:34:44.976+00');


--
-- Data for Name: keys; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.keys VALUES
	('81834fc4-3faf-420e-b0fd-9834372f020b', 'default', 'admin', '2cb7a78c0f4228399b2d4b1ad8c67c0c2fadce4640bbafb57dc372653d025e81', 'khgs', NULL, '[]', '2026-12-25 19:33:46.263+00', NULL),
	('b11686eb-b437-4a85-aca5-b632d7a85595', 'default', 'agent', 'c5a92de50fbe9d9c2f6582c76710e4860b345a5bccc6ff8c41d0616fad1db013', 'dXnI', NULL, '[]', '2027-01-25 19:34:38.97+00', NULL),
	('7e1cf09f-3d4b-4324-a546-c56261cac872', 'default', 'reviewer', '7026f2fc9e64cff914b848a3efdbabe7814e017ed7b866fe921063ae3ea4f7df', 'LHyo', '0e8a2059-eca6-4562-8cca-e37090d839cb', '["expense"]', '2027-01-25 19:34:39.971+00', NULL),
	('b93efe72-63d1-476f-b551-7e268fbe45fe', 'default', 'agent', '15a13cf6daa4708aba9ae0a4be8dcdaab0a4670256086e064abf9d4a9bf3e506', '64EY', NULL, '[]', '2027-01-25 19:34:40.972+00', '2027-01-25 19:34:41.973+00');


--
-- Data for Name: kill_switches; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.kill_switches VALUES
	('north', NULL, 'incident', '540ec25a-14b2-41de-bb07-670248c45cd2', '2027-01-25 19:34:37.969+00');


--
-- Data for Name: kinds; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.kinds VALUES
	('default', 'expense', 1, '{"name": "expense", "facts": [{"name": "category", "type": "choice", "choices": ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"]}, {"name": "total", "type": "number", "currency": "EUR"}, {"name": "nights", "type": "integer"}, {"name": "hasReceipt", "type": "boolean"}, {"key": true, "name": "vendor", "open": true, "type": "choice"}, {"name": "note", "type": "text"}], "state": [], "steps": [{"name": "ledger", "description": "check the ledger"}], "format": 1, "impact": "normal", "limits": [{"when": [{"op": "above", "fact": "total", "value": 50000}], "never": "query"}], "policy": "Pay what was agreed beforehand.", "decisions": ["pay", "refuse", "query"], "protected": [], "parameters": [{"name": "paid", "type": "number"}], "openDecisions": false}', false),
	('default', 'expense', 2, '{"name": "expense", "facts": [{"name": "category", "type": "choice", "choices": ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"]}, {"name": "total", "type": "number", "currency": "EUR"}, {"name": "nights", "type": "integer"}, {"name": "hasReceipt", "type": "boolean"}, {"key": true, "name": "vendor", "open": true, "type": "choice"}, {"name": "note", "type": "text"}, {"name": "spentOn", "type": "date"}], "state": [], "steps": [{"name": "ledger", "description": "check the ledger"}], "format": 1, "impact": "normal", "limits": [{"when": [{"op": "above", "fact": "total", "value": 50000}], "never": "query"}], "policy": "Pay what was agreed beforehand.", "decisions": ["pay", "refuse", "query"], "protected": [], "parameters": [{"name": "paid", "type": "number"}], "openDecisions": false}', true),
	('default', 'ticket', 1, '{"name": "ticket", "facts": [{"name": "isUrgent", "type": "boolean", "judged": {"question": "Is it urgent?"}}], "state": [], "steps": [], "format": 1, "impact": "normal", "limits": [], "editable": "reply", "decisions": ["send", "escalate"], "protected": [], "parameters": [{"name": "reply", "type": "text"}], "openDecisions": false}', true),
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
	('default', 'L2', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["hotel"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'retired', 'revised', 'distiller', NULL, 0, '2027-01-25 19:33:55.927+00', NULL, NULL, '2027-01-25 19:33:54.926+00', '2027-01-25 19:33:57.929+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L3', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "gate", "scope": {"type": "tenant"}, "steps": ["ledger"], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["taxi"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0, '2027-01-25 19:34:03.935+00', NULL, NULL, '2027-01-25 19:34:02.934+00', '2027-01-25 19:34:03.935+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L4', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["meal"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'rejected', 'rejected', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-25 19:34:05.937+00', '2027-01-25 19:34:06.938+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L5', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["rail"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'suspended', 'forgotten', 'distiller', NULL, 0, '2027-01-25 19:34:09.941+00', NULL, NULL, '2027-01-25 19:34:08.94+00', '2027-01-25 19:34:10.942+00', NULL),
	('default', 'L6', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"id": "87c90f6a-dae3-469a-89b1-61a1ecd428e6", "type": "person"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["books"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0, '2027-01-25 19:34:13.945+00', NULL, NULL, '2027-01-25 19:34:12.944+00', '2027-01-25 19:34:13.945+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L8', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "table": {"key": "vendor", "size": 3}, "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, NULL, 'rejected', 'superseded', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-25 19:34:17.949+00', '2027-01-25 19:34:18.95+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L8', 2, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "table": {"key": "vendor", "size": 2}, "action": {"decision": null}, "trigger": [], "overrides": [], "exceptions": []}', NULL, NULL, 'active', 'approved', 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0, '2027-01-25 19:34:19.951+00', NULL, NULL, '2027-01-25 19:34:18.95+00', '2027-01-25 19:34:19.951+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L9', 1, 'ticket', 1, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": null}, "trigger": [], "guidance": {}, "overrides": [], "exceptions": []}', NULL, '{"avoid": "we guarantee"}', 'active', 'approved', 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0, '2027-01-25 19:34:22.954+00', NULL, NULL, '2027-01-25 19:34:21.953+00', '2027-01-25 19:34:22.954+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L10', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"id": "fleet", "type": "team"}, "steps": [], "action": {"paid": {"of": "total", "share": 0.9}, "decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["fuel"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'proposed', NULL, 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0, NULL, NULL, NULL, '2027-01-25 19:34:26.958+00', '2027-01-25 19:34:26.958+00', NULL),
	('default', 'L1', 1, 'expense', 1, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["flight"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'stale', 'unconfirmed', 'distiller', NULL, 0, '2026-12-25 19:33:50.922+00', NULL, NULL, '2026-12-25 19:33:49.921+00', '2027-01-25 19:34:32.964+00', NULL),
	('default', 'L2', 2, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["hotel"]}], "overrides": [], "exceptions": [[{"op": "is", "fact": "hasReceipt", "value": false}]]}', '{"title": "Pay for hotels", "symptom": "Hotels are refused.", "rootCause": "The policy omits them."}', NULL, 'active', 'approved', 'reviewer', '2d9c6716-77b8-4235-a9e3-be673e794e60', 0.5, '2027-01-25 19:34:00.932+00', NULL, NULL, '2027-01-25 19:33:56.928+00', '2027-01-25 19:33:57.929+00', '2d9c6716-77b8-4235-a9e3-be673e794e60'),
	('default', 'L7', 1, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["course"]}], "overrides": [], "exceptions": []}', NULL, NULL, 'rejected', 'superseded', 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-25 19:34:15.947+00', '2027-01-25 20:34:44.976+00', NULL),
	('default', 'L2', 3, 'expense', 2, '{"avoid": {"tools": [], "decisions": []}, "level": "advise", "scope": {"type": "tenant"}, "steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "notIn", "fact": "category", "value": ["taxi", "gift", "parts", "phone"]}], "overrides": ["L8"], "exceptions": [[{"op": "is", "fact": "hasReceipt", "value": false}]]}', NULL, NULL, 'proposed', NULL, 'distiller', NULL, 0, NULL, NULL, NULL, '2027-01-25 20:34:44.976+00', '2027-01-25 20:34:44.976+00', NULL);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.migrations VALUES
	('0000_tables'),
	('0001_immutability');


--
-- Data for Name: mutes; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.mutes VALUES
	('default', 'L2', 2, '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '2027-01-25 19:34:27.959+00');


--
-- Data for Name: nudges; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.nudges VALUES
	('1aa20e539a44747426dae90a7fcf6370e41c5ced1bcefd251e5eb63e421f5139', 'default', 'b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', '0e8a2059-eca6-4562-8cca-e37090d839cb', 'stop', NULL, NULL, NULL, NULL, NULL, '2027-04-25 19:34:43.975+00', NULL),
	('0b2e1ec9a849d8aac327ba6b028081d1bd4ac691aa427c2fbbaff32318906480', 'default', 'b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', '0e8a2059-eca6-4562-8cca-e37090d839cb', 'stop', NULL, NULL, NULL, NULL, NULL, '2027-04-25 20:34:44.976+00', NULL),
	('d8ff010db03bb4dc9567d503c0e1f17c817d0403fe8e6806d350535a0cd7fe7d', 'default', 'b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', '0e8a2059-eca6-4562-8cca-e37090d839cb', 'still_right', 'L1', 1, 'stale', NULL, NULL, '2027-01-28 20:34:44.976+00', NULL),
	('c0c6954474fbb95680494690be4b234971ee9f3296a21efe332b8d5acaa4ac5d', 'default', 'b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', '0e8a2059-eca6-4562-8cca-e37090d839cb', 'approve', 'L7', 1, 'proposed', NULL, NULL, '2027-01-28 20:34:44.976+00', NULL),
	('413a5e21dd812c6840574afbd2efdbecdc687a52c5b99d80667c602c8649bbdd', 'default', 'b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', '0e8a2059-eca6-4562-8cca-e37090d839cb', 'approve', 'L10', 1, 'proposed', NULL, NULL, '2027-01-28 20:34:44.976+00', NULL);


--
-- Data for Name: people; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.people VALUES
	('b0bc09b4-a7ca-4bad-b454-c6adf5da0bdb', 'default', 'Ada', NULL, NULL),
	('25e32216-f8fa-47d3-9782-eb558bb97546', 'default', 'employee-flight-0', NULL, NULL),
	('3b2a637b-cbd6-40de-857e-f78d2a45beb1', 'default', 'employee-flight-1', NULL, NULL),
	('f86f4b95-b9d7-4e63-9682-69ba049e0f4d', 'default', 'employee-flight-2', NULL, NULL),
	('e6aad0de-3a6e-41d3-9284-d499ec2074d3', 'default', 'employee-hotel-0', NULL, NULL),
	('d380490e-f31b-4723-8813-677bac9e6b73', 'default', 'employee-hotel-1', NULL, NULL),
	('a04e97a4-7682-4a3f-8cfa-161087f2d556', 'default', 'employee-hotel-2', NULL, NULL),
	('702e7690-c648-43e1-be49-aa63eeec55df', 'default', 'employee-meal-11', NULL, NULL),
	('4c5afa15-e17d-42dc-9620-faa44531f043', 'default', 'employee-meal-12', NULL, NULL),
	('921cc81b-ff4e-45f3-8928-e6bcd6c9543b', 'default', 'employee-meal-13', NULL, NULL),
	('0173ef3c-04f6-4f4c-bff5-bf3f7a3c0027', 'default', 'employee-hotel-3', NULL, NULL),
	('637b2bd3-fa30-4e75-86b6-2b446a566878', 'default', 'employee-hotel-4', NULL, NULL),
	('2d9c6716-77b8-4235-a9e3-be673e794e60', 'default', 'Rita Reviewer', NULL, NULL),
	('d08ee8ed-77c4-4e15-b43a-cebd0d99cff9', 'north', 'clerk-0', 'Zoë Ng', NULL),
	('6ce2b78e-b5ef-4a94-a704-be265352e3f5', 'default', 'employee-taxi-0', NULL, NULL),
	('6e536f6f-093f-4cda-bc2e-0629d8c38ec0', 'default', 'employee-taxi-1', NULL, NULL),
	('088d146f-35a1-4f0c-9caa-a6c82a362f9c', 'default', 'employee-taxi-2', NULL, NULL),
	('f079d7ee-0c1d-43a0-8ee2-06d058890a71', 'north', 'employee-hotel-0', NULL, NULL),
	('540ec25a-14b2-41de-bb07-670248c45cd2', 'north', 'Rita Reviewer', NULL, NULL),
	('4fecba64-a4dc-4378-a181-9f5f88e82783', 'default', 'employee-meal-0', NULL, NULL),
	('b58c6fe8-9b35-4b51-beb6-4f26dcb281f7', 'default', 'employee-meal-1', NULL, NULL),
	('bd377e35-7938-4d38-b218-de2867f06efa', 'default', 'employee-meal-2', NULL, NULL),
	('0e8a2059-eca6-4562-8cca-e37090d839cb', 'default', 'rita', NULL, NULL),
	('87c90f6a-dae3-469a-89b1-61a1ecd428e6', 'default', 'clerk-0', 'Zoë Ng', '2027-01-25 19:34:23.955+00'),
	('b6d4083b-88bd-463c-bf78-6347e0bcc053', 'default', 'clerk-1', 'Łukasz', NULL),
	('6a8f472a-9baa-4327-a984-c2df7b267e80', 'default', 'clerk-2', '明美', NULL),
	('cd9250b4-29bc-4fc4-afba-a0e6d5df9a8b', 'default', 'employee-rail-0', NULL, NULL),
	('5f06660f-113a-4abf-b083-f30885715ec5', 'default', 'employee-rail-1', NULL, NULL),
	('cb8b5de9-2064-4e19-9bf1-ec47b39c7ce5', 'default', 'employee-rail-2', NULL, NULL),
	('27501b1f-46a3-40f8-b5d2-9c473d156e29', 'default', 'employee-phone-0', NULL, NULL),
	('ec8ac5af-ed18-4055-af61-f8d59875abda', 'default', 'employee-phone-1', NULL, NULL),
	('2c4d5542-8008-47ac-a09e-8dc3c5acd718', 'default', 'employee-phone-10', NULL, NULL),
	('8e1416d7-ed10-44e8-98d5-3e585b3cdccd', 'default', 'employee-phone-11', NULL, NULL),
	('bbadbcbf-c878-4035-8801-ac5ae0871556', 'default', 'employee-books-0', NULL, NULL),
	('18344577-b84b-4a5d-baff-7a42dbd877cc', 'default', 'employee-books-1', NULL, NULL),
	('4a3c52d0-1dfc-4752-b0d4-aec01df8e86b', 'default', 'employee-books-2', NULL, NULL),
	('bcda8c74-3f40-4e19-858c-a9c45d832f12', 'default', 'employee-phone-2', NULL, NULL),
	('f4b9d594-593a-4c02-bf52-1dc7c963a6a0', 'default', 'employee-phone-3', NULL, NULL),
	('bfca7cba-9b67-4e5f-807a-ad9db63e797f', 'default', 'employee-phone-4', NULL, NULL),
	('a32b3a72-6b30-4b3e-aeb2-b12c747e4df4', 'default', 'employee-phone-5', NULL, NULL),
	('d6f07a8b-0c2c-41a2-9337-76f5fc5f258a', 'default', 'employee-phone-6', NULL, NULL),
	('be27baf7-4fb1-4de2-8c6a-205510cea68a', 'default', 'employee-course-0', NULL, NULL),
	('66d1bfaf-6ac8-48a0-9b9d-915b22db3815', 'default', 'employee-course-1', NULL, NULL),
	('ef36f706-bfdd-44bb-a2c0-0373ffb0e3c4', 'default', 'employee-course-2', NULL, NULL),
	('7833f414-689e-4374-9432-a56e43a18279', 'default', 'employee-phone-7', NULL, NULL),
	('de69243b-2307-4e5e-ab56-f9f092d27252', 'default', 'employee-phone-8', NULL, NULL),
	('44f5e568-cc15-42fc-be74-4a4ba7583f2a', 'default', 'employee-phone-9', NULL, NULL),
	('952987af-fbd5-42fd-a762-8574b3943341', 'default', 'employee-parts-0', NULL, NULL),
	('349b0ab7-9738-47f7-9058-37f955b113dd', 'default', 'employee-parts-1', NULL, NULL),
	('042b56bb-c8d6-4960-9c61-166dfecb3189', 'default', 'employee-parts-2', NULL, NULL),
	('f59bd7fd-5211-4667-a79b-37f8a40bf807', 'default', 'employee-parts-3', NULL, NULL),
	('ea52602a-e722-4358-a675-9065bda143d2', 'default', 'employee-parts-4', NULL, NULL),
	('5b7f96df-ca5a-4b56-b32d-96033d91827d', 'default', 'employee-parts-5', NULL, NULL),
	('395e8eb6-2b51-4a95-b341-a8723430af6f', 'default', 'employee-parts-6', NULL, NULL),
	('7ce17eb9-83fc-4267-ba08-ca31b3b4b914', 'default', 'employee-parts-7', NULL, NULL),
	('92eb0c21-4a3f-4f5a-8901-5476a6e74722', 'default', 'employee-parts-8', NULL, NULL),
	('98e252ae-79ff-4f80-9609-069ef4651ae9', 'default', 'employee-gift-0', NULL, NULL),
	('dba4e6ac-7d32-44ed-bf32-1b577158bd07', 'default', 'employee-gift-1', NULL, NULL),
	('90891503-56e7-445d-a34e-727572519e0b', 'default', 'employee-gift-10', NULL, NULL),
	('f20d5b64-42fe-4a7e-98e9-2688b6b0e585', 'default', 'employee-gift-11', NULL, NULL),
	('2eb21f5d-8bda-436a-81b9-ecfcf5fa1dfd', 'default', 'employee-gift-12', NULL, NULL),
	('5aaada07-f062-47b6-b1ec-e7d2d346f726', 'default', 'employee-gift-13', NULL, NULL),
	('1375cf98-f812-4b95-81b2-21099991813b', 'default', 'employee-gift-14', NULL, NULL),
	('99929df2-404a-43ad-9844-a8869b559e82', 'default', 'employee-gift-15', NULL, NULL),
	('bc2f685e-fb5f-4855-afdb-04781091a2e3', 'default', 'employee-gift-16', NULL, NULL),
	('ecf0f1ba-1429-4de7-b4b2-fb3d1099e05c', 'default', 'employee-gift-17', NULL, NULL),
	('046931c8-2d17-48af-83b8-a263519bfdc0', 'default', 'employee-gift-18', NULL, NULL),
	('77600431-fd31-4414-9134-66b95fd1851e', 'default', 'employee-gift-19', NULL, NULL),
	('c05d39fc-79ce-4204-870b-c6b52c51f423', 'default', 'employee-gift-2', NULL, NULL),
	('5af53294-27b3-4f86-838c-d4e2f8b5e5ea', 'default', 'employee-gift-20', NULL, NULL),
	('55508e02-fd10-4bd7-9225-26119056005a', 'default', 'employee-gift-21', NULL, NULL),
	('03406976-c647-483b-9ef5-a443fdfbc056', 'default', 'employee-gift-22', NULL, NULL),
	('47394a46-396e-4a21-a616-ce9f7e647f02', 'default', 'employee-gift-23', NULL, NULL),
	('71d592e6-1203-4ff1-b006-7830aed9f48a', 'default', 'employee-gift-3', NULL, NULL),
	('1fe4b468-2741-4b02-a55d-24b20548046d', 'default', 'employee-gift-4', NULL, NULL),
	('795c7be6-51f1-4ec2-bf21-8b69216d771b', 'default', 'employee-gift-5', NULL, NULL),
	('8d2153d5-7048-4018-abc9-09e623a7837a', 'default', 'employee-gift-6', NULL, NULL),
	('2f323ee9-7e24-4876-991d-e0cc1db8de0e', 'default', 'employee-gift-7', NULL, NULL),
	('0ac61530-091d-469a-b79b-1cdd81dbf092', 'default', 'employee-gift-8', NULL, NULL),
	('a8441697-acef-4ffe-bd82-360ff7717f18', 'default', 'employee-gift-9', NULL, NULL);


--
-- Data for Name: preferences; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.preferences VALUES
	('default', 'P99367f40da', 1, '87c90f6a-dae3-469a-89b1-61a1ecd428e6', 'expense', 2, 'active', '{"steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["gift"]}], "exceptions": []}', '{"steps": [], "action": {"decision": "pay"}, "trigger": [{"op": "in", "fact": "category", "value": ["gift"]}], "exceptions": []}', '{"of": 8, "made": 8, "others": 2, "leftAlone": 16}', '2027-01-25 19:34:29.961+00', '2027-01-25 19:34:30.962+00');


--
-- Data for Name: removals; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.removals VALUES
	('default', 'expense', 66, 'erasure', '[5766933347275257]', '2027-01-25 19:34:33.965+00'),
	('default', 'expense', 67, 'erasure', '[3609513193033534]', '2027-01-25 19:34:34.966+00');


--
-- Data for Name: replays; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.replays VALUES
	(1, 'default', 'L1', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 3, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2026-12-25 19:33:49.921+00'),
	(2, 'default', 'L1', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 3, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2026-12-25 19:33:50.922+00'),
	(3, 'default', 'L2', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-25 19:33:54.926+00'),
	(4, 'default', 'L2', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-25 19:33:55.927+00'),
	(5, 'default', 'L2', 2, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-25 19:33:56.928+00'),
	(6, 'default', 'L2', 2, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 6, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-2', 'eSOtrSXe7kUctwMbc3J70_IW6rLEW8rqNRlD_6KU5P0', '2027-01-25 19:33:57.929+00'),
	(7, 'default', 'L3', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 11, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-25 19:34:02.934+00'),
	(8, 'default', 'L3', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 11, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-25 19:34:03.935+00'),
	(9, 'default', 'L4', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 14, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'meal-2', 'q_xXMU6HqStNsmtC9MHp84H6bdSeH4HMfOS04zC7k-I', '2027-01-25 19:34:05.937+00'),
	(10, 'default', 'L5', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 17, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'rail-2', 'X9XvGlxtSBlRamLSNcnC8Us9TM0o4mP4ELFZC-2_q80', '2027-01-25 19:34:08.94+00'),
	(11, 'default', 'L5', 1, 'approval', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 17, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'rail-2', 'X9XvGlxtSBlRamLSNcnC8Us9TM0o4mP4ELFZC-2_q80', '2027-01-25 19:34:09.941+00'),
	(12, 'default', 'L6', 1, 'proposal', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 20, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-25 19:34:12.944+00'),
	(13, 'default', 'L6', 1, 'approval', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 20, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-25 19:34:13.945+00'),
	(14, 'default', 'L7', 1, 'proposal', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 23, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'course-2', 'X76phHxe5E5i9LEmtujMl2ZNFgR_tdE2-vwMyAoTIyc', '2027-01-25 19:34:15.947+00'),
	(15, 'default', 'L8', 1, 'proposal', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 9, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 9, "comparedWith": null, "usuallyProposed": null}', 'parts-8', 'VtQNnvOiILTPoJMEg0nBdcxYcA45M2oEbLgBRsjbqUg', '2027-01-25 19:34:17.949+00'),
	(16, 'default', 'L8', 2, 'proposal', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-25 19:34:18.95+00'),
	(17, 'default', 'L8', 2, 'approval', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 32, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-25 19:34:19.951+00'),
	(18, 'default', 'L9', 1, 'proposal', '{"edits": {"with": {"drafts": 0, "edited": 0, "meanSize": 0}, "unknown": 1, "without": {"drafts": 1, "edited": 1, "meanSize": 0.182}, "replayed": true}, "fixed": 0, "notes": ["No edit supports it.", "Drafts are not kept, so replay cannot tell whether 1 draft in which nobody touched the phrase held it."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 0, "verdict": "thin", "disputed": false, "decisions": 1, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-25 19:34:21.953+00'),
	(19, 'default', 'L9', 1, 'approval', '{"edits": {"with": {"drafts": 0, "edited": 0, "meanSize": 0}, "unknown": 1, "without": {"drafts": 1, "edited": 1, "meanSize": 0.182}, "replayed": true}, "fixed": 0, "notes": ["No edit supports it.", "Drafts are not kept, so replay cannot tell whether 1 draft in which nobody touched the phrase held it."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 0, "right": 0}, "missed": 0, "people": 0, "verdict": "thin", "disputed": false, "decisions": 1, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-25 19:34:22.954+00'),
	(20, 'default', 'L10', 1, 'proposal', '{"fixed": 0, "notes": ["People decided otherwise in most cases that it matches."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 0}, "missed": 1, "people": 0, "verdict": "fail", "disputed": false, "decisions": 33, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-25 19:34:26.958+00'),
	(35, 'default', 'L2', 2, 'refresh', '{"fixed": 4, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 1, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 4, "comparedWith": null, "usuallyProposed": "refuse"}', 'hotel-4', 'P4PTWBuZ8J8K9IDGjOI7RXZhD60VHZijXHfEKSCHbjU', '2027-01-25 19:34:34.966+00'),
	(36, 'default', 'L3', 1, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance.", "“check the ledger” is in 0 of its 3 corrections."], "steps": [{"name": "ledger", "taken": 0}], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'taxi-2', 'L8NIwvvSlOFSfhbmgnLOyrrH6Nz8YeC4FobNADko2u8', '2027-01-25 19:34:34.966+00'),
	(37, 'default', 'L6', 1, 'refresh', '{"fixed": 1, "notes": ["It rests on 1 correction: too few to rule out chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 1}, "missed": 0, "people": 1, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 1, "comparedWith": null, "usuallyProposed": "refuse"}', 'books-0', 'pSeI_RNNoCeFZBPDs-Qyv32bPLZ1PFGFk1oc8JaFOEk', '2027-01-25 19:34:34.966+00'),
	(38, 'default', 'L8', 2, 'refresh', '{"rows": {"added": 0, "changed": 0, "failing": 0, "removed": 0}, "fixed": 6, "notes": ["Earlier decisions for the same vendor do not foretell later ones beyond chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 2, "right": 2}, "missed": 0, "people": 2, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 6, "comparedWith": null, "usuallyProposed": null}', 'parts-7', 'olwFD4l2_yeXx89pVj6RNLthN4DtnXo413NJJxZbUA4', '2027-01-25 19:34:34.966+00'),
	(39, 'default', 'L7', 1, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'course-2', 'X76phHxe5E5i9LEmtujMl2ZNFgR_tdE2-vwMyAoTIyc', '2027-01-25 19:34:34.966+00'),
	(40, 'default', 'L10', 1, 'refresh', '{"fixed": 0, "notes": ["People decided otherwise in most cases that it matches."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 1, "right": 0}, "missed": 1, "people": 0, "verdict": "fail", "disputed": false, "decisions": 58, "corrections": 0, "comparedWith": null, "usuallyProposed": null}', NULL, 'T1PNoYwrqgwDVLtfmj7L5e0Sq02OEbqHPC8RFhICuUU', '2027-01-25 19:34:34.966+00'),
	(41, 'default', 'L1', 1, 'refresh', '{"fixed": 3, "notes": ["Among so many possible conditions, one could fit this well by chance."], "steps": [], "agrees": 0, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "thin", "disputed": false, "decisions": 58, "corrections": 3, "comparedWith": null, "usuallyProposed": "refuse"}', 'flight-2', 'L3NflZJhG2vEjOUxl7sWR6L1LUbw2p_Y-Y91fLf59QI', '2027-01-25 19:34:34.966+00'),
	(42, 'default', 'L2', 3, 'proposal', '{"fixed": 16, "notes": ["It is right on 3 of the last 3 matching decisions."], "steps": [], "agrees": 6, "broken": 0, "latest": {"of": 3, "right": 3}, "missed": 0, "people": 3, "verdict": "pass", "disputed": false, "decisions": 58, "corrections": 15, "comparedWith": 2, "usuallyProposed": "refuse"}', 'course-2', '6gdcs9tkRuQFUIP-KFf5mZ_682RX1bixEMRmvDdIvms', '2027-01-25 20:34:44.976+00');


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.schedules VALUES
	('default', 'digest', '0 9 * * 1-5', 'UTC', '2027-01-26 09:00:00+00', NULL, NULL, NULL, 0, NULL),
	('default', 'retention', '15 2 * * *', 'Europe/Paris', '2027-01-26 01:15:00+00', NULL, NULL, NULL, 0, NULL),
	('default', 'nudges', '*/5 * * * *', 'UTC', '2027-01-25 20:35:00+00', NULL, NULL, '2027-01-25 20:34:44.976+00', 0, NULL),
	('default', 'recheck', '0 * * * *', 'UTC', '2027-01-25 21:00:00+00', NULL, NULL, '2027-01-25 20:34:44.976+00', 0, NULL);


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.sessions VALUES
	('7a46b2f77a9270f90e89979aee46e6dc6f98798bb9cb7b63e9b3c28779a2dbcc', 'default', '81834fc4-3faf-420e-b0fd-9834372f020b', 'b0bc09b4-a7ca-4bad-b454-c6adf5da0bdb', '2026-12-26 07:33:46.871+00');


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.sightings VALUES
	('*', 'distiller', '2026-12-25 19:33:46.852+00'),
	('default', 'distiller', '2027-01-25 20:34:44.976+00');


--
-- Data for Name: subscriptions; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.subscriptions VALUES
	('b1cf25f5-6d43-4bc2-9b20-3c6bd8a767aa', 'default', '0e8a2059-eca6-4562-8cca-e37090d839cb', NULL, 'pigeon', 'Rita''s loft', '2027-01-25 19:34:44.976+00', 'alerts', NULL, NULL, NULL, '["approve L10", "approve L7", "still_right L1"]', '2027-01-25 20:24:44.976+00', '2027-01-25 20:34:44.976+00', 0, NULL);


--
-- Data for Name: table_rows; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.table_rows VALUES
	('default', 'L8', 1, '[{"value": "Acme", "decision": "pay"}, {"value": "Bolt & Söhne", "decision": "pay"}, {"value": "Cogs", "decision": "pay"}]', '[]'),
	('default', 'L8', 2, '[{"value": "Acme", "decision": "pay"}, {"value": "Bolt & Söhne", "decision": "pay"}]', '[{"until": "2027-01-25T19:34:16.948Z", "value": "Cogs", "decision": "pay", "evidence": 3}]');


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.tenants VALUES
	('default', '61174dd878049b17f473cb0096a5fd787ee5df8ee9fcced7961b52d853ec5733', 19, 0, true),
	('north', '9bf3a54c526c32042d97c39493336ebf445bf1a6bf5207961fbcbe2c1d5ec5fc', 2, 0, false);


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.tombstones VALUES
	('default', 'rbGYVNKH4MktV8rkKfyMwI381FeJN2RT7YpKJsx7c94', '2027-01-25 19:34:33.965+00', false),
	('default', 'sTOaru4jVcWunxOwf1zHdNPYvInQeyxG71uEsa616Cw', '2027-01-25 19:34:33.965+00', false),
	('default', 'Jy2LiVYOV1f6CGjXKuq39DYT8kZTTKi7NvQQiRAxg9M', '2027-01-25 19:34:33.965+00', false),
	('default', '9FBwgLZjAh_g04Zz-PP7M2bB4Wz5mtk8_5Mz9ZGt4dI', '2027-01-25 19:34:34.966+00', false),
	('default', 'w4wmBaVnq4wVXR4z9whBhPVKEIyTuYG5rFYlpwGyi6A', '2027-01-25 19:34:34.966+00', false),
	('default', '6WFl5yfHmaI0KoCJDCNsToMC8RhAxAP8We3tz4ySZhM', '2027-01-25 19:34:34.966+00', false);


--
-- Data for Name: traces; Type: TABLE DATA; Schema: overrule; Owner: -
--

INSERT INTO overrule.traces VALUES
	('default', 'expense', 'flight-0', '[]', 1, 1, 'claim-flight-0', '25e32216-f8fa-47d3-9782-eb558bb97546', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-25 19:33:48.92+00', '2026-12-25 19:33:48.92+00'),
	('default', 'expense', 'flight-1', '[]', 2, 1, 'claim-flight-1', '3b2a637b-cbd6-40de-857e-f78d2a45beb1', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-25 19:33:48.92+00', '2026-12-25 19:33:48.92+00'),
	('default', 'expense', 'flight-2', '[]', 3, 1, 'claim-flight-2', 'f86f4b95-b9d7-4e63-9682-69ba049e0f4d', '{"total": 120.5, "nights": 2, "category": "flight", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is flight', false, '[]', '[]', 0, true, NULL, 'server', '2026-12-25 19:33:48.92+00', '2026-12-25 19:33:48.92+00'),
	('default', 'expense', 'hotel-0', '[]', 4, 2, 'claim-hotel-0', 'e6aad0de-3a6e-41d3-9284-d499ec2074d3', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:33:53.925+00', '2027-01-25 19:33:53.925+00'),
	('default', 'expense', 'hotel-1', '[]', 5, 2, 'claim-hotel-1', 'd380490e-f31b-4723-8813-677bac9e6b73', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:33:53.925+00', '2027-01-25 19:33:53.925+00'),
	('default', 'expense', 'hotel-2', '[]', 6, 2, 'claim-hotel-2', 'a04e97a4-7682-4a3f-8cfa-161087f2d556', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:33:53.925+00', '2027-01-25 19:33:53.925+00'),
	('default', 'expense', 'hotel-3', '[]', 7, 2, 'claim-hotel-3', '0173ef3c-04f6-4f4c-bff5-bf3f7a3c0027', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "pay"}', NULL, NULL, '[{"id": "L2", "version": 2}]', NULL, NULL, '["caseId", "subject", "facts", "proposed", "recalled"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:00.932+00', '2027-01-25 19:34:00.932+00'),
	('default', 'expense', 'hotel-4', '[]', 8, 2, 'claim-hotel-4', '637b2bd3-fa30-4e75-86b6-2b446a566878', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, '[]', '[{"id": "L2", "version": 2}]', NULL, '["caseId", "subject", "facts", "proposed", "recalled", "holdout"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is hotel', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:00.932+00', '2027-01-25 19:34:00.932+00'),
	('default', 'expense', 'taxi-0', '[]', 9, 2, 'claim-taxi-0', '6ce2b78e-b5ef-4a94-a704-be265352e3f5', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:01.933+00', '2027-01-25 19:34:01.933+00'),
	('default', 'expense', 'taxi-1', '[]', 10, 2, 'claim-taxi-1', '6e536f6f-093f-4cda-bc2e-0629d8c38ec0', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:01.933+00', '2027-01-25 19:34:01.933+00'),
	('default', 'expense', 'taxi-2', '[]', 11, 2, 'claim-taxi-2', '088d146f-35a1-4f0c-9caa-a6c82a362f9c', '{"total": 120.5, "nights": 2, "category": "taxi", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is taxi', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:01.933+00', '2027-01-25 19:34:01.933+00'),
	('default', 'expense', 'meal-0', '[]', 12, 2, 'claim-meal-0', '4fecba64-a4dc-4378-a181-9f5f88e82783', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:04.936+00', '2027-01-25 19:34:04.936+00'),
	('default', 'expense', 'meal-1', '[]', 13, 2, 'claim-meal-1', 'b58c6fe8-9b35-4b51-beb6-4f26dcb281f7', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:04.936+00', '2027-01-25 19:34:04.936+00'),
	('default', 'expense', 'meal-2', '[]', 14, 2, 'claim-meal-2', 'bd377e35-7938-4d38-b218-de2867f06efa', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:04.936+00', '2027-01-25 19:34:04.936+00'),
	('default', 'expense', 'rail-0', '[]', 15, 2, 'claim-rail-0', 'cd9250b4-29bc-4fc4-afba-a0e6d5df9a8b', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:07.939+00', '2027-01-25 19:34:07.939+00'),
	('default', 'expense', 'rail-1', '[]', 16, 2, 'claim-rail-1', '5f06660f-113a-4abf-b083-f30885715ec5', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:07.939+00', '2027-01-25 19:34:07.939+00'),
	('default', 'expense', 'rail-2', '[]', 17, 2, 'claim-rail-2', 'cb8b5de9-2064-4e19-9bf1-ec47b39c7ce5', '{"total": 120.5, "nights": 2, "category": "rail", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is rail', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:07.939+00', '2027-01-25 19:34:07.939+00'),
	('default', 'expense', 'books-0', '[]', 18, 2, 'claim-books-0', 'bbadbcbf-c878-4035-8801-ac5ae0871556', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:11.943+00', '2027-01-25 19:34:11.943+00'),
	('default', 'expense', 'books-1', '[]', 19, 2, 'claim-books-1', '18344577-b84b-4a5d-baff-7a42dbd877cc', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:11.943+00', '2027-01-25 19:34:11.943+00'),
	('default', 'expense', 'books-2', '[]', 20, 2, 'claim-books-2', '4a3c52d0-1dfc-4752-b0d4-aec01df8e86b', '{"total": 120.5, "nights": 2, "category": "books", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is books', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:11.943+00', '2027-01-25 19:34:11.943+00'),
	('default', 'expense', 'course-0', '[]', 21, 2, 'claim-course-0', 'be27baf7-4fb1-4de2-8c6a-205510cea68a', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:14.946+00', '2027-01-25 19:34:14.946+00'),
	('default', 'expense', 'course-1', '[]', 22, 2, 'claim-course-1', '66d1bfaf-6ac8-48a0-9b9d-915b22db3815', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:14.946+00', '2027-01-25 19:34:14.946+00'),
	('default', 'expense', 'course-2', '[]', 23, 2, 'claim-course-2', 'ef36f706-bfdd-44bb-a2c0-0373ffb0e3c4', '{"total": 120.5, "nights": 2, "category": "course", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is course', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:14.946+00', '2027-01-25 19:34:14.946+00'),
	('default', 'expense', 'parts-0', '[]', 24, 2, 'claim-parts-0', '952987af-fbd5-42fd-a762-8574b3943341', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-1', '[]', 25, 2, 'claim-parts-1', '349b0ab7-9738-47f7-9058-37f955b113dd', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-2', '[]', 26, 2, 'claim-parts-2', '042b56bb-c8d6-4960-9c61-166dfecb3189', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-3', '[]', 27, 2, 'claim-parts-3', 'f59bd7fd-5211-4667-a79b-37f8a40bf807', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-4', '[]', 28, 2, 'claim-parts-4', 'ea52602a-e722-4358-a675-9065bda143d2', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-5', '[]', 29, 2, 'claim-parts-5', '5b7f96df-ca5a-4b56-b32d-96033d91827d', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-6', '[]', 30, 2, 'claim-parts-6', '395e8eb6-2b51-4a95-b341-a8723430af6f', '{"total": 120.5, "nights": 2, "vendor": "Acme", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-7', '[]', 31, 2, 'claim-parts-7', '7ce17eb9-83fc-4267-ba08-ca31b3b4b914', '{"total": 120.5, "nights": 2, "vendor": "Bolt & Söhne", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'expense', 'parts-8', '[]', 32, 2, 'claim-parts-8', '92eb0c21-4a3f-4f5a-8901-5476a6e74722', '{"total": 120.5, "nights": 2, "vendor": "Cogs", "category": "parts", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "pay"}', NULL, 'this category is parts', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:16.948+00', '2027-01-25 19:34:16.948+00'),
	('default', 'ticket', 'ticket-1', '[]', 33, 1, NULL, NULL, '{"isUrgent": true}', '{"decision": "send"}', '{"mark": "xkvj"}', NULL, NULL, NULL, NULL, '["facts", "proposed", "drafted"]', NULL, '[]', '{"decision": "send"}', '{"of": "xkvj", "mark": "y5md", "size": 0.182, "changes": [{"added": "are working on", "after": "a", "before": "We", "removed": "guarantee"}]}', NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:20.952+00', '2027-01-25 19:34:20.952+00'),
	('default', 'expense', 'fuel-0', '["from-the-page"]', 35, 2, 'claim-fuel-0', NULL, '{"total": 120.5, "nights": 2, "category": "fuel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, 'Over the limit.', NULL, NULL, '{"outcome": "clear", "objections": []}', '["caseId", "facts", "proposed", "rationale", "checked"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '["fleet"]', '{"paid": 99.99, "decision": "pay"}', NULL, 'a "van",
\N 🚚', false, '["ledger"]', '[{"by": "person", "id": "step-1", "name": "ledger", "type": "step"}]', 2, true, NULL, 'server', '2027-01-25 19:34:25.957+00', '2027-01-25 19:34:24.956+00'),
	('default', 'expense', 'gift-0', '[]', 36, 2, 'claim-gift-0', '98e252ae-79ff-4f80-9609-069ef4651ae9', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-1', '[]', 37, 2, 'claim-gift-1', 'dba4e6ac-7d32-44ed-bf32-1b577158bd07', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-2', '[]', 38, 2, 'claim-gift-2', 'c05d39fc-79ce-4204-870b-c6b52c51f423', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-3', '[]', 39, 2, 'claim-gift-3', '71d592e6-1203-4ff1-b006-7830aed9f48a', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-4', '[]', 40, 2, 'claim-gift-4', '1fe4b468-2741-4b02-a55d-24b20548046d', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-5', '[]', 41, 2, 'claim-gift-5', '795c7be6-51f1-4ec2-bf21-8b69216d771b', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-6', '[]', 42, 2, 'claim-gift-6', '8d2153d5-7048-4018-abc9-09e623a7837a', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-7', '[]', 43, 2, 'claim-gift-7', '2f323ee9-7e24-4876-991d-e0cc1db8de0e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-8', '[]', 44, 2, 'claim-gift-8', '0ac61530-091d-469a-b79b-1cdd81dbf092', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-9', '[]', 45, 2, 'claim-gift-9', 'a8441697-acef-4ffe-bd82-360ff7717f18', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-10', '[]', 46, 2, 'claim-gift-10', '90891503-56e7-445d-a34e-727572519e0b', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-11', '[]', 47, 2, 'claim-gift-11', 'f20d5b64-42fe-4a7e-98e9-2688b6b0e585', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-12', '[]', 48, 2, 'claim-gift-12', '2eb21f5d-8bda-436a-81b9-ecfcf5fa1dfd', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-13', '[]', 49, 2, 'claim-gift-13', '5aaada07-f062-47b6-b1ec-e7d2d346f726', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-14', '[]', 50, 2, 'claim-gift-14', '1375cf98-f812-4b95-81b2-21099991813b', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-15', '[]', 51, 2, 'claim-gift-15', '99929df2-404a-43ad-9844-a8869b559e82', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-16', '[]', 52, 2, 'claim-gift-16', 'bc2f685e-fb5f-4855-afdb-04781091a2e3', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-17', '[]', 53, 2, 'claim-gift-17', 'ecf0f1ba-1429-4de7-b4b2-fb3d1099e05c', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-18', '[]', 54, 2, 'claim-gift-18', '046931c8-2d17-48af-83b8-a263519bfdc0', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-19', '[]', 55, 2, 'claim-gift-19', '77600431-fd31-4414-9134-66b95fd1851e', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-20', '[]', 56, 2, 'claim-gift-20', '5af53294-27b3-4f86-838c-d4e2f8b5e5ea', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-21', '[]', 57, 2, 'claim-gift-21', '55508e02-fd10-4bd7-9225-26119056005a', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, NULL, false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-22', '[]', 58, 2, 'claim-gift-22', '03406976-c647-483b-9ef5-a443fdfbc056', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'gift-23', '[]', 59, 2, 'claim-gift-23', '47394a46-396e-4a21-a616-ce9f7e647f02', '{"total": 120.5, "nights": 2, "category": "gift", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:28.96+00', '2027-01-25 19:34:28.96+00'),
	('default', 'expense', 'meal-12', '[]', 62, 2, 'claim-meal-12', '4c5afa15-e17d-42dc-9620-faa44531f043', '{"note": "Lunch", "total": 120.5, "nights": 2, "spentOn": "2020-02-29", "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "pay"}', NULL, 'this category is meal', true, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 19:34:31.963+00', '2027-01-25 19:34:31.963+00'),
	('default', 'expense', 'undecided', '[]', 64, 2, 'claim-open', NULL, '{"total": 120.5, "nights": 2, "category": "fuel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "facts", "proposed"]', NULL, '[]', NULL, NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', NULL, '2027-01-25 19:34:31.963+00'),
	('default', 'expense', 'meal-13', '[]', 65, 2, 'claim-meal-13', '921cc81b-ff4e-45f3-8928-e6bcd6c9543b', '{"total": 120.5, "nights": 2, "category": "meal", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "pay"}', NULL, 'this category is meal', false, '[]', '[]', 0, true, 'mistake', 'server', '2027-01-25 19:34:31.963+00', '2027-01-25 19:34:31.963+00'),
	('north', 'expense', 'hotel-0', '[]', 68, 1, 'claim-hotel-0', 'f079d7ee-0c1d-43a0-8ee2-06d058890a71', '{"total": 120.5, "nights": 2, "category": "hotel", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'd08ee8ed-77c4-4e15-b43a-cebd0d99cff9', '[]', '{"decision": "refuse"}', NULL, NULL, false, '[]', '[]', 0, false, NULL, 'server', '2027-01-25 19:34:36.968+00', '2027-01-25 19:34:36.968+00'),
	('default', 'expense', 'phone-0', '[]', 69, 2, 'claim-phone-0', '27501b1f-46a3-40f8-b5d2-9c473d156e29', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-1', '[]', 70, 2, 'claim-phone-1', 'ec8ac5af-ed18-4055-af61-f8d59875abda', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-2', '[]', 71, 2, 'claim-phone-2', 'bcda8c74-3f40-4e19-858c-a9c45d832f12', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-3', '[]', 72, 2, 'claim-phone-3', 'f4b9d594-593a-4c02-bf52-1dc7c963a6a0', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-4', '[]', 73, 2, 'claim-phone-4', 'bfca7cba-9b67-4e5f-807a-ad9db63e797f', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-5', '[]', 74, 2, 'claim-phone-5', 'a32b3a72-6b30-4b3e-aeb2-b12c747e4df4', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-6', '[]', 75, 2, 'claim-phone-6', 'd6f07a8b-0c2c-41a2-9337-76f5fc5f258a', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-7', '[]', 76, 2, 'claim-phone-7', '7833f414-689e-4374-9432-a56e43a18279', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-8', '[]', 77, 2, 'claim-phone-8', 'de69243b-2307-4e5e-ab56-f9f092d27252', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-9', '[]', 78, 2, 'claim-phone-9', '44f5e568-cc15-42fc-be74-4a4ba7583f2a', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '87c90f6a-dae3-469a-89b1-61a1ecd428e6', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-10', '[]', 79, 2, 'claim-phone-10', '2c4d5542-8008-47ac-a09e-8dc3c5acd718', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', 'b6d4083b-88bd-463c-bf78-6347e0bcc053', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00'),
	('default', 'expense', 'phone-11', '[]', 80, 2, 'claim-phone-11', '8e1416d7-ed10-44e8-98d5-3e585b3cdccd', '{"total": 120.5, "nights": 2, "category": "phone", "hasReceipt": true}', '{"decision": "refuse"}', NULL, NULL, NULL, NULL, NULL, '["caseId", "subject", "facts", "proposed"]', '6a8f472a-9baa-4327-a984-c2df7b267e80', '[]', '{"decision": "query"}', NULL, 'this category is phone', false, '[]', '[]', 0, true, NULL, 'server', '2027-01-25 20:34:46.978+00', '2027-01-25 20:34:46.978+00');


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
	('0ea15af4-21b6-4e9d-b623-5ae9e2ab57b5', 'distill_dc365e79d41cfae1c3c0d969319ae621', 0, '{"kind": "expense", "tenant": "north"}', 'created', 5, 0, 5, true, NULL, 900, 604800, 'expense', NULL, NULL, NULL, '2021-12-25 19:33:47.869888+00', '2021-12-25 19:33:47.869888+00', NULL, NULL, '2022-01-08 19:33:47.869888+00', NULL, NULL, 'stately', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('8bc64ebd-9d07-4d71-8346-ce49e549a1d2', 'nudges_37a8eec1ce19687d132fe29051dca629', 0, '{}', 'completed', 2, 0, 0, false, NULL, 600, 86400, NULL, NULL, NULL, NULL, '2021-12-25 19:33:47.974686+00', '2021-12-25 19:33:47.974686+00', '2026-12-25 19:33:47.976606+00', '2026-12-25 19:33:47.992366+00', '2022-01-08 19:33:47.974686+00', NULL, NULL, 'exclusive', '2026-12-25 19:33:47.976606+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('a383c6c9-5661-4be3-937d-4fde797a5c1e', 'recheck_37a8eec1ce19687d132fe29051dca629', 0, '{}', 'completed', 2, 0, 0, false, NULL, 600, 86400, NULL, NULL, NULL, NULL, '2021-12-25 19:33:48.008768+00', '2021-12-25 19:33:48.008768+00', '2026-12-25 19:33:48.010564+00', '2026-12-25 19:33:48.028472+00', '2022-01-08 19:33:48.008768+00', NULL, NULL, 'exclusive', '2026-12-25 19:33:48.010564+00', NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('284e1292-8e08-47a8-a830-7b92897ae37d', 'distill_37a8eec1ce19687d132fe29051dca629', 0, '{"kind": "expense", "tenant": "default"}', 'created', 5, 0, 5, true, NULL, 900, 604800, 'expense', NULL, NULL, NULL, '2021-12-25 19:33:48.194917+00', '2021-12-25 19:33:48.194917+00', NULL, NULL, '2022-01-08 19:33:48.194917+00', NULL, NULL, 'stately', NULL, NULL, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: job_dependency; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: queue; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--

INSERT INTO overrule_queue.queue VALUES
	('distill_37a8eec1ce19687d132fe29051dca629', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 19:33:46.25368+00', '2026-12-25 19:33:46.25368+00'),
	('distill_684888c0ebb17f374298b65ee2807526', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 19:33:46.845321+00', '2026-12-25 19:33:46.845321+00'),
	('distill_dc365e79d41cfae1c3c0d969319ae621', 'stately', 5, 5, true, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-12-25 19:33:47.862261+00', '2026-12-25 19:33:47.862261+00'),
	('nudges_37a8eec1ce19687d132fe29051dca629', 'exclusive', 2, 0, false, NULL, 600, 1209600, 86400, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2026-12-25 19:33:37.958+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', NULL, false, NULL, NULL, '2026-12-25 19:33:47.945178+00', '2026-12-25 19:33:47.946477+00', '2026-12-25 19:33:47.955594+00', '2026-12-25 19:33:47.943116+00', '2026-12-25 19:33:47.943116+00'),
	('recheck_37a8eec1ce19687d132fe29051dca629', 'exclusive', 2, 0, false, NULL, 600, 1209600, 86400, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2026-12-25 19:33:38.003+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0}', NULL, false, NULL, NULL, '2026-12-25 19:33:47.996171+00', '2026-12-25 19:33:47.996839+00', '2026-12-25 19:33:48.001963+00', '2026-12-25 19:33:47.994647+00', '2026-12-25 19:33:47.994647+00');


--
-- Data for Name: queue_stats_20261225; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Data for Name: queue_stats_20261226; Type: TABLE DATA; Schema: overrule_queue; Owner: -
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
	(48, NULL, '2026-12-25 19:33:46.257478+00', NULL, NULL, NULL);


--
-- Data for Name: warning; Type: TABLE DATA; Schema: overrule_queue; Owner: -
--



--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.audit_id_seq', 51, true);


--
-- Name: replays_id_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.replays_id_seq', 42, true);


--
-- Name: traces_seq_seq; Type: SEQUENCE SET; Schema: overrule; Owner: -
--

SELECT pg_catalog.setval('overrule.traces_seq_seq', 80, true);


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
-- Name: preferences preferences_tenant_id_pk; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.preferences
    ADD CONSTRAINT preferences_tenant_id_pk PRIMARY KEY (tenant, id);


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
-- Name: subscriptions subscriptions_tenant_person_unique; Type: CONSTRAINT; Schema: overrule; Owner: -
--

ALTER TABLE ONLY overrule.subscriptions
    ADD CONSTRAINT subscriptions_tenant_person_unique UNIQUE (tenant, person);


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
-- Name: queue_stats_20261225 queue_stats_20261225_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats_20261225
    ADD CONSTRAINT queue_stats_20261225_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20261226 queue_stats_20261226_pkey; Type: CONSTRAINT; Schema: overrule_queue; Owner: -
--

ALTER TABLE ONLY overrule_queue.queue_stats_20261226
    ADD CONSTRAINT queue_stats_20261226_pkey PRIMARY KEY (id, captured_on);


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
-- Name: corrections_by_time; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_time ON overrule.traces USING btree (tenant, decided_at, id) WHERE correction;


--
-- Name: corrections_by_words; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_by_words ON overrule.traces USING gin (to_tsvector('english'::regconfig, reason), (ARRAY[actor])) WITH (gin_pending_list_limit='128') WHERE (correction AND (reason IS NOT NULL));


--
-- Name: corrections_not_evidence; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_not_evidence ON overrule.traces USING btree (tenant, decided_at, id) WHERE (not_evidence IS NOT NULL);


--
-- Name: corrections_one_off; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX corrections_one_off ON overrule.traces USING btree (tenant, decided_at, id) WHERE (correction AND one_off);


--
-- Name: evidence_by_time; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX evidence_by_time ON overrule.evidence USING btree (tenant, lesson_id, version, decided_at, trace_id);


--
-- Name: evidence_by_trace; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX evidence_by_trace ON overrule.evidence USING btree (tenant, kind, trace_id);


--
-- Name: kinds_one_current; Type: INDEX; Schema: overrule; Owner: -
--

CREATE UNIQUE INDEX kinds_one_current ON overrule.kinds USING btree (tenant, name) WHERE current;


--
-- Name: lesson_versions_by_kind; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX lesson_versions_by_kind ON overrule.lesson_versions USING btree (tenant, kind, status);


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
-- Name: preferences_by_person; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX preferences_by_person ON overrule.preferences USING btree (tenant, person);


--
-- Name: replays_by_version; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX replays_by_version ON overrule.replays USING btree (tenant, lesson_id, version, id);


--
-- Name: traces_by_actor; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_actor ON overrule.traces USING btree (actor, seq) WHERE (actor IS NOT NULL);


--
-- Name: traces_by_age; Type: INDEX; Schema: overrule; Owner: -
--

CREATE INDEX traces_by_age ON overrule.traces USING btree (tenant, kind, received_at);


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
-- Name: queue_stats_20261225_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX queue_stats_20261225_name_captured_on_deferred_count_queued_idx ON overrule_queue.queue_stats_20261225 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20261226_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX queue_stats_20261226_name_captured_on_deferred_count_queued_idx ON overrule_queue.queue_stats_20261226 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: warning_i1; Type: INDEX; Schema: overrule_queue; Owner: -
--

CREATE INDEX warning_i1 ON overrule_queue.warning USING btree (created_on DESC);


--
-- Name: job_common_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.job_pkey ATTACH PARTITION overrule_queue.job_common_pkey;


--
-- Name: queue_stats_20261225_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_i1 ATTACH PARTITION overrule_queue.queue_stats_20261225_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261225_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_pkey ATTACH PARTITION overrule_queue.queue_stats_20261225_pkey;


--
-- Name: queue_stats_20261226_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_i1 ATTACH PARTITION overrule_queue.queue_stats_20261226_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261226_pkey; Type: INDEX ATTACH; Schema: overrule_queue; Owner: -
--

ALTER INDEX overrule_queue.queue_stats_pkey ATTACH PARTITION overrule_queue.queue_stats_20261226_pkey;


--
-- Name: audit audit_is_append_only; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER audit_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON overrule.audit FOR EACH STATEMENT EXECUTE FUNCTION overrule.refuse_change('The audit log is append-only.');


--
-- Name: evidence date_evidence; Type: TRIGGER; Schema: overrule; Owner: -
--

CREATE TRIGGER date_evidence BEFORE INSERT ON overrule.evidence FOR EACH ROW WHEN ((new.decided_at IS NULL)) EXECUTE FUNCTION overrule.date_evidence();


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


