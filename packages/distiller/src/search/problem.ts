import {
  type Condition,
  conditionKey,
  conditionsOf,
  type History,
  MAX_CONDITIONS,
  type Mentions,
  mentionsIn,
  priceOf,
  REASONS_READ,
  type Reach,
  type Rows,
  type UsedConditions,
} from "@overrule/core";
import type { Feature } from "./features.ts";
import { reasonMismatch } from "./reason-fit.ts";
import type { Weights } from "./splits.ts";

/** What every search in one distillation shares. */
export interface Problem {
  history: History;
  features: readonly Feature[];
  /** The decisions to learn from. */
  rows: Rows;
  /** The stored facts that a row's reason speaks of. */
  mentions(row: number): readonly string[];
  /** Conditions that all of the rows meet, and that every lesson from them starts with: an agent's tool. */
  given?: readonly Condition[];
  /** The one parameter that the lessons edit. Without it, they change the decision. */
  parameter?: string;
}

/** One search, for the conditions that maximize their rows' total weight minus their description length. */
export interface Task extends Problem {
  weights: Weights;
  /** The bits of description length that one more right decision saves. Prices are in the same bits. */
  bitsPerFix: number;
  /** Conditions that cost nothing, since the lesson under revision has them already. */
  inherited?: readonly Condition[];
  /** The conditions of the other rules, which are cheaper to repeat than new ones are to find. */
  used?: UsedConditions;
}

export interface Rated {
  trigger: Condition[];
  exceptions: Condition[][];
  /** The weight of its rows: fixed minus broken. */
  gain: number;
  /** The bits that it saves under minimum description length (MDL): its gain, less what it takes to state. */
  score: number;
}

/** One condition is kept free for the bound on the stakes. */
export const maxConditions = ({ history, given = [] }: Problem) =>
  MAX_CONDITIONS - given.length - (history.kind.stakes === undefined ? 0 : 1);

export function gainOf(weights: Weights, rows: Rows) {
  let gain = 0;
  for (let index = 0; index < rows.length; index++) gain += weights[rows[index] as number] as number;
  return gain;
}

/** The positive rows, which the advice would fix: all, or the newest few. */
export function positiveRows({ weights }: Pick<Task, "weights">, rows: Rows, most = rows.length) {
  const kept = new Int32Array(Math.min(most, rows.length));
  let free = kept.length;
  for (let index = rows.length - 1; index >= 0 && free > 0; index--) {
    if ((weights[rows[index] as number] as number) > 0) kept[--free] = rows[index] as number;
  }
  return kept.subarray(free);
}

export const mentionsOf = (task: Task, rows: Rows) =>
  mentionsIn(task.history, task.mentions, positiveRows(task, rows, REASONS_READ));

export function priceIn(task: Task, conditions: readonly Condition[], mentions: Mentions) {
  const free = task.inherited?.map(conditionKey);
  return priceOf(
    task.history,
    free ? conditions.filter((condition) => !free.includes(conditionKey(condition))) : conditions,
    mentions,
    // If reasons mention facts, use them as the prior instead of the other rules.
    mentions.size > 0 ? undefined : task.used,
  );
}

export function rate(task: Task, reach: Reach, rows = task.history.select(reach, task.rows)): Rated {
  const gain = gainOf(task.weights, rows);
  const fixed = positiveRows(task, rows, REASONS_READ);
  const mentions = mentionsIn(task.history, task.mentions, fixed);
  const mismatch = mentions.size > 0 ? reasonMismatch(task, reach, fixed) : 0;
  const score = gain * task.bitsPerFix - priceIn(task, conditionsOf(reach), mentions) - mismatch;
  return { trigger: [...reach.trigger], exceptions: reach.exceptions.map((exception) => [...exception]), gain, score };
}

/**
 * Adds a condition to a trigger. It was found among the trigger's own rows, so it replaces a like one on the same fact.
 */
export function narrowed(trigger: readonly Condition[], condition: Condition) {
  const side = ({ op }: Condition) => (op === "above" ? "atLeast" : op === "below" ? "atMost" : op);
  const like = trigger.find((other) => other.fact === condition.fact && side(other) === side(condition));
  if (like?.op === "in" && condition.op === "in") {
    const value = condition.value.filter((choice) => like.value.includes(choice));
    return trigger.map((other) => (other === like ? { ...condition, value } : other));
  }
  return like ? trigger.map((other) => (other === like ? condition : other)) : [...trigger, condition];
}
