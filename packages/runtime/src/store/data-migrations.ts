import { markOneOffReasons } from "../traces/one-off-reasons.ts";
import type { Database } from "./store.ts";

/**
 * What SQL alone cannot do, run after the migration of that name and in its transaction. Each names its own tables and
 * columns, since it runs on the schema as it was then.
 */
export const DATA_MIGRATIONS: Record<string, (db: Database) => Promise<void>> = {
  "0011_one_offs_in_more_languages": (db) => markOneOffReasons(db),
};
