import {
  ChoiceColumn,
  type Condition,
  conditionKey,
  conditionsOf,
  factNamed,
  isBound,
  keep,
  negate,
  type Reach,
  storedFactsBehind,
} from "@overrule/core";
import { canBeNamed } from "../derived/terms.ts";
import { triggerFromReasons } from "../search/hull.ts";
import { maxConditions, mentionsOf, positiveRows, type Task } from "../search/problem.ts";
import { asStep } from "./equivalents.ts";
import { SMALL_COUNT, withRoundThresholds } from "./round.ts";

/** A condition that this share of all cases meets reads better as an exception for the rest. */
const NEARLY_ALWAYS = 0.75;
/** With more corrections than this, a counterexample would usually have forced in any condition that matters. */
const FEW_CORRECTIONS = 8;

/** A condition's support among the decisions of the task's tool. For an edit, only accepted decisions count. */
function shareMeeting({ history, given = [], parameter }: Task, condition: Condition) {
  const all = history.select({ trigger: given, exceptions: [] });
  const rows = parameter === undefined ? all : keep(all, history.isAccepted);
  return history.select({ trigger: [condition], exceptions: [] }, rows).length / rows.length;
}

/** A word in a reason fits `items[].price` as well as `selected_items[].price`, and means only one of them. */
const lastSegment = (path: string) => path.slice(path.lastIndexOf(".") + 1);

/**
 * Adds conditions on facts that most reasons mention and the rule omits. The counterexample that would force them in
 * may not have happened yet.
 */
function withWhatReasonsSay(task: Task, reach: Reach): Reach {
  const rows = task.history.select(reach, task.rows);
  const evidence = positiveRows(task, rows);
  const read = new Set(
    conditionsOf(reach).flatMap(({ fact }) => storedFactsBehind(task.history, fact).map(lastSegment)),
  );
  const mentions = mentionsOf(task, rows);
  const leftOut = [...mentions]
    .filter(([fact, { share }]) => share >= 0.5 && !read.has(lastSegment(fact)))
    .map(([fact]) => fact);
  // With one or two corrections, trust the reasons. With more, the data must confirm the condition.
  const isBorneOut = (condition: Condition) => {
    if (evidence.length <= 2) return true;
    // With no counterexamples, the lowest amount among the corrections is only the lowest so far, not a threshold.
    const isStated = !isBound(condition) || Number(condition.value) <= SMALL_COUNT || !!mentions.numbers?.size;
    if (reach.trigger.length === 0 && task.parameter === undefined && isStated) return true;
    return shareMeeting(task, condition) ** evidence.length < (evidence.length > FEW_CORRECTIONS ? 0.02 : 0.25);
  };
  const added = triggerFromReasons(task, leftOut, evidence).filter(isBorneOut);
  return {
    ...reach,
    trigger: [...reach.trigger, ...added].slice(0, Math.max(reach.trigger.length, maxConditions(task))),
  };
}

/** "Not gift card" in place of a list of the eleven other categories. */
function shortest(task: Task, condition: Condition): Condition {
  const column = task.history.column(condition.fact);
  const field = factNamed(task.history.kind, condition.fact);
  if (!(column instanceof ChoiceColumn) || (condition.op !== "in" && condition.op !== "notIn")) return condition;
  const others = column.values
    .slice(1)
    .map(String)
    .filter((choice) => !condition.value.includes(choice));
  const flipped: Condition = { ...condition, op: condition.op === "in" ? "notIn" : "in", value: others };
  if (!field || others.length === 0 || !others.every((choice) => canBeNamed(task.history.kind, field, choice)))
    return condition;
  if (condition.op === "notIn") return others.length <= condition.value.length ? flipped : condition;
  return !field.ordered && condition.value.length > Math.max(2, others.length + 1) ? flipped : condition;
}

/** Rewrites a condition that only excludes counterexamples as an exception, which reads as "not if". */
function withCounterexamplesAsExceptions(task: Task, reach: Reach): Reach {
  const mentions = mentionsOf(task, task.history.select(reach, task.rows));
  const inherited = task.inherited?.map(conditionKey);
  const isGuard = (condition: Condition) => {
    if (
      storedFactsBehind(task.history, condition.fact).some((fact) => mentions.has(fact)) ||
      factNamed(task.history.kind, condition.fact)?.derived?.expression.fn === "called" ||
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

/** Drops a redundant condition if another reads a fact of the same name, since one word in a reason suggested both. */
function withoutNamesakes({ history, given = [], inherited }: Task, { trigger, exceptions }: Reach): Reach {
  const namesOf = ({ fact }: Condition) => storedFactsBehind(history, fact).map(lastSegment).join();
  const countOf = (conditions: readonly Condition[]) =>
    history.select({ trigger: [...given, ...conditions], exceptions }).length;
  const kept = trigger.reduceRight((conditions, condition) => {
    const others = conditions.filter((other) => other !== condition);
    const hasNamesake = others.some((other) => other.fact !== condition.fact && namesOf(other) === namesOf(condition));
    const isIdle = hasNamesake && !inherited?.includes(condition) && countOf(others) === countOf(conditions);
    return isIdle ? others : conditions;
  }, trigger);
  return { trigger: kept, exceptions };
}

/** Rewrites a search's result as a person would write it: with round thresholds, short lists and exceptions. */
export function shape(task: Task, found: Reach): Reach {
  const { history, given = [] } = task;
  const isGiven = (condition: Condition) => given.map(conditionKey).includes(conditionKey(condition));
  const own = { exceptions: found.exceptions, trigger: found.trigger.filter((condition) => !isGiven(condition)) };
  const complete = withoutNamesakes(task, task.inherited ? own : withWhatReasonsSay(task, own));
  const stepped = { ...complete, trigger: complete.trigger.map((condition) => asStep(task, condition)) };
  const { trigger, exceptions } = withCounterexamplesAsExceptions(task, withRoundThresholds(task, stepped));
  const place = ({ fact }: Condition) => {
    const [source] = storedFactsBehind(history, fact);
    return source === undefined
      ? history.kind.facts.length
      : history.kind.facts.findIndex(({ name }) => name === source);
  };
  const tidy = (conditions: readonly Condition[]) =>
    conditions
      .map((condition) => (task.inherited?.includes(condition) ? condition : shortest(task, condition)))
      .sort((a, b) => place(a) - place(b));
  return { trigger: [...given, ...tidy(trigger)], exceptions: exceptions.map(tidy) };
}
