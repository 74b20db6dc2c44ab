import type { Client } from "@overrule/client";
import { type Case, type Kind, type MinimalCase, minimizeCase, type RecallNote } from "@overrule/core";
import type { Judge } from "./judged/judge.ts";

export interface Recalled extends MinimalCase {
  /** Absent where recall failed. */
  note?: RecallNote;
}

/** How the agent's side reaches the runtime, for one request of the host. */
export interface Link {
  /** Undefined where nobody is signed in. */
  client(): Promise<Client | undefined>;
  onFailure(what: string, error: unknown): void;
  judge?: Judge;
  /** The cases loaded during the request, by `caseKey`: the server's own word on their facts. */
  recalled: Map<string, Recalled>;
}

export const caseKey = (kind: string, caseId: string | undefined) => JSON.stringify([kind, caseId]);

const PATIENCE_MS = 2000;

/** The lessons for a case. With Overrule down or slow there are none, and the agent carries on. */
export async function recallFor(link: Link, kind: Kind, given: Case): Promise<RecallNote | undefined> {
  const known: Recalled = minimizeCase(kind.spec, given);
  const { caseId, facts } = known;
  Object.assign(facts, await link.judge?.(kind, given));
  link.recalled.set(caseKey(kind.name, caseId), known);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const late = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const ask = async () => (await link.client())?.("POST /v1/recall", { kind: kind.name, facts, caseId }, { signal });
  try {
    const recall = await Promise.race([ask(), late]);
    known.note = recall && { ...recall, caseId };
  } catch (error) {
    link.onFailure("Recall failed, so the agent runs without lessons", error);
  }
  return known.note;
}
