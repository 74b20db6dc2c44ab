import { traces } from "@overrule/db";
import { and, desc, eq, isNull } from "drizzle-orm";
import type { Context } from "../context.ts";

const MAX_REASONS = 4;
const MAX_REASON_LENGTH = 120;
const TRACES_READ = 500;

/**
 * Whether a reason is specific to one case: it has a redaction, as in "[name] asked", or a long
 * number or id.
 */
const isAboutOneCase = (reason: string) => /\[[\w ]+\]|@|(\d\W{0,2}){6}|\w{20}/.test(reason);

/** The reasons to offer a person again, by kind and newest first. `person` is their random id. */
export async function recentReasons({ db }: Context, person: string) {
  const latest = await db
    .select({ kind: traces.kind, reason: traces.reason, oneOff: traces.oneOff })
    .from(traces)
    .where(and(eq(traces.actor, person), isNull(traces.instruction)))
    .orderBy(desc(traces.seq))
    .limit(TRACES_READ);
  const byKind = new Map<string, Set<string>>();
  for (const { kind, reason, oneOff } of latest) {
    if (!reason || oneOff || reason.length > MAX_REASON_LENGTH || isAboutOneCase(reason)) continue;
    byKind.set(kind, (byKind.get(kind) ?? new Set<string>()).add(reason));
  }
  return Object.fromEntries([...byKind].map(([kind, reasons]) => [kind, [...reasons].slice(0, MAX_REASONS)]));
}
