CREATE TABLE "overrule"."fields" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"part" text NOT NULL,
	"name" text NOT NULL,
	"record" jsonb NOT NULL,
	CONSTRAINT "fields_tenant_kind_part_name_pk" PRIMARY KEY("tenant","kind","part","name")
);
--> statement-breakpoint
CREATE INDEX "traces_undecided" ON "overrule"."traces" USING btree ("tenant","kind","received_at") WHERE "overrule"."traces"."decided" is null;