import { isOneOff, type KindSpec } from "@overrule/core";
import { type SQL, sql } from "drizzle-orm";
import { rowsOf } from "../store/backup/catalog.ts";
import type { Database } from "../store/store.ts";

/**
 * Recomputes `one_off_in_reason` from stored reasons; triggers then update the tallies. Call it in
 * a transaction. Migrations also call it, so it must not use columns added after
 * `one_off_in_reason`.
 */
export async function markOneOffReasons(db: Database, kind: Pick<KindSpec, "languages"> = {}, where: SQL = sql`true`) {
  await db.execute(sql`declare reasons cursor for
    select distinct reason, one_off_in_reason as marked from overrule.traces where reason is not null and ${where}`);
  const wrong = { true: [] as string[], false: [] as string[] };
  for (;;) {
    const page = await rowsOf<{ reason: string; marked: boolean }>(db, sql`fetch 5000 from reasons`);
    if (page.length === 0) break;
    for (const { reason, marked } of page) if (isOneOff(kind, reason) !== marked) wrong[`${marked}`].push(reason);
  }
  await db.execute(sql`close reasons`);
  for (const marked of [true, false]) {
    const reasons = wrong[`${marked}`];
    if (reasons.length === 0) continue;
    await db.execute(sql`update overrule.traces set one_off_in_reason = not one_off_in_reason
      where one_off_in_reason = ${marked} and ${where}
        and reason in (select json_array_elements_text(${JSON.stringify(reasons)}::text::json))`);
  }
}
