import { randomBytes } from "node:crypto";
import { bigint, boolean, integer, text } from "drizzle-orm/pg-core";
import { overrule } from "../columns.ts";

export const tenants = overrule.table("tenants", {
  id: text().primaryKey(),
  /** Keys the hashes in `tombstones`, and seeds the holdouts. */
  hashKey: text()
    .notNull()
    .$default(() => randomBytes(32).toString("hex")),
  /**
   * Incremented on every change to recall data, so that instances know when to reload their caches.
   */
  revision: bigint({ mode: "number" }).notNull().default(0),
  /** How many lessons erasure has deleted, so that their ids are not reused. */
  erasedLessons: integer().notNull().default(0),
  /** The embedded database's files may still hold what was deleted. */
  needsCompacting: boolean().notNull().default(false),
});
