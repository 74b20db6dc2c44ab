import { markOneOffReasons } from "../traces/one-off-reasons.ts";
import type { Database } from "./store.ts";

/**
 * Migration steps that SQL cannot express. Each runs after the migration of that name, in its
 * transaction, and uses literal table and column names because it runs on the schema of that time.
 */
export const DATA_MIGRATIONS: Record<string, (db: Database) => Promise<void>> = {
  "0011_one_offs_in_more_languages": (db) => markOneOffReasons(db),
};
