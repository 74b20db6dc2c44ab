CREATE TABLE "overrule"."audit" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"event" text NOT NULL,
	"person" uuid,
	"key" text,
	"details" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "overrule"."flags" (
	"tenant" text NOT NULL,
	"id" text NOT NULL,
	"kind" text NOT NULL,
	"type" text NOT NULL,
	"cause" text NOT NULL,
	"message" text NOT NULL,
	"lesson" jsonb,
	"count" integer NOT NULL,
	"dismissed_count" integer,
	"trace_ids" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "flags_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
CREATE TABLE "overrule"."keys" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"role" text NOT NULL,
	"hash" text NOT NULL,
	"ending" text NOT NULL,
	"person" uuid,
	"qualified" jsonb NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "overrule"."sessions" (
	"hash" text PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"key" uuid NOT NULL,
	"person" uuid NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "overrule"."kill_switches" (
	"tenant" text NOT NULL,
	"kind" text,
	"why" text NOT NULL,
	"person" uuid,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "kill_switches_tenant_kind_unique" UNIQUE("tenant","kind")
);
--> statement-breakpoint
CREATE TABLE "overrule"."kinds" (
	"tenant" text NOT NULL,
	"name" text NOT NULL,
	"version" integer NOT NULL,
	"spec" jsonb NOT NULL,
	"current" boolean NOT NULL,
	CONSTRAINT "kinds_tenant_name_version_pk" PRIMARY KEY("tenant","name","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."agent_replays" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"runs" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "agent_replays_tenant_lesson_id_version_pk" PRIMARY KEY("tenant","lesson_id","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."evidence" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"kind" text NOT NULL,
	"trace_id" text NOT NULL,
	"decided_at" timestamp with time zone,
	CONSTRAINT "evidence_tenant_lesson_id_version_trace_id_pk" PRIMARY KEY("tenant","lesson_id","version","trace_id")
);
--> statement-breakpoint
CREATE TABLE "overrule"."lesson_versions" (
	"tenant" text NOT NULL,
	"id" text NOT NULL,
	"version" integer NOT NULL,
	"kind" text NOT NULL,
	"kind_version" integer NOT NULL,
	"content" jsonb NOT NULL,
	"wording" jsonb,
	"guidance" jsonb,
	"status" text NOT NULL,
	"cause" text,
	"origin" text NOT NULL,
	"written_by" uuid,
	"holdout_share" double precision NOT NULL,
	"confirmed_at" timestamp with time zone,
	"turned_at" timestamp with time zone,
	"doubt" text,
	"proposed_at" timestamp with time zone NOT NULL,
	"changed_at" timestamp with time zone NOT NULL,
	"changed_by" uuid,
	CONSTRAINT "lesson_versions_tenant_id_version_pk" PRIMARY KEY("tenant","id","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."mutes" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"person" uuid NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "mutes_tenant_person_lesson_id_version_pk" PRIMARY KEY("tenant","person","lesson_id","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."replays" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"occasion" text NOT NULL,
	"result" jsonb NOT NULL,
	"quoted" text,
	"evidence_hash" text NOT NULL,
	"at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "overrule"."table_rows" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"rows" jsonb NOT NULL,
	"struck" jsonb NOT NULL,
	CONSTRAINT "table_rows_tenant_lesson_id_version_pk" PRIMARY KEY("tenant","lesson_id","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."nudges" (
	"hash" text PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"subscription" uuid NOT NULL,
	"person" uuid NOT NULL,
	"type" text NOT NULL,
	"lesson_id" text,
	"version" integer,
	"status" text,
	"kind" text,
	"trace_id" text,
	"expires_at" timestamp with time zone NOT NULL,
	"answered_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "overrule"."subscriptions" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"person" uuid NOT NULL,
	"key" uuid,
	"channel" text NOT NULL,
	"address" text NOT NULL,
	"confirmed_at" timestamp with time zone,
	"mode" text NOT NULL,
	"cron" text,
	"time_zone" text,
	"due_at" timestamp with time zone,
	"told" jsonb NOT NULL,
	"asked_until" timestamp with time zone NOT NULL,
	"sent_at" timestamp with time zone,
	"failures" integer DEFAULT 0 NOT NULL,
	"retry_at" timestamp with time zone,
	CONSTRAINT "subscriptions_tenant_person_unique" UNIQUE("tenant","person")
);
--> statement-breakpoint
CREATE TABLE "overrule"."people" (
	"id" uuid PRIMARY KEY NOT NULL,
	"tenant" text NOT NULL,
	"host_id" text NOT NULL,
	"name" text,
	"consented_at" timestamp with time zone,
	CONSTRAINT "people_tenant_hostId_unique" UNIQUE("tenant","host_id")
);
--> statement-breakpoint
CREATE TABLE "overrule"."tombstones" (
	"tenant" text NOT NULL,
	"hash" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"readmitted" boolean DEFAULT false NOT NULL,
	CONSTRAINT "tombstones_tenant_hash_pk" PRIMARY KEY("tenant","hash")
);
--> statement-breakpoint
CREATE TABLE "overrule"."preferences" (
	"tenant" text NOT NULL,
	"id" text NOT NULL,
	"version" integer NOT NULL,
	"person" uuid NOT NULL,
	"kind" text NOT NULL,
	"kind_version" integer NOT NULL,
	"status" text NOT NULL,
	"habit" jsonb NOT NULL,
	"proposal" jsonb NOT NULL,
	"contrast" jsonb NOT NULL,
	"proposed_at" timestamp with time zone NOT NULL,
	"changed_at" timestamp with time zone NOT NULL,
	CONSTRAINT "preferences_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
CREATE TABLE "overrule"."schedules" (
	"tenant" text NOT NULL,
	"name" text NOT NULL,
	"cron" text NOT NULL,
	"time_zone" text NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"retry_at" timestamp with time zone,
	"started_at" timestamp with time zone,
	"succeeded_at" timestamp with time zone,
	"failures" integer DEFAULT 0 NOT NULL,
	"failed_at" timestamp with time zone,
	CONSTRAINT "schedules_tenant_name_pk" PRIMARY KEY("tenant","name")
);
--> statement-breakpoint
CREATE TABLE "overrule"."sightings" (
	"tenant" text NOT NULL,
	"what" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "sightings_tenant_what_pk" PRIMARY KEY("tenant","what")
);
--> statement-breakpoint
CREATE TABLE "overrule"."day_tallies" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"day" date NOT NULL,
	"cases" integer NOT NULL,
	"attempts" integer NOT NULL,
	"accepted" integer NOT NULL,
	"corrections" integer NOT NULL,
	"received_at" timestamp with time zone,
	"streamed_at" timestamp with time zone,
	CONSTRAINT "day_tallies_tenant_kind_day_pk" PRIMARY KEY("tenant","kind","day")
);
--> statement-breakpoint
CREATE TABLE "overrule"."lesson_tallies" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"share" double precision NOT NULL,
	"held_out" boolean NOT NULL,
	"attempts" integer NOT NULL,
	"accepted" integer NOT NULL,
	CONSTRAINT "lesson_tallies_tenant_lesson_id_version_share_held_out_pk" PRIMARY KEY("tenant","lesson_id","version","share","held_out")
);
--> statement-breakpoint
CREATE TABLE "overrule"."tenants" (
	"id" text PRIMARY KEY NOT NULL,
	"hash_key" text NOT NULL,
	"revision" bigint DEFAULT 0 NOT NULL,
	"erased_lessons" integer DEFAULT 0 NOT NULL,
	"needs_compacting" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "overrule"."removals" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"seq" bigint NOT NULL,
	"cause" text NOT NULL,
	"marks" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "removals_tenant_kind_seq_pk" PRIMARY KEY("tenant","kind","seq")
);
--> statement-breakpoint
CREATE TABLE "overrule"."traces" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"id" text NOT NULL,
	"other_ids" jsonb NOT NULL,
	"seq" bigserial NOT NULL,
	"kind_version" integer NOT NULL,
	"case_id" text,
	"subject" uuid,
	"facts" jsonb,
	"proposed" jsonb,
	"drafted" jsonb,
	"rationale" text,
	"recalled" jsonb,
	"holdout" jsonb,
	"checked" jsonb,
	"from_server" jsonb NOT NULL,
	"actor" uuid,
	"teams" jsonb NOT NULL,
	"decided" jsonb,
	"edit" jsonb,
	"reason" text,
	"one_off" boolean NOT NULL,
	"missed_steps" jsonb NOT NULL,
	"steps" jsonb NOT NULL,
	"revision" bigint NOT NULL,
	"correction" boolean NOT NULL,
	"not_evidence" text,
	"basis" text NOT NULL,
	"decided_at" timestamp with time zone,
	"received_at" timestamp with time zone NOT NULL,
	CONSTRAINT "traces_tenant_kind_id_pk" PRIMARY KEY("tenant","kind","id")
);
--> statement-breakpoint
ALTER TABLE "overrule"."agent_replays" ADD CONSTRAINT "agent_replays_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."evidence" ADD CONSTRAINT "evidence_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."evidence" ADD CONSTRAINT "evidence_trace" FOREIGN KEY ("tenant","kind","trace_id") REFERENCES "overrule"."traces"("tenant","kind","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."mutes" ADD CONSTRAINT "mutes_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."replays" ADD CONSTRAINT "replays_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."table_rows" ADD CONSTRAINT "table_rows_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."nudges" ADD CONSTRAINT "nudges_subscription_subscriptions_id_fk" FOREIGN KEY ("subscription") REFERENCES "overrule"."subscriptions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."nudges" ADD CONSTRAINT "nudges_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."nudges" ADD CONSTRAINT "nudges_trace" FOREIGN KEY ("tenant","kind","trace_id") REFERENCES "overrule"."traces"("tenant","kind","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_by_tenant" ON "overrule"."audit" USING btree ("tenant","id");--> statement-breakpoint
CREATE INDEX "audit_by_event" ON "overrule"."audit" USING btree ("tenant","event","id");--> statement-breakpoint
CREATE INDEX "audit_by_person" ON "overrule"."audit" USING btree ("tenant","person","id") WHERE "overrule"."audit"."person" is not null;--> statement-breakpoint
CREATE INDEX "audit_by_lesson" ON "overrule"."audit" USING btree ("tenant",("details" ->> 'lesson'),"id");--> statement-breakpoint
CREATE UNIQUE INDEX "kinds_one_current" ON "overrule"."kinds" USING btree ("tenant","name") WHERE "overrule"."kinds"."current";--> statement-breakpoint
CREATE INDEX "evidence_by_time" ON "overrule"."evidence" USING btree ("tenant","lesson_id","version","decided_at","trace_id");--> statement-breakpoint
CREATE INDEX "evidence_by_trace" ON "overrule"."evidence" USING btree ("tenant","kind","trace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "lesson_versions_one_active" ON "overrule"."lesson_versions" USING btree ("tenant","id") WHERE "overrule"."lesson_versions"."status" = 'active';--> statement-breakpoint
CREATE UNIQUE INDEX "lesson_versions_one_proposed" ON "overrule"."lesson_versions" USING btree ("tenant","id") WHERE "overrule"."lesson_versions"."status" = 'proposed';--> statement-breakpoint
CREATE INDEX "lesson_versions_by_kind" ON "overrule"."lesson_versions" USING btree ("tenant","kind","status");--> statement-breakpoint
CREATE INDEX "replays_by_version" ON "overrule"."replays" USING btree ("tenant","lesson_id","version","id");--> statement-breakpoint
CREATE INDEX "nudges_by_subscription" ON "overrule"."nudges" USING btree ("subscription");--> statement-breakpoint
CREATE INDEX "nudges_by_person" ON "overrule"."nudges" USING btree ("person");--> statement-breakpoint
CREATE INDEX "nudges_by_expiry" ON "overrule"."nudges" USING btree ("tenant","expires_at");--> statement-breakpoint
CREATE INDEX "nudges_by_trace" ON "overrule"."nudges" USING btree ("tenant","kind","trace_id") WHERE "overrule"."nudges"."trace_id" is not null;--> statement-breakpoint
CREATE INDEX "preferences_by_person" ON "overrule"."preferences" USING btree ("tenant","person");--> statement-breakpoint
CREATE INDEX "traces_by_seq" ON "overrule"."traces" USING btree ("tenant","seq");--> statement-breakpoint
CREATE INDEX "traces_by_kind" ON "overrule"."traces" USING btree ("tenant","kind","seq");--> statement-breakpoint
CREATE INDEX "traces_by_case" ON "overrule"."traces" USING btree ("tenant","kind","case_id") WHERE "overrule"."traces"."case_id" is not null;--> statement-breakpoint
CREATE INDEX "traces_by_actor" ON "overrule"."traces" USING btree ("actor","seq") WHERE "overrule"."traces"."actor" is not null;--> statement-breakpoint
CREATE INDEX "traces_by_subject" ON "overrule"."traces" USING btree ("subject","seq") WHERE "overrule"."traces"."subject" is not null;--> statement-breakpoint
CREATE INDEX "traces_by_age" ON "overrule"."traces" USING btree ("tenant","kind","received_at");--> statement-breakpoint
CREATE INDEX "corrections_by_time" ON "overrule"."traces" USING btree ("tenant","decided_at","id") WHERE "overrule"."traces"."correction";--> statement-breakpoint
CREATE INDEX "corrections_by_kind" ON "overrule"."traces" USING btree ("tenant","kind","decided_at","id") WHERE "overrule"."traces"."correction";--> statement-breakpoint
CREATE INDEX "corrections_by_actor" ON "overrule"."traces" USING btree ("tenant","actor","decided_at","id") WHERE "overrule"."traces"."correction" and "overrule"."traces"."actor" is not null;--> statement-breakpoint
CREATE INDEX "corrections_by_decision" ON "overrule"."traces" USING btree ("tenant",("decided" ->> 'decision'),"decided_at","id") WHERE "overrule"."traces"."correction";--> statement-breakpoint
CREATE INDEX "corrections_one_off" ON "overrule"."traces" USING btree ("tenant","decided_at","id") WHERE "overrule"."traces"."correction" and "overrule"."traces"."one_off";--> statement-breakpoint
CREATE INDEX "corrections_not_evidence" ON "overrule"."traces" USING btree ("tenant","decided_at","id") WHERE "overrule"."traces"."not_evidence" is not null;--> statement-breakpoint
CREATE INDEX "corrections_by_words" ON "overrule"."traces" USING gin (to_tsvector('english', "reason"),(array["actor"])) WITH (gin_pending_list_limit=128) WHERE "overrule"."traces"."correction" and "overrule"."traces"."reason" is not null;