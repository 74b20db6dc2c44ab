import type { Mode, Status } from "@overrule/core";
import { sql } from "drizzle-orm";
import { foreignKey, index, integer, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { names, overrule, tenant, time } from "../columns.ts";
import { allVersions } from "./lesson-versions.ts";
import { traces } from "./traces.ts";

/**
 * Where and when a person is nudged. Another address is another row, so that the old one's links go with it. A person
 * has at most two: one that is confirmed, and one that waits for its code.
 */
export const subscriptions = overrule.table(
  "subscriptions",
  {
    id: uuid().primaryKey(),
    tenant: tenant(),
    person: uuid().notNull(),
    /** The key that they subscribed with. Their keys then give them their role. Without one, the host is asked. */
    key: uuid(),
    channel: text().notNull(),
    address: text().notNull(),
    confirmedAt: time(),
    mode: text().$type<Mode>().notNull(),
    /** A digest's own timing. Without one it follows the tenant's `digest` schedule. */
    cron: text(),
    timeZone: text(),
    /** When the next digest is owed. */
    dueAt: time(),
    /** The waiting lessons and the failures that are no news to them. */
    told: names(),
    /** Their corrections up to this time have been looked at. */
    askedUntil: time().notNull(),
    sentAt: time(),
    /** Since the last message that got through. */
    failures: integer().notNull().default(0),
    retryAt: time(),
  },
  (table) => [
    uniqueIndex("subscriptions_by_person").on(table.tenant, table.person, sql`(${table.confirmedAt} is null)`),
  ],
);

/** What was sent that can be answered: a question's link, a message's link to stop, or the code that proves an address. */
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
    /** The version's, when the question was asked. */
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
