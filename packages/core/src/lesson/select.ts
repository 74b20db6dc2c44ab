import { createMatcher } from "../condition/matcher.ts";
import { lessonForCase, lookupKeyOf } from "../forms/index.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Facts } from "../trace/trace.ts";
import { type Audience, inScope, type Version } from "./lesson.ts";
import { resolve } from "./resolve.ts";

/** Who asks, and what they must not be given. */
export interface Asking extends Audience {
  /** How many tokens the text may take. */
  budget?: number;
  /** This person has turned the lesson off for themselves. */
  isMuted?(lesson: Version): boolean;
  /** This case is one of those that show how the agent does without the lesson. */
  isHeldOut?(lesson: Version): boolean;
}

const NOBODY: Asking = { actor: null, teams: [] };

export const isFor = (lesson: Version, asking = NOBODY) => inScope(lesson.scope, asking) && !asking.isMuted?.(lesson);

/** Finds the lessons that bear on a case. Recall and the check share it, so an agent answers for what it was given. */
export function createSelector<Lesson extends Version>(
  kind: KindSpec,
  active: readonly Version[],
  prepared: (lesson: Version) => Lesson,
) {
  // A lesson is prepared when it first matches, so that a change to one of a thousand is taken up quickly.
  const matcher = createMatcher(active);
  const ready = new Map<Version, Lesson>();
  function preparedOnce(lesson: Version) {
    const made = ready.get(lesson) ?? prepared(lesson);
    ready.set(lesson, made);
    return made;
  }
  function matchConditions(facts: Facts) {
    const { applying, unknown } = matcher(facts);
    return { applying: applying.map(preparedOnce), unknown: unknown.map(preparedOnce) };
  }

  /** Of a lesson with a lookup, only the rule for this case goes any further. */
  function matchWithLookups(facts: Facts) {
    const { applying, unknown } = matchConditions(facts);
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

  return (facts: Facts, asking = NOBODY) => {
    const isTheirs = (lesson: Version) => isFor(lesson, asking);
    const found = match(facts);
    const matching = found.applying.filter(isTheirs);
    const heldOut = asking.isHeldOut ? resolve(kind, matching).effective.filter(asking.isHeldOut) : [];
    const applying = matching.filter((lesson) => !heldOut.includes(lesson));
    const { effective, advice } = resolve(kind, applying);
    return { applying, unknown: found.unknown.filter(isTheirs), heldOut, effective, advice };
  };
}
