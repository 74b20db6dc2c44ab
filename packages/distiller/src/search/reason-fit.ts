import { REASONS_READ, type Reach, type Rows, storedFactsBehind } from "@overrule/core";
import type { Task } from "./problem.ts";

/** The share of a fix's value that a rule loses for each fact that the reason speaks of and the rule does not read. */
const MISMATCH = 0.3;
/** A longer reason counts as this many facts, so that fixing its decision is always a gain. */
const MOST_FACTS = 3;
/** The narrowest condition around any rows leaves some others out. With more rows, more than chance can be asked. */
const chanceBits = (fixed: number) => (fixed > 8 ? 5.5 : 2);
const ROWS_COMPARED = 400;

/**
 * The bits that a rule loses where the reasons of its corrections speak of facts that it does not read. Two rules
 * with the same decision often fit one blurred rule as well as they fit two, and only their reasons tell them apart.
 *
 * A condition wins those bits back only as far as the corrections crowd into it. Otherwise a word that every reason
 * has by accident would buy a condition that nearly every case meets.
 */
export function reasonMismatch(task: Task, { trigger, exceptions }: Reach, fixed: Rows) {
  const { history, given = [] } = task;
  const newest = fixed.subarray(-REASONS_READ);
  const lost = new Map<string, number>();
  for (const row of newest) {
    const facts = task.mentions(row);
    const bits = MISMATCH * task.worth * Math.min(1, MOST_FACTS / facts.length);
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
