import { OverruleError } from "@overrule/core";
import { audit, flags } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, desc, eq, sql } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";

const changed = (change: string) =>
  new OverruleError(409, "flag_changed", `This flag changed while you were reviewing it (${change}).`);

async function whoDismissed({ db, tenant }: Context, id: string) {
  const [entry] = await db
    .select({ person: audit.person })
    .from(audit)
    .where(and(eq(audit.tenant, tenant), eq(audit.event, "flag.dismissed"), sql`${audit.details} ->> 'flag' = ${id}`))
    .orderBy(desc(audit.id))
    .limit(1);
  return entry?.person;
}

/**
 * `seen` is the flag's decision count when the reviewer read it. A retry by the same reviewer
 * succeeds.
 */
export async function dismiss(context: Context, flag: typeof flags.$inferSelect, seen: number | undefined) {
  const { id, kind, type, count, dismissedCount } = flag;
  const reviewer = await reviewerOf(context);
  if (seen !== undefined && count > seen) throw changed(`it had ${counted(seen, "decision")} behind it, now ${count}`);
  if (dismissedCount !== null && count <= dismissedCount) {
    if (seen === undefined || (await whoDismissed(context, id)) === reviewer) return;
    throw changed("another reviewer has dismissed it");
  }
  await context.db
    .update(flags)
    .set({ dismissedCount: count })
    .where(and(eq(flags.tenant, context.tenant), eq(flags.id, id)));
  await record(context, "flag.dismissed", { flag: id, kind, type, count }, reviewer);
}
