import type { Client } from "@overrule/client";
import { blockOnFact, type KindSpec, type Lesson, minimize } from "@overrule/core";
import { whyKeptIn } from "../skills/export.ts";
import { casePrompt } from "./case-prompt.ts";

const PAGE = 100;

async function* correctionsOf(client: Client, { id, version }: Lesson) {
  const route = "GET /v1/lessons/{id}/versions/{version}/decisions";
  for (let offset = 0, total = 1; offset < total; offset += PAGE) {
    const page = await client(route, { id, version, outcome: "evidence", offset, limit: PAGE });
    yield* page.traces;
    total = page.total;
  }
}

function whyNoPairs(lesson: Lesson) {
  if (lesson.guidance) return "it is about a draft, and no draft is stored whole";
  return whyKeptIn(lesson);
}

/** A line of JSON for each correction behind each of the lessons: the case, and what the person decided. */
export async function* trainingPairs(
  client: Client,
  kinds: readonly KindSpec[],
  lessons: readonly Lesson[],
  tell: (line: string) => void,
) {
  for (const lesson of lessons) {
    const { id, version, steps } = lesson;
    const [kind, why] = [kinds.find(({ name }) => name === lesson.kind), whyNoPairs(lesson)];
    if (why) tell(`Left out ${id}: ${why}.`);
    if (why || !kind) continue;
    // A model forgets nothing, so it is taught only from what a lesson may read.
    const facts = kind.facts.filter((fact) => !blockOnFact(kind, fact));
    const parameters = kind.parameters.filter(({ type }) => type !== "text");
    const actionOf = (action: { decision: string } | null) =>
      action && { decision: action.decision, ...minimize(parameters, action) };
    const system = [kind.policy, "Answer with your action, as JSON."].filter(Boolean).join("\n\n");

    let pairs = 0;
    for await (const trace of correctionsOf(client, lesson)) {
      const answer = { ...(steps.length > 0 && { stepsFirst: steps }), ...actionOf(trace.decided) };
      const messages = [
        { role: "system", content: system },
        { role: "user", content: casePrompt(kind, minimize(facts, trace.facts)) },
        { role: "assistant", content: JSON.stringify(answer) },
      ];
      const metadata = { kind: kind.name, lesson: id, version, trace: trace.id, proposed: actionOf(trace.proposed) };
      yield JSON.stringify({ messages, metadata });
      pairs++;
    }
    if (pairs === 0) tell(`Left out ${id}: no stored correction is behind it.`);
  }
}
