import { randomBytes } from "node:crypto";
import { bigint, boolean, integer, text } from "drizzle-orm/pg-core";
import { overrule } from "../columns.ts";

export const tenants = overrule.table("tenants", {
  id: text().primaryKey(),
  /** Keys the hashes in `tombstones`, and seeds the holdouts. */
  hashKey: text()
    .notNull()
    .$default(() => randomBytes(32).toString("hex")),
  /** Rises with every change to what recall reads, so that an instance knows when to read it again. */
  revision: bigint({ mode: "number" }).notNull().default(0),
  /** Lessons that erasure deleted. Their ids are not given out again. */
  erasedLessons: integer().notNull().default(0),
  /** The embedded database's files may still hold what was deleted. */
  needsCompacting: boolean().notNull().default(false),
});
