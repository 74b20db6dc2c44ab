import {
  ChoiceColumn,
  type Condition,
  conditionKey,
  conditionsOf,
  factNamed,
  negate,
  type Reach,
} from "@overrule/core";
import { gained, mentionsOf, mostConditions, type Task } from "../search/problem.ts";
import { triggerFromReasons } from "../search/search.ts";
import { withRoundThresholds } from "./round.ts";

/** A condition that this share of all cases meets reads better as an exception for the rest. */
const NEARLY_ALWAYS = 0.75;

const shareMeeting = ({ history }: Task, condition: Condition) =>
  history.select({ trigger: [condition], exceptions: [] }).length / history.rows.length;

/**
 * Adds what most reasons speak of and the conditions leave out. The counterexample that would have forced it in may
 * not have happened yet.
 */
function withWhatReasonsSay(task: Task, reach: Reach): Reach {
  const rows = task.history.select(reach, task.rows);
  const evidence = gained(task, rows);
  const read = new Set(conditionsOf(reach).map(({ fact }) => fact));
  const leftOut = [...mentionsOf(task, rows)]
    .filter(([fact, { share }]) => share >= 0.5 && !read.has(fact))
    .map(([fact]) => fact);
  // With a few corrections the reasons are taken at their word. With more, the cases must bear them out.
  const isBorneOut = (condition: Condition) =>
    evidence.length <= 2 || reach.trigger.length === 0 || shareMeeting(task, condition) ** evidence.length < 0.25;
  const added = triggerFromReasons(task, leftOut, evidence).filter(isBorneOut);
  return {
    ...reach,
    trigger: [...reach.trigger, ...added].slice(0, Math.max(reach.trigger.length, mostConditions(task))),
  };
}

/** "Not gift card" in place of a list of the eleven other categories. */
function shortest(task: Task, condition: Condition): Condition {
  const column = task.history.columns.get(condition.fact);
  if (!(column instanceof ChoiceColumn) || (condition.op !== "in" && condition.op !== "notIn")) return condition;
  const others = column.values
    .slice(1)
    .map(String)
    .filter((choice) => !condition.value.includes(choice));
  const flipped: Condition = { ...condition, op: condition.op === "in" ? "notIn" : "in", value: others };
  if (others.length === 0) return condition;
  if (condition.op === "notIn") return others.length <= condition.value.length ? flipped : condition;
  const isOrdered = factNamed(task.history.kind, condition.fact)?.ordered;
  return !isOrdered && condition.value.length > Math.max(2, others.length + 1) ? flipped : condition;
}

/** A condition that is there only to keep counterexamples out says "when not to use it". */
function withCounterexamplesAsExceptions(task: Task, reach: Reach): Reach {
  const mentions = mentionsOf(task, task.history.select(reach, task.rows));
  const inherited = task.inherited?.map(conditionKey);
  const isGuard = (condition: Condition) => {
    if (
      mentions.has(condition.fact) ||
      condition.fact === task.history.kind.stakes ||
      inherited?.includes(conditionKey(condition))
    )
      return false;
    const isNewFact = task.inherited?.every(({ fact }) => fact !== condition.fact);
    return isNewFact || shareMeeting(task, condition) >= NEARLY_ALWAYS;
  };
  const guards = reach.trigger.filter(isGuard);
  if (guards.length === reach.trigger.length) return reach;
  return {
    trigger: reach.trigger.filter((condition) => !guards.includes(condition)),
    exceptions: [...reach.exceptions, ...guards.map((condition) => [negate(condition)])],
  };
}

/** What a search found, as a person would have written it. */
export function shape(task: Task, found: Reach): Reach {
  const complete = task.inherited ? found : withWhatReasonsSay(task, found);
  const { trigger, exceptions } = withCounterexamplesAsExceptions(task, withRoundThresholds(task, complete));
  const place = (condition: Condition) => task.history.kind.facts.findIndex(({ name }) => name === condition.fact);
  const tidy = (conditions: readonly Condition[]) =>
    conditions
      .map((condition) => (task.inherited?.includes(condition) ? condition : shortest(task, condition)))
      .sort((a, b) => place(a) - place(b));
  return { trigger: tidy(trigger), exceptions: exceptions.map(tidy) };
}
