import { type Advice, type Condition, type History, keep, type Rows } from "@overrule/core";
import { reasonStatesNumber } from "../derived/parameter-rules.ts";
import { canBeNamed, derive } from "../derived/terms.ts";
import { triggerFromReasons } from "../search/hull.ts";
import { gainOf, positiveRows } from "../search/problem.ts";
import type { RuleList } from "../search/rule-list.ts";

const MAX_TRIED = 20;
const MAX_ADDED = 5;

const spelledOut = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/** The agent's own arguments whose values a reason repeats: "damaged" for a call whose `reason` was `damaged`. */
function argumentsStated(history: History, row: number, edited?: string) {
  const { kind } = history;
  const reason = spelledOut(history.about(row).reason ?? "");
  return (kind.agent ? kind.parameters : []).flatMap((field) => {
    const value = history.proposed[row]?.[field.name];
    const isChoice = field.type === "choice" && typeof value === "string" && canBeNamed(kind, field, value);
    const isStated = isChoice && field.name !== edited && reason.includes(spelledOut(value));
    return isStated ? derive(kind, "proposed", [field]).map(({ name }) => name) : [];
  });
}

/**
 * One correction proves no pattern, but its reason may state one. Adds a narrow rule on only the facts that the reason
 * mentions, newest correction first, unless past decisions contradict it.
 */
export function addFromReasons(list: RuleList, corrections: Rows, edits: readonly Advice[]) {
  const { history, mentions, parameter } = list.problem;
  // An edit is stated only by a reason that gives its number, such as "15% restocking fee".
  const adviceOf = (row: number) =>
    parameter === undefined
      ? list.isOverruled(row) && { decision: history.decided(row).decision }
      : edits.find((edit) => list.correctnessOf(edit)[row] === 2 && reasonStatesNumber(history, row, edit[parameter]));
  const withMentions = [...keep(corrections, (row) => !!adviceOf(row) && mentions(row).length > 0)].sort(
    history.byTime,
  );
  const onlyCapsStakes = (trigger: Condition[]) =>
    trigger.every(({ fact, op }) => fact === history.kind.stakes && op === "atMost");
  const explained = new Set<number>();
  let added = 0;
  for (const row of withMentions.slice(-MAX_TRIED).reverse()) {
    if (added === MAX_ADDED) return;
    const action = adviceOf(row);
    if (!action || explained.has(row)) continue;
    const task = list.taskAt(action, list.rules.length, 1);
    const stated = [...mentions(row), ...argumentsStated(history, row, parameter)];
    const trigger = triggerFromReasons(task, stated, Int32Array.of(row));
    const rule = list.ruleFor(action, { trigger, exceptions: [] });
    const fixed = positiveRows(task, rule.rows);
    if (
      onlyCapsStakes(trigger) ||
      !fixed.includes(row) ||
      gainOf(task.weights, rule.rows) < 0.75 * gainOf(task.weights, fixed)
    )
      continue;
    list.rules.push(rule);
    for (const other of fixed) explained.add(other);
    added++;
  }
}
