import { isDeepStrictEqual } from "node:util";
import {
  conditionsOf,
  type Draft,
  factNamed,
  guard,
  isNumeric,
  type KindSpec,
  lookupKeyOf,
  namesRead,
  renameKind,
  renameLesson,
  sourcesOf,
  traitOfFact,
  validateLesson,
} from "@overrule/core";

const readsTrait = (kind: KindSpec, lesson: Draft) =>
  [...namesRead(lesson), lookupKeyOf(lesson) ?? ""]
    .flatMap((name) => factNamed(kind, name) ?? [])
    .flatMap(sourcesOf)
    .some((field) => traitOfFact(kind, field));

/**
 * Returns why a lesson written for the spec `then` cannot be followed under `now`, or undefined if
 * it can.
 */
export function incompatibilityOf(then: KindSpec, now: KindSpec, lesson: Draft) {
  // Even with an unchanged kind, a newer release may recognize a fact as a protected trait.
  if (then === now) return readsTrait(now, lesson) ? guard(now, lesson)?.message : undefined;
  if (now.renamed && !isDeepStrictEqual(renameLesson(now, lesson), lesson)) return "It uses a name that was renamed.";
  const before = renameKind(then, now);
  for (const { fact } of conditionsOf(lesson)) {
    const [was, is] = [factNamed(before, fact), factNamed(now, fact)];
    if (!is) return `The fact "${fact}" has been renamed or removed.`;
    if (was && was.type !== is.type && !(isNumeric(was) && isNumeric(is)))
      return `The fact "${fact}" has changed its type from ${was.type} to ${is.type}.`;
    if (was?.currency && is.currency && was.currency !== is.currency)
      return `The fact "${fact}" has changed its currency from ${was.currency} to ${is.currency}.`;
  }
  // An agent's tools are found as it runs, and a new one must not make a gate unfit, which would stop every call.
  const found = validateLesson(now.agent ? { ...now, decisions: before.decisions } : now, lesson);
  return found ? `The kind has changed: ${found.problem}.` : guard(now, lesson)?.message;
}
