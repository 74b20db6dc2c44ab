import { judgedFactIn } from "../judged/judged.ts";
import { absentAt, emptyList, isAbsent } from "../kind/absent.ts";
import type { Action, Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import type { Value } from "../names.ts";
import { strongest } from "./call-effect.ts";
import type { Advice, FactRule, ParameterRule, Version } from "./lesson.ts";
import { emptiesList, isFactRule, isOmission, roundedFor, valueOfRule } from "./parameter-rules.ts";

type Advising = Pick<Version, "id" | "trigger" | "exceptions" | "action" | "avoid" | "overrides" | "level">;

const ruleKey = (rule: ParameterRule) => JSON.stringify(typeof rule === "object" ? Object.entries(rule).sort() : rule);
export const sameRule = (a: ParameterRule, b: ParameterRule) => a === b || ruleKey(a) === ruleKey(b);

/**
 * Combines the advice of the lessons that apply to one case. If they disagree, there is no advice. Where a gate
 * applies, a lesson that reads a judged fact may only add to the others, so that a customer's wording cannot affect a
 * gate.
 */
export function resolve<Lesson extends Advising>(kind: KindSpec, applying: readonly Lesson[]) {
  if (!applying.some(({ level }) => level === "gate")) return combineAdvice(kind, applying);
  const sure = applying.filter((lesson) => !judgedFactIn(kind, lesson));
  const settled = combineAdvice(kind, sure);
  if (sure.length === applying.length) return settled;
  const withOnly = (added: readonly Lesson[]) => {
    const joined = combineAdvice(
      kind,
      applying.filter((lesson) => sure.includes(lesson) || added.includes(lesson)),
    );
    const keepsAll = settled.effective.every((lesson) => joined.effective.includes(lesson));
    return joined.advice && keepsAll ? joined : undefined;
  };
  return withOnly(applying.filter((lesson) => !sure.includes(lesson) && withOnly([lesson]))) ?? settled;
}

type Ranked = Pick<Version, "id" | "overrides" | "level">;

/** Only a gate overrides a gate. */
const claimsOver = (above: Ranked, below: Ranked) =>
  above.overrides.includes(below.id) && (above.level === "gate" || below.level !== "gate");

/** The lessons that override `lesson`. Overrides within a cycle are ignored, or every lesson in it would be dropped. */
export function overriding<Lesson extends Ranked>(lesson: Ranked, lessons: readonly Lesson[]) {
  const above = lessons.filter((other) => claimsOver(other, lesson));
  if (above.length === 0) return above;
  const below = new Set([lesson]);
  for (const each of below) for (const other of lessons) if (claimsOver(each, other)) below.add(other);
  return above.filter((other) => !below.has(other));
}

function combineAdvice<Lesson extends Advising>(kind: KindSpec, applying: readonly Lesson[]) {
  const left = applying.filter((lesson) => overriding(lesson, applying).length === 0);
  const { effective, advising } = kind.agent ? strongest(left) : { effective: left, advising: left };
  const advice: Advice = { decision: null };
  for (const { action } of advising) {
    for (const name of Object.keys(action)) {
      const given = action[name] ?? null;
      if (given === null) continue;
      const rule = roundedFor(kind, name, given);
      const held = advice[name] ?? rule;
      if (!sameRule(held, rule)) return { effective, advice: null };
      advice[name] = rule;
    }
  }
  const { decision } = advice;
  const isAvoided = decision !== null && effective.some(({ avoid }) => avoid.decisions.includes(decision));
  return { effective, advice: isAvoided ? null : advice };
}

/** Evaluates a parameter rule to a value or a cap. Undefined if its fact is missing. */
function settingOf(rule: ParameterRule, facts: Facts): Value | Exclude<ParameterRule, FactRule> | undefined {
  if (!isFactRule(rule)) return rule;
  const value = valueOfRule(rule, facts);
  return rule.cap ? (typeof value === "number" ? { atMost: value } : undefined) : value;
}

/**
 * The action of an agent that would have proposed `proposed`, and follows the advice. `facts` must hold the derived
 * facts that the advice reads. `isCall` says that the action is a tool call, to which a lesson may add an argument.
 */
export function follow(advice: Advice | null, proposed: Action | null, facts: Facts, isCall = false): Action | null {
  const decision = advice?.decision ?? proposed?.decision;
  if (!advice || decision === undefined) return proposed;
  const action: Action = { ...(proposed?.decision === decision && proposed), decision };
  for (const name of Object.keys(advice)) {
    const rule = advice[name] ?? null;
    if (rule === null) continue;
    const setting = settingOf(rule, facts);
    const isCap = typeof setting === "object" && "atMost" in setting;
    // Without a decision of its own, a kind's lesson only changes a parameter that the agent gave. So does a cap.
    if (advice.decision === null && (isCall ? isCap && isAbsent(action[name]) : action[name] === undefined)) continue;
    if (isCap) action[name] = Math.min(Number(action[name] ?? setting.atMost), setting.atMost);
    else if (emptiesList(setting)) emptyList(action, name, advice.decision === null ? action : undefined);
    else if (isOmission(setting)) action[name] = absentAt(name);
    else if (setting !== undefined) action[name] = setting;
  }
  return action;
}

/**
 * The parameters that some advice sets, if any, for code that has a proposal of its own. A rule that reads a fact is
 * worked out. One that needs the proposal is given as it is.
 */
export function parametersOf(kind: KindSpec, advice: Advice | null, facts: Facts) {
  let parameters: Record<string, Value | ParameterRule> | undefined;
  for (const [name, rule] of Object.entries(advice ?? {})) {
    if (name === "decision" || rule === null) continue;
    const needsProposal = isFactRule(rule) && factNamed(kind, rule.of)?.derived?.readsProposal;
    const setting = settingOf(rule, facts) ?? (needsProposal ? rule : undefined);
    if (setting !== undefined) parameters = { ...parameters, [name]: setting };
  }
  return parameters && { parameters };
}
