import {
  computeField,
  conditionsOf,
  type Draft,
  displayStored,
  type Field,
  factNamed,
  factsShared,
  type KindSpec,
  PROPOSED_TOOL,
  type Reach,
  situationOf,
  type Trace,
} from "@overrule/core";

export type Reader = Reach & Partial<Pick<Draft, "action">>;

/** The facts that lessons read, each once. The proposed tool is left out, since it is shown with the call. */
export function factsReadBy(kind: KindSpec, lessons: readonly Reader[]) {
  const names = lessons.flatMap((lesson) => [
    ...conditionsOf(lesson).map(({ fact }) => fact),
    ...(lesson.action ? factsShared(lesson.action) : []),
  ]);
  return [...new Set(names)].flatMap((name) => (name === PROPOSED_TOOL ? [] : (factNamed(kind, name) ?? [])));
}

/** An amount for each item is a ratio too, but no percentage. */
export const isShare = (field: Field) => field.derived?.expression.fn === "ratio" && !field.currency;

/** A declared or derived fact's value at the time of a trace's proposal. */
export function displayFact(kind: KindSpec, field: Field, trace: Trace) {
  const value = computeField(field, situationOf(trace));
  if (typeof value !== "number" || !field.derived) return displayStored(kind, field, value ?? null);
  if (isShare(field)) return value.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
  return displayStored(kind, field, Math.round(value * 100) / 100);
}
