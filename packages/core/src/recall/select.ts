import { TRUNCATED } from "../agent/calls.ts";
import { conditionsOf } from "../condition/condition.ts";
import { evaluate, PENDING } from "../condition/evaluate.ts";
import { createMatcher } from "../condition/matcher.ts";
import { derivedAmong, type Situation, withComputed } from "../derived/situation.ts";
import { isRecalledByRequest, lessonForCase, lookupKeyOf } from "../forms/index.ts";
import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import { namesInLimits, namesRead } from "../lesson/facts-for.ts";
import { type Audience, inScope, type Version } from "../lesson/lesson.ts";
import { resolve } from "../lesson/resolve.ts";
import type { VersionRef } from "../trace/trace.ts";

/** Who the recall or check is for, when, and what to leave out. Without `now`, the age of a date is unknown. */
export interface RecallContext extends Audience, Omit<Situation, "facts"> {
  /** How many tokens the text may take. */
  budget?: number;
  /** The model has been told these, so the text leaves them out. */
  known?: readonly VersionRef[];
  /** This person has turned the lesson off for themselves. */
  isMuted?(lesson: Version): boolean;
  /** This case is in the lesson's holdout (control) group. */
  isHeldOut?(lesson: Version): boolean;
}

const ANONYMOUS: RecallContext = { actor: null, teams: [] };

export const isFor = (lesson: Version, asking = ANONYMOUS) =>
  inScope(lesson.scope, asking) && !asking.isMuted?.(lesson);

/**
 * Finds the lessons that apply to a case. Recall and the check share it, so an agent is checked against what it was
 * told.
 */
export function createSelector<Lesson extends Version>(
  kind: KindSpec,
  active: readonly Version[],
  prepared: (lesson: Version) => Lesson,
) {
  // Lessons are prepared lazily, on their first match, so that rebuilding after a change to one of a thousand is fast.
  const matcher = createMatcher(active.filter((lesson) => !isRecalledByRequest(lesson)));
  const ready = new Map<Version, Lesson>();
  function preparedOnce(lesson: Version) {
    const made = ready.get(lesson) ?? prepared(lesson);
    ready.set(lesson, made);
    return made;
  }
  const derived = derivedAmong(kind, [...active.flatMap(namesRead), ...namesInLimits(kind)]);
  const aboutProposal = derived.filter((field) => field.derived?.readsProposal);

  function matchConditions(facts: Facts, pending: readonly string[]) {
    const { applying, unknown } = matcher(
      pending.length === 0 ? facts : { ...facts, ...Object.fromEntries(pending.map((name) => [name, PENDING])) },
    );
    return { applying: applying.map(preparedOnce), unknown: unknown.map(preparedOnce) };
  }

  /** Of a lesson with a lookup, only the rule for this case goes any further. */
  function matchWithLookups(facts: Facts, pending: readonly string[]) {
    const { applying, unknown } = matchConditions(facts, pending);
    const lacksKey = (lesson: Version) => {
      const key = lookupKeyOf(lesson);
      return key !== undefined && facts[key] === undefined;
    };
    return {
      applying: applying.flatMap((lesson) => {
        const rule = lessonForCase(kind, lesson, facts);
        return rule === lesson ? lesson : rule ? prepared(rule) : [];
      }),
      unknown: [
        ...unknown.filter((lesson) => lacksKey(lesson) || lessonForCase(kind, lesson, facts)),
        ...applying.filter(lacksKey),
      ],
    };
  }
  const match = active.some((lesson) => lookupKeyOf(lesson) !== undefined) ? matchWithLookups : matchConditions;

  return (declared: Facts, asking = ANONYMOUS) => {
    const { now, proposed, called } = asking;
    const facts = derived.length === 0 ? declared : withComputed(derived, { facts: declared, now, proposed, called });
    const pending =
      proposed === undefined ? aboutProposal.map(({ name }) => name).filter((name) => !(name in facts)) : [];
    const isTheirs = (lesson: Version) => isFor(lesson, asking);
    const found = match(facts, pending);
    if (facts[TRUNCATED]) {
      // A fact that is absent may only have been cut off.
      const isInDoubt = (lesson: Version) =>
        conditionsOf(lesson).some(({ op, fact }) => (op === "missing" || op === "present") && !(fact in facts));
      found.unknown = [...found.unknown, ...found.applying.filter(isInDoubt)];
      found.applying = found.applying.filter((lesson) => !isInDoubt(lesson));
    }
    const matching = found.applying.filter(isTheirs);
    const heldOut = asking.isHeldOut ? resolve(kind, matching).effective.filter(asking.isHeldOut) : [];
    const applying = matching.filter((lesson) => !heldOut.includes(lesson));
    const { effective, advice } = resolve(kind, applying);
    const unknown = found.unknown.filter(isTheirs);
    const awaitsOnlyProposal = (lesson: Version) =>
      conditionsOf(lesson).some(({ fact }) => pending.includes(fact)) &&
      conditionsOf(lesson).every((one) => pending.includes(one.fact) || evaluate(one, facts) !== "unknown") &&
      lookupKeyOf(lesson) === undefined;
    /** Those of `unknown` that the proposal will settle. */
    const conditional = pending.length === 0 ? [] : unknown.filter(awaitsOnlyProposal);
    return { facts, applying, unknown, conditional, heldOut, effective, advice };
  };
}
