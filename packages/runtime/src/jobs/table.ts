import { createHash } from "node:crypto";
import { EVERY_TENANT } from "@overrule/core";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { integer, jsonb, pgSchema, text, timestamp, uuid } from "drizzle-orm/pg-core";

export const QUEUE_SCHEMA = "overrule_queue";

/** The columns that we read of pg-boss's table, since its API answers for one queue at a time. */
export const job = pgSchema(QUEUE_SCHEMA).table("job", {
  id: uuid().notNull(),
  name: text().notNull(),
  data: jsonb().$type<{ tenant: string; kind: string }>().notNull(),
  state: text().$type<"created" | "retry" | "active" | "completed" | "cancelled" | "failed">().notNull(),
  singletonKey: text().notNull(),
  retryCount: integer().notNull(),
  output: jsonb().$type<{ cause: "error" | "lease_lost" }>(),
  createdOn: timestamp({ withTimezone: true }).notNull(),
  startAfter: timestamp({ withTimezone: true }).notNull(),
  startedOn: timestamp({ withTimezone: true }),
  heartbeatOn: timestamp({ withTimezone: true }),
});

export const queueOf = (tenant: string) => `distill_${createHash("sha256").update(tenant).digest("hex").slice(0, 32)}`;

/** Distil jobs, and not those of schedules, whose queues have another policy. */
export const ofTenant = (tenant: string) =>
  and(sql`policy = 'stately'`, tenant === EVERY_TENANT ? undefined : eq(job.name, queueOf(tenant)));

/** The jobs that wait or run. It is the condition of one of pg-boss's indexes, so idle tenants cost nothing. */
export const live = (tenant: string, ...more: SQL[]) => and(sql`${job.state} <= 'active'`, ofTenant(tenant), ...more);
