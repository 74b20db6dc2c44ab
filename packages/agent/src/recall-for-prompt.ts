import type { Case, Kind } from "@overrule/core";
import { DEFAULT_TIMEOUT_MS, type Link, recallFor, usableBudget, within } from "./link.ts";
import { askRecall, rememberNotes } from "./notes.ts";

/** What a middleware puts in the prompt: the lessons of the run's case, if it has one, and the notes for its request. */
export async function recallForPrompt(link: Link, kind: Kind, found?: Case | null, request?: string, budget?: number) {
  rememberNotes(link, kind.name, undefined);
  const note = found ? await recallFor(link, kind, found, budget, undefined, request) : undefined;
  const question = { ...link.audience, kind: kind.name, request, budget: usableBudget(budget) };
  const recall =
    found || !request
      ? note
      : await within(DEFAULT_TIMEOUT_MS, (init) => askRecall(link, question, init)).catch((error) => {
          link.onFailure("Recall failed, so the agent runs without notes", error);
          return undefined;
        });
  rememberNotes(link, kind.name, recall);
  return { note, text: note?.text ?? (recall?.text || undefined) };
}
