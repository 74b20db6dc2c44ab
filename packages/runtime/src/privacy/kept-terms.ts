import { conditionsOf, type Draft, type KindSpec } from "@overrule/core";

const declaredTerms = new WeakMap<KindSpec, string[]>();

const phrasesIn = (words: string | object): string[] =>
  typeof words === "string" ? [words] : Object.values(words).flatMap((inner = []) => phrasesIn(inner));

function declaredIn(kind: KindSpec) {
  const terms = declaredTerms.get(kind) ?? [
    kind.name,
    ...kind.decisions,
    ...kind.protected,
    ...phrasesIn(kind.languages ?? {}),
    ...kind.steps.map(({ name }) => name),
    ...[...kind.facts, ...kind.parameters].flatMap(({ name, title = "", choices = [] }) => [name, title, ...choices]),
  ];
  declaredTerms.set(kind, terms);
  return terms;
}

/**
 * Terms that redaction must not mistake for a name or street: the kind's own words, and the case's
 * choices, such as its vendor.
 */
export function termsOfCase(kind: KindSpec, ...values: (Record<string, unknown> | null | undefined)[]) {
  const terms: (string | string[])[] = [declaredIn(kind)];
  for (const { name, type, choices } of [...kind.facts, ...kind.parameters]) {
    if (type !== "choice") continue;
    for (const given of values) {
      const value = given?.[name];
      if (typeof value === "string" && !choices?.includes(value)) terms.push(value);
    }
  }
  return terms;
}

/**
 * Like `termsOfCase`, for a lesson's text: the kind's words and the values that the lesson names.
 */
export function termsOfLesson(kind: KindSpec, lesson: Draft) {
  const named = conditionsOf(lesson).flatMap((one) => (one.op === "in" || one.op === "notIn" ? one.value : []));
  return [
    declaredIn(kind),
    ...[...named, ...Object.values(lesson.action)].filter((value) => typeof value === "string"),
  ];
}
