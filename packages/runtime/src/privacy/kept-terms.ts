import { conditionsOf, type Draft, type KindSpec } from "@overrule/core";

const declaredTerms = new WeakMap<KindSpec, string[]>();

function declaredIn(kind: KindSpec) {
  const fields = [...kind.facts, ...kind.parameters];
  const terms = declaredTerms.get(kind) ?? [
    kind.name,
    ...kind.decisions,
    ...kind.protected,
    ...kind.steps.map(({ name }) => name),
    ...fields.flatMap(({ name, title = "", choices = [] }) => [name, title, ...choices]),
  ];
  declaredTerms.set(kind, terms);
  return terms;
}

/** What redaction must not take for a person or a street: the kind's own words, and one case's choices, such as its vendor. */
export function termsOfCase(kind: KindSpec, ...values: (Record<string, unknown> | null | undefined)[]) {
  const choices = [...kind.facts, ...kind.parameters].filter(({ type }) => type === "choice");
  const chosen = choices.flatMap(({ name }) => values.map((given) => given?.[name]));
  return [...declaredIn(kind), ...chosen.filter((value) => typeof value === "string")];
}

/** The same for the words about a lesson: the kind's, and the values that the lesson names. */
export function termsOfLesson(kind: KindSpec, lesson: Draft) {
  const named = conditionsOf(lesson).flatMap((one) => (one.op === "in" || one.op === "notIn" ? one.value : []));
  return [
    ...declaredIn(kind),
    ...[...named, ...Object.values(lesson.action)].filter((value) => typeof value === "string"),
  ];
}
