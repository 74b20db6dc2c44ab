import { boolean, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { overrule, tenant, time } from "../columns.ts";

/** The only place that ties a random id to the host's id and name for a person. */
export const people = overrule.table(
  "people",
  {
    id: uuid().primaryKey(),
    tenant: tenant(),
    hostId: text().notNull(),
    name: text(),
    consentedAt: time(),
    /** The separate consent to capture of the chat messages in which they correct the agent. */
    chatConsentedAt: time(),
  },
  (table) => [unique().on(table.tenant, table.hostId)],
);

/** Keyed hashes of what was erased and must not come back: people, and the ids of their traces and cases. */
export const tombstones = overrule.table(
  "tombstones",
  {
    tenant: tenant(),
    hash: text().notNull(),
    at: time().notNull(),
    /** The person may be captured again, in what is decided after `at`. */
    readmitted: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.tenant, table.hash] })],
);
