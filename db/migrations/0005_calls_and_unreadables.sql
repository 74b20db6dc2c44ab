CREATE TABLE "overrule"."unreadables" (
	"tenant" text NOT NULL,
	"kind" text NOT NULL,
	"part" text NOT NULL,
	"field" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "unreadables_tenant_kind_part_field_pk" PRIMARY KEY("tenant","kind","part","field")
);
--> statement-breakpoint
CREATE INDEX "traces_by_call" ON "overrule"."traces" USING btree ("tenant","kind",split_part("id", '~', 1)) WHERE strpos("overrule"."traces"."id", '~') > 0;