CREATE TABLE "overrule"."adapter_parts" (
	"tenant" text NOT NULL,
	"adapter" uuid NOT NULL,
	"name" text NOT NULL,
	"part" integer NOT NULL,
	"data" text NOT NULL,
	CONSTRAINT "adapter_parts_tenant_adapter_name_part_pk" PRIMARY KEY("tenant","adapter","name","part")
);
--> statement-breakpoint
CREATE TABLE "overrule"."adapter_traces" (
	"tenant" text NOT NULL,
	"adapter" uuid NOT NULL,
	"kind" text NOT NULL,
	"trace_id" text NOT NULL,
	CONSTRAINT "adapter_traces_tenant_adapter_trace_id_pk" PRIMARY KEY("tenant","adapter","trace_id")
);
--> statement-breakpoint
CREATE TABLE "overrule"."adapters" (
	"tenant" text NOT NULL,
	"id" uuid NOT NULL,
	"kind" text NOT NULL,
	"kind_version" integer NOT NULL,
	"base_model" text NOT NULL,
	"base_revision" text,
	"lessons" jsonb NOT NULL,
	"prompt" jsonb NOT NULL,
	"epochs" integer NOT NULL,
	"dataset" jsonb,
	"examples" jsonb NOT NULL,
	"status" text NOT NULL,
	"cause" text,
	"progress" double precision NOT NULL,
	"evaluation" jsonb,
	"files" jsonb NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"changed_at" timestamp with time zone NOT NULL,
	"changed_by" uuid,
	CONSTRAINT "adapters_tenant_id_pk" PRIMARY KEY("tenant","id")
);
--> statement-breakpoint
ALTER TABLE "overrule"."adapter_parts" ADD CONSTRAINT "adapter_parts_adapter" FOREIGN KEY ("tenant","adapter") REFERENCES "overrule"."adapters"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."adapter_traces" ADD CONSTRAINT "adapter_traces_adapter" FOREIGN KEY ("tenant","adapter") REFERENCES "overrule"."adapters"("tenant","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "overrule"."adapter_traces" ADD CONSTRAINT "adapter_traces_trace" FOREIGN KEY ("tenant","kind","trace_id") REFERENCES "overrule"."traces"("tenant","kind","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "adapter_traces_by_trace" ON "overrule"."adapter_traces" USING btree ("tenant","kind","trace_id");