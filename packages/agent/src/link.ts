import type { Client } from "@overrule/client";
import {
  type Action,
  type Case,
  type CheckResult,
  type Kind,
  LEAST_BUDGET,
  type MinimalCase,
  minimizeCase,
  OverruleError,
  onMistyped,
} from "@overrule/core";
import { type RecallNote, recallInTrace } from "@overrule/events";
import type { Judge } from "./judged/judge.ts";
import type { Levels, Memory } from "./levels.ts";
import { newlyMissingFacts, reporting } from "./unreadable.ts";

export interface Recalled extends MinimalCase {
  /** Absent where recall failed. */
  note?: RecallNote;
}

/** What a gate kept from being carried out. */
export interface StoppedCall {
  /** The name of the kind, or of the agent. */
  kind: string;
  caseId?: string;
  /** Absent where the call was of another tool, or could not be read. */
  proposed?: Action;
  tool?: string;
  /** For an agent: the call as it was made, and the ids by which `review` finds it. */
  arguments?: Record<string, unknown>;
  threadId?: string;
  callId?: string;
  checked: CheckResult;
}

/** How the agent's side reaches the runtime. */
export interface Connection {
  /** Undefined where nobody is signed in. */
  client(): Promise<Client | undefined>;
  /** Known once `client` has answered. */
  tenant?: string;
  /** Whom the run is for, where no session says so. */
  audience?: { person?: string; teams?: string[] };
  /** The host gave a key for storing traces, so a refusal of that key is a fault. */
  hasCaptureKey?: boolean;
  memory: Memory;
  onFailure(what: string, error: unknown): void;
  onStopped?(stop: StoppedCall): unknown;
  judge?: Judge;
}

/** A connection, with what one request of the host has learned through it. */
export interface Link extends Connection {
  /** The cases loaded during the request, by `caseKey`: the server's own word on their facts. */
  recalled: Map<string, Recalled>;
  /** The kinds that a middleware watches. It stores their proposals, so nothing else does. */
  watched: Set<string>;
  /** By kind, the recall that a middleware has put in the model's prompt. */
  inPrompt: Map<string, RecallNote | undefined>;
  /** The request comes from `overrule replay`. */
  isReplay?: boolean;
  /** The stops and unreadable values that the host has been told of. A middleware and a wrapper may both see one. */
  told: Set<string>;
  levels?: Promise<Levels | undefined>;
}

export const createLink = (connection: Connection): Link =>
  Object.assign(connection, {
    recalled: new Map(),
    inPrompt: new Map(),
    watched: new Set<string>(),
    told: new Set<string>(),
  });

export const caseKey = (kind: string, caseId: string | undefined) => JSON.stringify([kind, caseId]);

export const PATIENCE_MS = 2000;

/** How long a run waits for its halves: the next request looks for them, and a serverless host may freeze. */
export const STORING_MS = 1000;

/** Rejects when the time is up, also where the work takes no notice of the signal. */
export function within<Result>(ms: number, work: (init: { signal: AbortSignal }) => Promise<Result>) {
  const signal = AbortSignal.timeout(ms);
  const late = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  return Promise.race([work({ signal }), late]);
}

export const isKeyRefusal = (error: unknown) =>
  OverruleError.is(error) && (error.status === 401 || error.status === 403);

/** It is no failure where the person has not consented, or the host gave no right to capture. */
export const notStored = (link: Link, what: string) => (error: unknown) => {
  const code = OverruleError.is(error) && error.code;
  if (code !== "no_consent" && (code !== "wrong_role" || link.hasCaptureKey)) link.onFailure(what, error);
};

/** A job has no request to tie its `recall` to its `check`, so the case does. */
export const givenKey = ({ tenant, audience }: Link, kind: Kind, caseId: string | undefined) =>
  JSON.stringify([tenant, audience?.person, kind.name, caseId]);

/** All of a case that may leave the host, with its judged facts. */
export async function readCase(link: Link, kind: Kind, given: Case) {
  const known = await reporting(link, (report) => {
    newlyMissingFacts(link.onFailure, kind, given).forEach(report);
    return minimizeCase(kind.spec, given, onMistyped(kind.name, "case", report));
  });
  Object.assign(known.facts, await link.judge?.(kind, given));
  return known;
}

/**
 * The lessons for a case. With Overrule down or slow there are none, and the agent carries on. `holdsOut` is for a
 * caller whose proposal the server stores: a page cannot store a holdout that it is not told of.
 */
export async function recallFor(
  link: Link,
  kind: Kind,
  given: Case,
  budget?: number,
  holdsOut = link.watched.has(kind.name),
): Promise<RecallNote | undefined> {
  const known: Recalled = await readCase(link, kind, given);
  const { caseId, facts } = known;
  link.recalled.set(caseKey(kind.name, caseId), known);
  const question = {
    ...link.audience,
    kind: kind.name,
    caseId: holdsOut ? caseId : undefined,
    facts,
    // A budget may be what is left of a prompt. Refusing a small one would cost the agent its gates' text too.
    budget: budget === undefined ? undefined : Math.max(LEAST_BUDGET, Math.floor(budget)),
  };
  try {
    const recall = await within(PATIENCE_MS, async (init) =>
      (await link.client())?.("POST /v1/recall", question, init),
    );
    known.note = recall && { ...recall, caseId };
  } catch (error) {
    link.onFailure("Recall failed, so the agent runs without lessons", error);
  }
  if (!link.watched.has(kind.name) && !link.isReplay)
    link.memory.given.set(givenKey(link, kind, caseId), recallInTrace(known.note));
  return known.note;
}
