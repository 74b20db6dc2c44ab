import { counted, inWords, listed } from "@overrule/language";
import { type Condition, conditionsOf } from "../condition/condition.ts";
import { describeConditions, factLabel } from "../condition/describe.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Replay } from "../replay/summary.ts";
import { diagnoseTable } from "../table/words.ts";
import type { Draft } from "./lesson.ts";
import { describeAction, describeScope, editableLabel, sentencesOf } from "./sentences.ts";

function symptomOf(
  kind: KindSpec,
  { action, steps, avoid, guidance }: Draft,
  { corrections, usuallyProposed }: Replay,
) {
  const times = corrections === 1 ? "once" : counted(corrections, "time");
  const changed = Object.keys(action).filter((name) => name !== "decision");
  if (guidance?.prose) return "Replay cannot count the edits that prose would spare.";
  if (corrections === 0) return "No correction shows it.";
  if (guidance) return `People made this change to the agent’s ${editableLabel(kind)}, ${times}.`;
  if (action.decision !== null) {
    const where = corrections === 1 ? "where" : "most often where";
    const agent =
      usuallyProposed === null || usuallyProposed === action.decision
        ? ""
        : `, ${where} the agent would ${inWords(usuallyProposed)}`;
    return `People decided to ${describeAction(kind, action)} ${times}${agent}.`;
  }
  if (changed.length > 0) return `People changed the agent’s ${listed(changed.map(inWords), "and")}, ${times}.`;
  if (steps.length > 0) return `People said that a step was missed, ${times}.`;
  const did =
    avoid.tools.length > 0
      ? `called ${listed(avoid.tools, "or")}`
      : `proposed to ${listed(avoid.decisions.map(inWords), "or")}`;
  return `People corrected the agent after it ${did}, ${times}.`;
}

/** What went wrong, why, what to do about it, and where not to. */
export function diagnose(kind: KindSpec, lesson: Draft, replay: Replay, previous?: Draft) {
  const { title, notIf } = sentencesOf(kind, lesson);
  const labels = (conditions: readonly Condition[]) => [
    ...new Set(conditions.map(({ fact }) => factLabel(kind, fact))),
  ];
  const deciding = labels(lesson.trigger.filter(({ fact, op }) => fact !== kind.stakes || op !== "atMost"));
  const read = labels(conditionsOf(lesson).filter(({ op }) => op !== "missing" && op !== "present"));
  const outOfBounds = [
    ...(lesson.table ? ["the table has no row"] : []),
    ...notIf,
    ...(read.length > 0 ? ["a fact that it reads is unknown"] : []),
  ];
  let rootCause = `People follow a practice that the agent was not told of${deciding.length > 0 ? `, which turns on ${listed(deciding, "and")}` : ""}.`;
  if (previous) rootCause = "The version before this one does not match how people decide these cases.";
  const ofTable = lesson.table && diagnoseTable(kind, lesson.table, replay);
  return {
    symptom: ofTable?.symptom ?? symptomOf(kind, lesson, replay),
    rootCause: ofTable?.rootCause ?? rootCause,
    fix: `${title}.`,
    notFor: outOfBounds.length > 0 ? `Cases where ${outOfBounds.join("; or where ")}.` : "No such case is known.",
    difference: previous ? [...differenceOf(kind, previous, lesson), ...(ofTable?.difference ?? [])] : [],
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
