CREATE TABLE "overrule"."receipts" (
	"tenant" text NOT NULL,
	"call" text NOT NULL,
	"result" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "receipts_tenant_call_pk" PRIMARY KEY("tenant","call")
);
--> statement-breakpoint
CREATE INDEX "receipts_by_age" ON "overrule"."receipts" USING btree ("tenant","at");