import {
  blockOnFact,
  type Condition,
  commitsStakes,
  type Draft,
  derivedName,
  factNamed,
  formOf,
  forms,
  type History,
  implies,
  isFactRule,
  isList,
  isNumeric,
  isOmission,
  isRelative,
  judgedFactIn,
  limitsCrossed,
  looksLikeMoney,
  MAX_CONDITIONS,
  MAX_EXCEPTIONS,
  NO_CALL,
  negate,
  type ParameterRule,
  type Rows,
} from "@overrule/core";
import { functionOf, inputsOf } from "../derived/terms.ts";
import { reachBeyond } from "./round.ts";

/** Adds an exception for each of the kind's limits that a lesson could cross. */
export function keepWithinLimits({ kind }: History, draft: Draft) {
  for (const { when } of limitsCrossed(kind, draft)) {
    if (when.length > 0 && draft.exceptions.length < MAX_EXCEPTIONS)
      draft.exceptions.push(when.slice(0, MAX_CONDITIONS));
  }
}

/** Whether following a lesson could put more at risk than the agent would have. A fee or a cap only lowers it. */
function raisesRisk({ kind }: History, draft: Draft) {
  const { decision, ...rules } = draft.action;
  if (decision !== null) return decision !== NO_CALL && commitsStakes(kind, decision);
  const { lookup } = forms[formOf(draft)];
  if (lookup) return lookup.possibleDecisions(draft)?.some((one) => commitsStakes(kind, one)) ?? true;
  const onlyLowers = (name: string, rule: ParameterRule | null) =>
    isFactRule(rule)
      ? rule.cap ||
        (functionOf(factNamed(kind, rule.of)) === "proposed" &&
          isRelative(kind, name, rule) &&
          (rule.share ?? 1) <= 1 &&
          (rule.less ?? 0) >= 0)
      : typeof rule === "object" && !isOmission(rule);
  return !Object.entries(rules).every(([name, rule]) => onlyLowers(name, rule));
}

/**
 * Where a kind names no stakes, a lesson is still kept near the money in its evidence if it rests on a correction or
 * two, or on a judged fact, which a customer's own words can make true.
 */
function stakesFor({ kind }: History, draft: Draft, evidence: Rows) {
  if (kind.stakes !== undefined) return kind.stakes;
  const isJudged = judgedFactIn(kind, draft) !== undefined;
  if (!isJudged && evidence.length > 2) return undefined;
  const numbers = inputsOf(kind).filter(
    (field) =>
      isNumeric(field) && !field.judged && !blockOnFact(kind, field) && (isJudged || !(field.derived || isList(field))),
  );
  const stakes =
    numbers.find(looksLikeMoney) ??
    (isJudged ? (numbers.find(({ type }) => type === "number") ?? numbers[0]) : undefined);
  return stakes && isList(stakes) ? derivedName("sum", [stakes.name]) : stakes?.name;
}

/**
 * Bounds a risky lesson to stakes near those in its evidence. Refusals and hand-offs are not bounded, since larger
 * cases need them even more.
 */
export function boundStakes(history: History, draft: Draft, evidence: Rows) {
  if (!raisesRisk(history, draft)) return;
  const fact = stakesFor(history, draft, evidence);
  const column = fact === undefined ? undefined : history.column(fact);
  const stakes = [...evidence].flatMap((row) => column?.get(row) ?? []).map(Number);
  if (fact === undefined || stakes.length === 0) return;
  const bound: Condition = { fact, op: "atMost", value: reachBeyond(stakes.reduce((a, b) => Math.max(a, b))) };
  if (
    implies(draft.trigger, bound) ||
    draft.trigger.some((condition) => condition.fact === fact && condition.op === "atMost")
  )
    return;
  if (draft.trigger.length < MAX_CONDITIONS) draft.trigger = [...draft.trigger, bound];
  else if (draft.exceptions.length < MAX_EXCEPTIONS) draft.exceptions = [...draft.exceptions, [negate(bound)]];
  else draft.trigger = draft.trigger.with(-1, bound);
}

/**
 * For a revision with another decision. An approval that becomes a refusal loses its bound on the stakes, unless past
 * cases lie beyond it, in which case it may be a real threshold. A refusal that becomes an approval gains one.
 */
export function reboundStakes(history: History, draft: Draft, evidence: Rows) {
  if (raisesRisk(history, draft)) return boundStakes(history, draft, evidence);
  const trigger = draft.trigger.filter(({ fact, op }) => fact !== history.kind.stakes || op !== "atMost");
  if (history.select({ ...draft, trigger }).length === history.select(draft).length) draft.trigger = trigger;
}
