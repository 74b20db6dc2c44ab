import type { Client } from "@overrule/client";
import { type History, MAX_COMPARISONS } from "@overrule/core";
import type { Adviser } from "./adviser.ts";

/** Each note takes nine questions, so a large import is worked through over several jobs. */
const MAX_NOTES_PER_JOB = 5;

/** For the reviewer: has the model answer some of each proposed note's past requests, with the note and without it. */
export async function compareNotes(client: Client, history: History, adviser: Adviser) {
  if (history.instructions.size === 0) return;
  const { kind } = history;
  const { lessons } = await client("GET /v1/lessons", { kind: kind.name, status: "proposed" });
  const waiting = lessons.flatMap(({ id, version, note, evidence = [], comparisons }) => {
    if (!note || comparisons?.length) return [];
    const byRequest = new Map(
      evidence.flatMap((trace) => {
        const { request, text = "" } = history.instructions.get(history.instructionRowOf(trace) ?? -1) ?? {};
        return request ? [[request, { trace, request, wanted: text }] as const] : [];
      }),
    );
    return byRequest.size > 0 ? { id, version, note, past: [...byRequest.values()].slice(0, MAX_COMPARISONS) } : [];
  });
  for (const { id, version, note, past } of waiting.slice(0, MAX_NOTES_PER_JOB)) {
    const comparisons = [];
    for (const { trace, ...asked } of past) {
      const comparison = await adviser.tryNote(kind, note, asked);
      if (!comparison) break;
      comparisons.push({ trace, ...comparison });
    }
    // The model is down or has used up its time, so the other notes wait for the next job.
    if (comparisons.length === 0) return;
    await client("POST /v1/lessons/{id}/versions/{version}/comparisons", { id, version, comparisons });
  }
}
