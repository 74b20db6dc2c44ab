ALTER TABLE "overrule"."receipts" ADD COLUMN "thread" text;--> statement-breakpoint
ALTER TABLE "overrule"."receipts" ADD COLUMN "tool" text;--> statement-breakpoint
ALTER TABLE "overrule"."receipts" ADD COLUMN "same_as" text;--> statement-breakpoint
CREATE INDEX "receipts_by_thread" ON "overrule"."receipts" USING btree ("tenant","thread");