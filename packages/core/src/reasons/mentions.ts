import { conceptsIn, createMentionFinder, numbersStated, type Topic, vocabularyFor } from "@overrule/language/reading";
import type { Facts } from "../kind/facts.ts";
import type { Field, KindSpec } from "../kind/spec.ts";

function topicOf({ name, nested, type, title, description }: Field): Topic {
  const path = nested ? name.split(".") : [name];
  return {
    name,
    label: path.at(-1) ?? name,
    parents: path.slice(0, -1).join(" "),
    description: [title, description].join(" "),
    isFlag: type === "boolean",
  };
}

/** Finds the facts that a reason speaks of, and those that it rules out. */
export function mentionFinder(kind: KindSpec) {
  const fields = kind.facts.filter(({ type, token }) => type !== "text" && !token);
  const choices = new Set(fields.filter(({ type }) => type === "choice").map(({ name }) => name));
  let find: ReturnType<typeof createMentionFinder> | undefined;

  return (reason: string, facts: Facts) => {
    find ??= createMentionFinder(
      vocabularyFor(kind.languages),
      fields.map(topicOf),
      [kind.name, ...kind.steps.map(({ description }) => description)].join(" "),
    );
    return find(reason, (name) =>
      choices.has(name) ? [...new Set([facts[name]].flat())].filter((value) => typeof value === "string") : [],
    );
  };
}

/** The glossary's English words for what a reason says, whatever its language: "above", "ago", "day". */
export const conceptsOfReason = (kind: KindSpec, reason: string) => conceptsIn(vocabularyFor(kind.languages), reason);

/** The numbers in a reason: 0.15 for "15 %", and both 2 and 14 for "two weeks". */
export const numbersInReason = (kind: KindSpec, reason: string) => numbersStated(vocabularyFor(kind.languages), reason);
