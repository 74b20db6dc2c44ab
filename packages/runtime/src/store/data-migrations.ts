import { isOneOff } from "@overrule/language";
import { sql } from "drizzle-orm";
import { rowsOf } from "./backup/catalog.ts";
import type { Database } from "./store.ts";

/** The tallies follow through their triggers. */
async function markOneOffReasons(db: Database) {
  await db.execute(
    sql`declare reasons cursor for select distinct reason from overrule.traces where reason is not null`,
  );
  const found: string[] = [];
  for (;;) {
    const page = await rowsOf<{ reason: string }>(db, sql`fetch 5000 from reasons`);
    if (page.length === 0) break;
    found.push(...page.map(({ reason }) => reason).filter(isOneOff));
  }
  await db.execute(sql`close reasons`);
  await db.execute(sql`update overrule.traces set one_off_in_reason = true
    where reason in (select json_array_elements_text(${JSON.stringify(found)}::text::json))`);
}

/**
 * What SQL alone cannot do, run after the migration of that name and in its transaction. Each names its own tables and
 * columns, since it runs on the schema as it was then.
 */
export const DATA_MIGRATIONS: Record<string, (db: Database) => Promise<void>> = {
  "0007_one_offs_in_reasons": markOneOffReasons,
};
