import { NO_CALL } from "../agent/calls.ts";
import type { Condition } from "../condition/condition.ts";
import type { Draft } from "./lesson.ts";

export const PROPOSED_TOOL = "proposed(decision)";

export const isAboutTool = (condition: Condition) => condition.fact === PROPOSED_TOOL && condition.op === "in";

/** The tools whose calls an agent's lesson is about. Undefined where it does not say, and so is about any. */
export function toolsOfLesson({ trigger }: Pick<Draft, "trigger">) {
  const condition = trigger.find(isAboutTool);
  return condition?.op === "in" ? condition.value : undefined;
}

export const mayConcern = (lesson: Pick<Draft, "trigger">, tool: unknown) =>
  typeof tool !== "string" || (toolsOfLesson(lesson)?.includes(tool) ?? true);

export type CallEffect = "edit" | "swap" | "refuse";

export function effectOf(lesson: Pick<Draft, "trigger" | "action">): CallEffect {
  const { decision } = lesson.action;
  if (decision === NO_CALL) return "refuse";
  return decision === null || toolsOfLesson(lesson)?.includes(decision) ? "edit" : "swap";
}

/**
 * Precedence among the lessons that apply to one call: a refusal beats a swap of tool, which beats an edit of the
 * arguments. A gate yields only to a refusal, or to another gate.
 */
export function strongest<Lesson extends Pick<Draft, "trigger" | "action" | "level">>(lessons: Lesson[]) {
  if (lessons.length < 2) return { effective: lessons, advising: lessons };
  const having = (effect: CallEffect) => lessons.filter((lesson) => effectOf(lesson) === effect);
  const [refusals, swaps] = [having("refuse"), having("swap")];
  const isGate = ({ level }: Lesson) => level === "gate";
  const winners = refusals.length > 0 ? refusals : swaps.length > 0 ? swaps : lessons;
  // A gate that lost to an `advise` lesson must still stop a call that follows neither.
  const effective = lessons.filter((lesson) => winners.includes(lesson) || (isGate(lesson) && !winners.some(isGate)));
  return { effective, advising: winners };
}
