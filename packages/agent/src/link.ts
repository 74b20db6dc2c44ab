import type { Client } from "@overrule/client";
import { type Facts, type Kind, minimize, type RecallNote } from "@overrule/core";

/** One thing to decide. Its facts are read from `facts`, or from the object itself; the rest of it is ignored. */
export interface Case {
  id: string | number;
  /** The host's id for the person that the case is about. */
  subject?: string;
  facts?: object;
}

export interface Recalled {
  note: RecallNote;
  facts: Facts;
  subject?: string;
}

/** How the agent's side reaches the runtime, for one request of the host. */
export interface Link {
  /** Undefined where nobody is signed in. */
  client(): Promise<Client | undefined>;
  onFailure(what: string, error: unknown): void;
  /** The cases recalled for during the request, by `caseKey`: the server's own word on their facts. */
  recalled: Map<string, Recalled>;
}

export const caseKey = (kind: string, caseId: string | undefined) => JSON.stringify([kind, caseId]);

const PATIENCE_MS = 2000;

/** The lessons for a case. With Overrule down or slow there are none, and the agent carries on. */
export async function recallFor(link: Link, kind: Kind, given: Case): Promise<RecallNote | undefined> {
  const facts = minimize(kind.spec.facts, given.facts ?? given);
  const caseId = String(given.id);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const late = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const ask = async () => (await link.client())?.("POST /v1/recall", { kind: kind.name, facts }, { signal });
  try {
    const recall = await Promise.race([ask(), late]);
    if (!recall) return undefined;
    const note = { ...recall, caseId };
    link.recalled.set(caseKey(kind.name, caseId), { note, facts, subject: given.subject });
    return note;
  } catch (error) {
    link.onFailure("Recall failed, so the agent runs without lessons", error);
    return undefined;
  }
}
