import { createHash } from "node:crypto";
import { EVERY_TENANT } from "@overrule/core";
import { and, eq, sql } from "drizzle-orm";
import { integer, jsonb, pgSchema, text, timestamp, uuid } from "drizzle-orm/pg-core";

export const QUEUE_SCHEMA = "overrule_queue";

/**
 * A read-only view of pg-boss's job table, because its API queries only one queue at a time. Every
 * write goes through pg-boss, in `leases.ts`.
 */
export const job = pgSchema(QUEUE_SCHEMA).table("job", {
  id: uuid().notNull(),
  name: text().notNull(),
  data: jsonb().$type<{ tenant: string; kind: string; adapter?: string }>().notNull(),
  state: text().$type<"created" | "retry" | "active" | "completed" | "cancelled" | "failed">().notNull(),
  policy: text(),
  singletonKey: text(),
  retryCount: integer().notNull(),
  retryLimit: integer().notNull(),
  output: jsonb().$type<{ cause: "error" | "lease_lost" }>(),
  createdOn: timestamp({ withTimezone: true }).notNull(),
  startAfter: timestamp({ withTimezone: true }).notNull(),
  startedOn: timestamp({ withTimezone: true }),
  heartbeatOn: timestamp({ withTimezone: true }),
});

export type JobRow = typeof job.$inferSelect;

/** A sort of background work. Each tenant has a pg-boss queue for each type. */
export interface JobType {
  name: string;
  /** pg-boss's settings for those queues. Its policies allow one running job for each key. */
  queue: { policy: "stately" | "exclusive"; retryLimit: number; retryDelay?: number; retryBackoff?: boolean };
  /** How long a lease lasts without a heartbeat. The first attempt is 1. */
  leaseSeconds(attempt: number): number;
  onAttemptEnded?(row: JobRow, outcome: Outcome): void;
}

export type Outcome = "done" | "error" | "lease_lost";

export const queueName = ({ name }: JobType, tenant: string) =>
  `${name}_${createHash("sha256").update(tenant).digest("hex").slice(0, 32)}`;

/** One tenant's jobs of a type, or with `EVERY_TENANT` all of them. */
export const jobsOf = (type: JobType, tenant: string) =>
  and(
    eq(job.policy, type.queue.policy),
    tenant === EVERY_TENANT ? sql`starts_with(${job.name}, ${`${type.name}_`})` : eq(job.name, queueName(type, tenant)),
  );

/**
 * Waiting or running. Together with the policy, this matches one of pg-boss's partial indexes, so
 * idle tenants cost nothing.
 */
export const isUnfinished = sql`${job.state} <= 'active'`;
