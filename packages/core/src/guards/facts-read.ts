import { labelOf } from "../condition/describe.ts";
import { sourcesOf } from "../derived/field.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { namesRead } from "../lesson/facts-for.ts";
import type { Draft } from "../lesson/lesson.ts";
import { isLikelyProxy } from "./identifiers.ts";

/** The facts that a lesson reads: in its conditions, in its action, and as the key of a lookup. */
export function factsRead(kind: KindSpec, lesson: Draft, lookupKey?: string) {
  const names = new Set(namesRead(lesson));
  if (lookupKey !== undefined) names.add(lookupKey);
  return [...names].flatMap((name) => factNamed(kind, name) ?? []);
}

export const proxyWarnings = (kind: KindSpec, lesson: Draft, lookupKey?: string) =>
  [...new Set(factsRead(kind, lesson, lookupKey).flatMap(sourcesOf))]
    .filter(isLikelyProxy)
    .map(
      (field) =>
        `The fact “${labelOf(field)}” can stand in for a protected trait. Check that this lesson does not discriminate.`,
    );
