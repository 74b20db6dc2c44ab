CREATE TABLE "overrule"."recent_answers" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"trace_id" text NOT NULL,
	"made_at" bigint NOT NULL,
	"by_call_id" boolean NOT NULL,
	"person" uuid,
	"answer" jsonb NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "recent_answers_tenant_kind_trace_id_made_at_pk" PRIMARY KEY("tenant","kind","trace_id","made_at")
);
--> statement-breakpoint
ALTER TABLE "overrule"."recent_answers" ADD CONSTRAINT "recent_answers_trace" FOREIGN KEY ("tenant","kind","trace_id") REFERENCES "overrule"."traces"("tenant","kind","id") ON DELETE cascade ON UPDATE no action;