import {
  conditionsOf,
  type Draft,
  factNamed,
  guard,
  isNumeric,
  type KindSpec,
  lookupKeyOf,
  misfit,
  namesRead,
  sourcesOf,
  traitOfFact,
} from "@overrule/core";

const readsTrait = (kind: KindSpec, lesson: Draft) =>
  [...namesRead(lesson), lookupKeyOf(lesson) ?? ""]
    .flatMap((name) => factNamed(kind, name) ?? [])
    .flatMap(sourcesOf)
    .some((field) => traitOfFact(kind, field));

/** How a kind has changed, since a lesson was written for it, so that the lesson cannot be followed. */
export function outgrown(then: KindSpec, now: KindSpec, lesson: Draft) {
  // A later release may know a fact for a protected trait, though the kind is the same.
  if (then === now) return readsTrait(now, lesson) ? guard(now, lesson)?.message : undefined;
  for (const { fact } of conditionsOf(lesson)) {
    const [was, is] = [factNamed(then, fact), factNamed(now, fact)];
    if (!is) return `The fact "${fact}" has been renamed or removed.`;
    if (was && was.type !== is.type && !(isNumeric(was) && isNumeric(is)))
      return `The fact "${fact}" has changed its type from ${was.type} to ${is.type}.`;
    if (was?.currency && is.currency && was.currency !== is.currency)
      return `The fact "${fact}" has changed its currency from ${was.currency} to ${is.currency}.`;
  }
  const found = misfit(now, lesson);
  return found ? `The kind has changed: ${found.problem}.` : guard(now, lesson)?.message;
}
