import {
  type Draft,
  draftSchema,
  flattened,
  implies,
  isAbsent,
  isEmptiedIn,
  keep,
  MAX_CONDITIONS,
  MAX_EXCEPTIONS,
  mayOverlap,
  type Rows,
  sameRule,
  tally,
} from "@overrule/core";
import { parameterRules } from "../derived/parameter-rules.ts";
import { isChanged, learnableParameters } from "../search/advice.ts";
import { positiveRows } from "../search/problem.ts";
import type { Rule, RuleList } from "../search/rule-list.ts";
import { boundStakes, keepWithinLimits } from "./bounds.ts";
import { simplify } from "./simplify.ts";

/** Beyond this many exceptions, the higher rule overrides the lower one instead. */
const READABLE_EXCEPTIONS = 3;
const IN_COMMON = 2 / 3;

/**
 * Turns the decision list's changed rules into lessons that need no order, since a reviewer may approve any of them alone.
 * A rule that gives way to another takes that one's trigger as an exception where past cases show the need; otherwise
 * the other overrides it. They come lowest first, so that a lesson overrides only those before it.
 */
export function standAlone(list: RuleList, idOf: (rule: Rule) => string) {
  const { history } = list.problem;
  const drafts = new Map<Rule, Draft>();
  for (const rule of list.rules.toReversed()) {
    if (!rule.changed) continue;
    const position = list.rules.indexOf(rule);
    const rivals = (rules: Rule[]) => rules.filter((other) => contradict(rule, other));
    const evidence = positiveRows(list.taskOf(rule), rule.rows);

    const draft = draftSchema.parse({
      ...rule.origin,
      trigger: rule.trigger,
      exceptions: rule.exceptions,
      action: rule.action,
    });
    keepWithinLimits(history, draft);
    for (const above of rivals(list.rules.slice(0, position))) giveWay(list, draft, above, idOf(rule));
    const lower = rivals(list.rules.slice(position + 1));
    const gates = lower.filter(({ origin }) => origin?.level === "gate" && draft.level !== "gate");
    for (const { origin } of gates) if (origin) stayClearOf(draft, origin);
    if (!rule.origin) simplify(draft);
    draft.overrides = lower
      .filter((below) => !gates.includes(below) && mayOverlap(draft, drafts.get(below) ?? below))
      .map(idOf);
    boundStakes(history, draft, evidence);
    if (!rule.origin) addCommonStepsAndParameters(list, draft, evidence);
    drafts.set(rule, draft);
  }
  return drafts;
}

const contradict = (a: Rule, b: Rule) =>
  Object.entries(a.action).some(([name, rule]) => rule !== null && !sameRule(rule, b.action[name] ?? rule));

/** Only a gate overrides a gate, so another lesson leaves the gate's cases to it. */
function stayClearOf(draft: Draft, gate: Draft) {
  const exception = gate.trigger.filter((condition) => !implies(draft.trigger, condition));
  if (mayOverlap(draft, gate) && exception.length > 0 && draft.exceptions.length < MAX_EXCEPTIONS)
    draft.exceptions.push(exception);
}

function giveWay(list: RuleList, draft: Draft, above: Rule, id: string) {
  const { history } = list.problem;
  const canOverride = above.changed || above.origin?.overrides.includes(id);
  if (draft.exceptions.length >= (canOverride ? READABLE_EXCEPTIONS : MAX_EXCEPTIONS) || !mayOverlap(draft, above))
    return;

  const rows = history.select(draft, list.problem.rows);
  const correctness = list.correctnessOf(draft.action);
  const taken = new Set(history.select(above, rows));
  // Try the higher rule's trigger first. It is shorter, but also excludes the cases in that rule's own exceptions.
  for (const conditions of [above.trigger, flattened(above)]) {
    const exception = conditions.filter((condition) => !implies(draft.trigger, condition));
    if (exception.length === 0 || exception.length > MAX_CONDITIONS) continue;
    const kept = new Set(history.select({ trigger: [], exceptions: [exception] }, rows));
    const lost = keep(rows, (row) => !kept.has(row));
    const isNeeded = lost.some((row) => correctness[row] !== 2) || !canOverride;
    if (isNeeded && !lost.some((row) => correctness[row] === 2 && !taken.has(row)))
      return void draft.exceptions.push(exception);
  }
}

/** The steps that most of the people took first, and the parameters that nearly all of them set. */
function addCommonStepsAndParameters(list: RuleList, draft: Draft, evidence: Rows) {
  const { history } = list.problem;
  if (evidence.length < 2) return;
  const stepsOf = (row: number) => history.about(row).steps;
  const meanPlace = (step: string) => {
    const places = [...evidence].map((row) => stepsOf(row).indexOf(step)).filter((place) => place >= 0);
    return places.reduce((sum, place) => sum + place, 0) / places.length;
  };
  draft.steps = tally(evidence, stepsOf)
    .filter(
      ([step, count]) => count >= IN_COMMON * evidence.length && history.kind.steps.some(({ name }) => name === step),
    )
    .map(([step]) => step)
    .sort((a, b) => meanPlace(a) - meanPlace(b));

  if (list.problem.parameter !== undefined) return;
  // Another tool is given the proposal's values for its usual arguments, unless the lesson leaves them out.
  const usual = history.kind.agent?.tools.find(({ name }) => name === draft.action.decision)?.arguments ?? [];
  for (const name of learnableParameters(history).filter((parameter) => !(parameter in draft.action))) {
    const proposing = usual.includes(name) ? [...evidence].filter((row) => !isAbsent(list.proposals[row]?.[name])) : [];
    const dropped = proposing.filter(
      (row) => isAbsent(history.decided(row)[name]) && !isEmptiedIn(history.decided(row), name),
    );
    if (dropped.length >= Math.max(2, 0.8 * proposing.length)) {
      draft.action = { ...draft.action, [name]: { omit: true } };
      continue;
    }
    const given = keep(evidence, (row) => isChanged(history, list.proposals, name, row));
    if (given.length < 0.8 * evidence.length) continue;
    const [rule] = parameterRules(history, list.proposals, name, given);
    if (rule === undefined) continue;
    const correctness = list.correctnessOf({ ...draft.action, [name]: rule });
    if (keep(given, (row) => correctness[row] === 2).length >= 0.8 * evidence.length)
      draft.action = { ...draft.action, [name]: rule };
  }
}
