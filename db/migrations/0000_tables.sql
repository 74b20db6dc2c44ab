CREATE SCHEMA IF NOT EXISTS "overrule";
--> statement-breakpoint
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
	"created_at" timestamp with time zone NOT NULL,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "keys_hash_unique" UNIQUE("hash")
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
	"created_at" timestamp with time zone NOT NULL,
	CONSTRAINT "kinds_tenant_name_version_pk" PRIMARY KEY("tenant","name","version")
);
--> statement-breakpoint
CREATE TABLE "overrule"."evidence" (
	"tenant" text NOT NULL,
	"lesson_id" text NOT NULL,
	"version" integer NOT NULL,
	"kind" text NOT NULL,
	"trace_id" text NOT NULL,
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
	"status" text NOT NULL,
	"cause" text,
	"origin" text NOT NULL,
	"written_by" uuid,
	"holdout" double precision NOT NULL,
	"confirmed_at" timestamp with time zone,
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
	CONSTRAINT "tombstones_tenant_hash_pk" PRIMARY KEY("tenant","hash")
);
--> statement-breakpoint
CREATE TABLE "overrule"."tenants" (
	"id" text PRIMARY KEY NOT NULL,
	"hash_key" text NOT NULL,
	"revision" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp with time zone NOT NULL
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
	"rationale" text,
	"recalled" jsonb,
	"holdout" jsonb,
	"checked" jsonb,
	"from_server" jsonb NOT NULL,
	"actor" uuid,
	"teams" jsonb NOT NULL,
	"decided" jsonb,
	"reason" text,
	"one_off" boolean NOT NULL,
	"missed_steps" jsonb NOT NULL,
	"steps" jsonb NOT NULL,
	"revision" bigint NOT NULL,
	"correction" boolean NOT NULL,
	"basis" text NOT NULL,
	"decided_at" timestamp with time zone,
	"received_at" timestamp with time zone NOT NULL,
	CONSTRAINT "traces_tenant_kind_id_pk" PRIMARY KEY("tenant","kind","id")
);
--> statement-breakpoint
ALTER TABLE "overrule"."evidence" ADD CONSTRAINT "evidence_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."evidence" ADD CONSTRAINT "evidence_trace" FOREIGN KEY ("tenant","kind","trace_id") REFERENCES "overrule"."traces"("tenant","kind","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."mutes" ADD CONSTRAINT "mutes_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."replays" ADD CONSTRAINT "replays_version" FOREIGN KEY ("tenant","lesson_id","version") REFERENCES "overrule"."lesson_versions"("tenant","id","version") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_by_tenant" ON "overrule"."audit" USING btree ("tenant","id");--> statement-breakpoint
CREATE UNIQUE INDEX "kinds_one_current" ON "overrule"."kinds" USING btree ("tenant","name") WHERE "overrule"."kinds"."current";--> statement-breakpoint
CREATE INDEX "evidence_by_trace" ON "overrule"."evidence" USING btree ("tenant","kind","trace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "lesson_versions_one_active" ON "overrule"."lesson_versions" USING btree ("tenant","id") WHERE "overrule"."lesson_versions"."status" = 'active';--> statement-breakpoint
CREATE UNIQUE INDEX "lesson_versions_one_proposed" ON "overrule"."lesson_versions" USING btree ("tenant","id") WHERE "overrule"."lesson_versions"."status" = 'proposed';--> statement-breakpoint
CREATE INDEX "lesson_versions_by_kind" ON "overrule"."lesson_versions" USING btree ("tenant","kind","status");--> statement-breakpoint
CREATE INDEX "replays_by_version" ON "overrule"."replays" USING btree ("tenant","lesson_id","version","id");--> statement-breakpoint
CREATE INDEX "traces_by_seq" ON "overrule"."traces" USING btree ("tenant","seq");--> statement-breakpoint
CREATE INDEX "traces_by_kind" ON "overrule"."traces" USING btree ("tenant","kind","seq");--> statement-breakpoint
CREATE INDEX "traces_by_case" ON "overrule"."traces" USING btree ("tenant","kind","case_id") WHERE "overrule"."traces"."case_id" is not null;