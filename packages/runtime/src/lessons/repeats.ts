import { DAY_MS, inScope } from "@overrule/core";
import type { Context } from "../context.ts";
import { type CitedInstruction, citedInstructions } from "./citations.ts";
import { keyOf } from "./version-key.ts";
import type { VersionRow } from "./versions.ts";

/** A note does not work once it was said again in this many conversations, at this share of the rate before it or more. */
const NOT_WORKING = { conversations: 3, shareOfRate: 0.5 };

/** How often the people whom an active note is for said it before its approval or renewal, and since. */
export function repeatsOf(row: VersionRow, cited: readonly CitedInstruction[], now: Date) {
  const approvedAt = row.changedAt.getTime();
  const said = cited.filter((instruction) => inScope(row.content.scope, instruction));
  const timeOf = ({ at }: CitedInstruction) => at?.getTime() ?? 0;
  const period = (instructions: CitedInstruction[], from: number, to: number) => ({
    conversations: new Set(instructions.map(({ conversation, trace }) => conversation ?? trace)).size,
    days: Math.max(1, Math.ceil((to - from) / DAY_MS)),
  });
  const earlier = said.filter((instruction) => timeOf(instruction) <= approvedAt);
  const later = said.filter((instruction) => timeOf(instruction) > approvedAt);
  const firstAt = earlier.reduce((first, instruction) => Math.min(first, timeOf(instruction)), approvedAt);
  const [before, since] = [period(earlier, firstAt, approvedAt), period(later, approvedAt, now.getTime())];
  const isNotWorking =
    since.conversations >= NOT_WORKING.conversations &&
    since.conversations / since.days >= (NOT_WORKING.shareOfRate * before.conversations) / before.days;
  return { before, since, isNotWorking };
}

/** False for any form but a note. */
export async function isStillRepeated(context: Context, row: VersionRow) {
  const cited = (await citedInstructions(context, [row])).get(keyOf(row));
  return !!cited && repeatsOf(row, cited, context.now).isNotWorking;
}
