import { labelOf } from "../condition/describe.ts";
import { judgedFactIn, judgedSourceOf } from "../judged/judged.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Draft } from "../lesson/lesson.ts";
import { factsShared } from "../lesson/lesson.ts";

/** The customer's words must not decide whether a gate holds, nor set an amount. */
export function blockOnJudged(kind: KindSpec, lesson: Draft) {
  const inGate = lesson.level === "gate" ? judgedFactIn(kind, lesson) : undefined;
  const field = inGate ?? judgedSourceOf(kind, factsShared(lesson.action));
  if (!field) return undefined;
  const never = inGate ? "no gate may read it" : "no amount may be a share of it";
  return {
    cause: "judged_fact" as const,
    message: `The fact “${labelOf(field)}” comes from text that the customer wrote, so ${never}.`,
  };
}
