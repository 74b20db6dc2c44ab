import type { Mode, Status } from "@overrule/core";
import { sql } from "drizzle-orm";
import { foreignKey, index, integer, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";
import { allVersions } from "./lesson-versions.ts";
import { traces } from "./traces.ts";

/**
 * Where and when a person is nudged. A new address gets a new row, so that deleting the old row
 * invalidates its links. A person has at most one confirmed and one unconfirmed row.
 */
export const subscriptions = overrule.table(
  "subscriptions",
  {
    id: uuid().primaryKey(),
    tenant: tenant(),
    person: uuid().notNull(),
    /**
     * The key that the person subscribed with. If set, their roles come from their keys, and
     * otherwise from the host.
     */
    key: uuid(),
    channel: text().notNull(),
    address: text().notNull(),
    confirmedAt: time(),
    mode: text().$type<Mode>().notNull(),
    /** A digest's own timing. Without one it follows the tenant's `digest` schedule. */
    cron: text(),
    timeZone: text(),
    /** When the next digest is due. */
    dueAt: time(),
    /** The pending lessons and failures that the person has already been notified of. */
    told: names(),
    /** The person's corrections up to this time have been considered for a "why" question. */
    askedUntil: time().notNull(),
    sentAt: time(),
    /** Consecutive failures since the last successful message. */
    failures: integer().notNull().default(0),
    retryAt: time(),
  },
  (table) => [
    uniqueIndex("subscriptions_by_person").on(table.tenant, table.person, sql`(${table.confirmedAt} is null)`),
  ],
);

/** The tokens that were sent: reply links, unsubscribe links and address confirmation codes. */
export const nudges = overrule.table(
  "nudges",
  {
    hash: text().primaryKey(),
    tenant: tenant(),
    subscription: uuid()
      .notNull()
      .references(() => subscriptions.id, { onDelete: "cascade" }),
    person: uuid().notNull(),
    type: text().$type<"approve" | "still_right" | "why" | "stop" | "code">().notNull(),
    lessonId: text(),
    version: integer(),
    /** The version's status when the question was asked. */
    status: text().$type<Status>(),
    kind: text(),
    traceId: text(),
    expiresAt: time().notNull(),
    answeredAt: time(),
  },
  (table) => [
    index("nudges_by_subscription").on(table.subscription),
    index("nudges_by_person").on(table.person),
    index("nudges_by_expiry").on(table.tenant, table.expiresAt),
    index("nudges_by_trace").on(table.tenant, table.kind, table.traceId).where(sql`${table.traceId} is not null`),
    foreignKey({
      name: "nudges_version",
      columns: [table.tenant, table.lessonId, table.version],
      foreignColumns: [allVersions.tenant, allVersions.id, allVersions.version],
    }).onDelete("cascade"),
    foreignKey({
      name: "nudges_trace",
      columns: [table.tenant, table.kind, table.traceId],
      foreignColumns: [traces.tenant, traces.kind, traces.id],
    }).onDelete("cascade"),
  ],
);
