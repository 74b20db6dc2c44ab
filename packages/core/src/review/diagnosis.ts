import { listed } from "@overrule/language";
import { type Condition, conditionsOf } from "../condition/condition.ts";
import { describeConditions, factLabel } from "../condition/describe.ts";
import { forms } from "../forms/index.ts";
import type { KindSpec } from "../kind/spec.ts";
import { PROPOSED_TOOL } from "../lesson/call-effect.ts";
import { describeScope } from "../lesson/describe.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";
import { sentencesOf } from "../recall/sentences.ts";
import type { Replay } from "../replay/summary.ts";

/** What went wrong, why, what to do about it, and where not to. */
export function diagnose(kind: KindSpec, lesson: Draft, replay: Replay, previous?: Draft) {
  const { title, notIf } = sentencesOf(kind, lesson);
  const ofForm = forms[formOf(lesson)].diagnose(kind, lesson, replay);
  const labels = (conditions: readonly Condition[]) => [
    ...new Set(conditions.map(({ fact }) => factLabel(kind, fact))),
  ];
  const deciding = labels(
    lesson.trigger.filter(({ fact, op }) =>
      kind.agent ? fact !== PROPOSED_TOOL : fact !== kind.stakes || op !== "atMost",
    ),
  );
  const read = labels(conditionsOf(lesson).filter(({ op }) => op !== "missing" && op !== "present"));
  const outOfBounds = [
    ...(ofForm.notFor ?? []),
    ...notIf,
    ...(read.length > 0 ? ["a fact that it reads is unknown"] : []),
  ];
  let rootCause = `People follow a practice that the agent was not told of${deciding.length > 0 ? `, which turns on ${listed(deciding, "and")}` : ""}.`;
  if (previous) rootCause = "The version before this one does not match how people decide these cases.";
  return {
    symptom: ofForm.symptom,
    rootCause: ofForm.rootCause ?? rootCause,
    fix: `${title}.`,
    notFor: outOfBounds.length > 0 ? `Cases where ${outOfBounds.join("; or where ")}.` : "No such case is known.",
    difference: previous ? [...differenceOf(kind, previous, lesson), ...(ofForm.difference ?? [])] : [],
  };
}

function differenceOf(kind: KindSpec, before: Draft, after: Draft) {
  const linesOf = (lesson: Draft) => {
    const { do: advice, notIf } = sentencesOf(kind, lesson);
    return [
      ...lesson.trigger.map((condition) => `when ${describeConditions(kind, [condition])}`),
      advice,
      ...notIf.map((exception) => `not if ${exception}`),
      ...lesson.overrides.map((id) => `overrides ${id}`),
      `for ${describeScope(lesson.scope)}`,
      `level ${lesson.level}`,
    ];
  };
  const [old, now] = [linesOf(before), linesOf(after)];
  return [
    ...old.filter((line) => !now.includes(line)).map((line) => `Removed: ${line}`),
    ...now.filter((line) => !old.includes(line)).map((line) => `Added: ${line}`),
  ];
}
