import { describeConditions } from "../condition/describe.ts";
import { forms } from "../forms/index.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";

/**
 * A lesson in words, generated from the kind and the conditions. Apart from guidance and notes, it holds no text that a person
 * typed.
 */
export function sentencesOf(kind: KindSpec, lesson: Draft) {
  const { title, when, do: advice, notIf = [] } = forms[formOf(lesson)].describe(kind, lesson);
  const exceptions = lesson.exceptions.map((exception) => describeConditions(kind, exception));
  return { title, when, do: advice, notIf: [...notIf, ...exceptions] };
}

/** Lines such as "When   amount is at most $10,000", their labels in one column. */
export function instructionLines(sentences: Omit<ReturnType<typeof sentencesOf>, "title">) {
  return [`When   ${sentences.when}`, `Do     ${sentences.do}`, ...sentences.notIf.map((text) => `Not if ${text}`)];
}
