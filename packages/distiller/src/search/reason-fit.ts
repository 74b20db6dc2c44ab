import { REASONS_READ, type Reach, type Rows, storedFactsBehind } from "@overrule/core";
import type { Task } from "./problem.ts";

/** The share of a fix's value that a rule loses for each fact that the reason speaks of and the rule does not read. */
const MISMATCH = 0.3;
/** A longer reason counts as this many facts, so that fixing its decision is always a gain. */
const MAX_FACTS = 3;
/**
 * The significance needed, in bits. The narrowest condition around any rows excludes some others by chance, so larger
 * samples must show more.
 */
const chanceBits = (fixed: number) => (fixed > 8 ? 5.5 : 2);
const ROWS_COMPARED = 400;

/**
 * A penalty, in bits, for facts that the reasons of a rule's corrections mention and the rule does not read. One
 * over-general rule often fits as well as two separate rules with the same decision, and only the reasons tell them
 * apart. A condition offsets the penalty only as far as it is selective. Otherwise a word that happens to be in every
 * reason would justify a condition that nearly every case meets.
 */
export function reasonMismatch(task: Task, { trigger, exceptions }: Reach, fixed: Rows) {
  const { history, given = [] } = task;
  const newest = fixed.subarray(-REASONS_READ);
  const lost = new Map<string, number>();
  for (const row of newest) {
    const facts = task.mentions(row);
    const bits = MISMATCH * task.bitsPerFix * Math.min(1, MAX_FACTS / facts.length);
    for (const fact of facts) lost.set(fact, (lost.get(fact) ?? 0) + bits);
  }

  const compared = history.select({ trigger: given, exceptions: [] }, history.rows.subarray(-ROWS_COMPARED));
  let total = 0;
  for (const [fact, bits] of lost) {
    const reads = (condition: { fact: string }) => storedFactsBehind(history, condition.fact).includes(fact);
    if (exceptions.some((exception) => exception.some(reads))) continue;
    const conditions = trigger.filter(reads);
    const meeting =
      conditions.length > 0 ? history.select({ trigger: conditions, exceptions: [] }, compared) : compared;
    const crowding = newest.length * Math.log2((compared.length + 1) / (meeting.length + 1));
    total += crowding < chanceBits(newest.length) ? bits : Math.max(0, bits - crowding);
  }
  return total;
}
