import { type Client, eachTrace } from "@overrule/client";
import { applies, isCorrection, type Lesson } from "@overrule/core";
import { type Example, generalize } from "./generalize.ts";
import { isOneOff } from "./reasons/one-off.ts";

/** Proposes a lesson for each correction that gives a general reason and that no lesson explains yet. */
export async function distill(client: Client, kindName: string) {
  const kind = (await client("GET /v1/kinds", {})).kinds.find(({ spec }) => spec.name === kindName)?.spec;
  if (!kind) return [];
  const { lessons } = await client("GET /v1/lessons", { kind: kindName });
  const live = lessons.filter(({ status }) => status === "proposed" || status === "active");

  const examples: Example[] = [];
  for await (const trace of eachTrace(client, { kind: kindName, only: "decided" })) {
    if (trace.facts && trace.decided) examples.push({ ...trace, facts: trace.facts, decided: trace.decided });
  }

  const proposed: Lesson[] = [];
  for (const correction of examples.filter(isCorrection)) {
    const { facts, decided, reason, oneOff } = correction;
    const explains = (lesson: Lesson) => lesson.action.decision === decided.decision && applies(lesson, facts) === true;
    if (!reason || oneOff || isOneOff(reason) || [...live, ...proposed].some(explains)) continue;
    const draft = generalize(kind, correction, examples);
    if (!draft) continue;
    const { outcome, lesson } = await client("POST /v1/lessons", { kind: kindName, lesson: draft });
    if (outcome === "proposed") proposed.push(lesson);
  }
  return proposed;
}
