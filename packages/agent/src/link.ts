import type { Client } from "@overrule/client";
import {
  type Action,
  type Case,
  type CheckResult,
  type Kind,
  MIN_BUDGET,
  type MinimalCase,
  minimizeCase,
  OverruleError,
  onMistyped,
} from "@overrule/core";
import { type RecallNote, recallInTrace } from "@overrule/events";
import type { Judge } from "./judged/judge.ts";
import {
  createKeepAlive,
  freezesUnasked,
  type KeepAlive,
  keptAlive,
  platformWaitUntil,
  type WaitUntil,
} from "./keep-alive.ts";
import type { Levels, Memory } from "./levels.ts";
import { askRecall, notesInPrompt } from "./notes.ts";
import { newlyMissingFacts, reporting } from "./unreadable.ts";

export interface Recalled extends MinimalCase {
  /** Absent where recall failed. */
  note?: RecallNote;
}

/** A call that a gate stopped. */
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
  /** Resolves to undefined if nobody is signed in. */
  client(): Promise<Client | undefined>;
  /** For the default tenant, whoever is signed in. It is only asked for the levels. */
  defaultClient?: Client;
  /** Set once `client` has resolved. */
  tenant?: string;
  /** Whom the run is for, where no session says so. */
  audience?: { person?: string; teams?: string[] };
  /** Whether the host gave a capture key. If so, a `wrong_role` error is reported as a failure. */
  hasCaptureKey?: boolean;
  memory: Memory;
  onFailure(what: string, error: unknown): void;
  onStopped?(stop: StoppedCall): unknown;
  waitUntil?: WaitUntil;
  judge?: Judge;
}

/** A connection plus the state of one host request. */
export interface Link extends Connection {
  /** The cases that the server loaded during the request, by `caseKey`. Their facts are trusted. */
  recalled: Map<string, Recalled>;
  /** The kinds that a middleware watches. It stores their proposals, so nothing else does. */
  watched: Set<string>;
  /** By kind, the recall that a middleware has put in the model's prompt. */
  inPrompt: Map<string, RecallNote | undefined>;
  /** The request comes from `overrule replay`. */
  isReplay?: boolean;
  /** An AG-UI middleware runs the request's agent. */
  isUnderAgUi?: boolean;
  /**
   * The stops and unreadable values already reported to the host, since a middleware and a wrapper
   * may both see the same one.
   */
  told: Set<string>;
  /** The model whose adapters recall may name. */
  baseModel?: string;
  levels?: Promise<Levels | undefined>;
  /** On a serverless platform, for work that may outlast the response. Calls through `client` need not ask. */
  keepAlive?: KeepAlive;
}

export function createLink(connection: Connection): Link {
  const waitUntil = connection.waitUntil ?? platformWaitUntil();
  const keepAlive = waitUntil && createKeepAlive(waitUntil);
  return Object.assign(connection, {
    ...(keepAlive && { keepAlive, client: keptAlive(connection.client.bind(connection), keepAlive) }),
    recalled: new Map(),
    inPrompt: new Map(),
    watched: new Set<string>(),
    told: new Set<string>(),
  });
}

export const caseKey = (kind: string, caseId: string | undefined) => JSON.stringify([kind, caseId]);

export const DEFAULT_TIMEOUT_MS = 2000;

/**
 * How long a run waits for its traces to be stored, since the next request looks them up. Storing goes on after that,
 * so the wait is longer only where the response would freeze it.
 */
export const STORE_TIMEOUT_MS = freezesUnasked() ? 5000 : 1000;

/** Rejects after `ms`, even if `work` ignores the abort signal. */
export async function within<Result>(ms: number, work: (init: { signal: AbortSignal }) => Promise<Result>) {
  // Not `AbortSignal.timeout`, which cannot be cancelled, and so builds and dispatches an error for every call.
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const timeout = new DOMException("The operation was aborted due to timeout", "TimeoutError");
      reject(timeout);
      controller.abort(timeout);
    }, ms);
  });
  try {
    return await Promise.race([work({ signal: controller.signal }), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Waits for `work` as long as a run waits for its traces. Resolves to undefined if it is late or fails. */
export const withStoreTimeout = <Result>(work: Promise<Result>) => within(STORE_TIMEOUT_MS, () => work).catch(() => {});

/** Another service at Overrule's address may answer anything with success, and that must not pass for a result. */
export const notOverrule = () =>
  new OverruleError(502, "unreachable", "The answer is not one that Overrule gives. Check the address and any proxy.");

/** These refusals are about the person, whatever the key. */
const ABOUT_THE_PERSON = ["no_consent", "not_staff"];

export const isKeyRefusal = (error: unknown) =>
  OverruleError.is(error) && [401, 403].includes(error.status) && !ABOUT_THE_PERSON.includes(error.code);

/** Whether nothing was to be stored anyway, since the person has not consented or the host gave no capture key. */
export const isExpectedRefusal = (link: Link, error: unknown) =>
  OverruleError.is(error) && (error.code === "no_consent" || (error.code === "wrong_role" && !link.hasCaptureKey));

/** Reports a failure to store, unless it was expected. */
export const notStored = (link: Link, what: string) => (error: unknown) => {
  if (!isExpectedRefusal(link, error)) link.onFailure(what, error);
};

/**
 * A background job has no request to link its `recall` to its `check`, so they are linked by case.
 */
export const givenKey = ({ tenant, audience }: Link, kind: Kind, caseId: string | undefined) =>
  JSON.stringify([tenant, audience?.person, kind.name, caseId]);

/** Minimizes a case to what may leave the host, and adds its judged facts. */
export async function readCase(link: Link, kind: Kind, given: Case) {
  const known = await reporting(link, (report) => {
    newlyMissingFacts(link.onFailure, kind, given).forEach(report);
    return minimizeCase(kind.spec, given, onMistyped(kind.name, "case", report));
  });
  Object.assign(known.facts, await link.judge?.(kind, given));
  return known;
}

/** A budget may be whatever remains of a prompt. A small one is raised, since a refusal would also lose the gates' text. */
export const usableBudget = (budget: number | undefined) =>
  budget === undefined ? undefined : Math.max(MIN_BUDGET, Math.floor(budget));

/**
 * Recalls a case's lessons. If Overrule is down or slow there are none, and the agent continues.
 * `holdsOut` enables holdouts, and is only for callers whose proposals the server stores: a page is
 * not told of a holdout, so it cannot record one.
 */
export async function recallFor(
  link: Link,
  kind: Kind,
  given: Case,
  budget?: number,
  holdsOut = link.watched.has(kind.name),
  request?: string,
): Promise<RecallNote | undefined> {
  const known: Recalled = await readCase(link, kind, given);
  const { caseId, facts } = known;
  link.recalled.set(caseKey(kind.name, caseId), known);
  const question = {
    ...link.audience,
    kind: kind.name,
    caseId: holdsOut ? caseId : undefined,
    facts,
    budget: usableBudget(budget),
    request,
    names: known.names,
    baseModel: link.baseModel,
  };
  try {
    const recall = await within(DEFAULT_TIMEOUT_MS, (init) => askRecall(link, question, init));
    const alreadyRead = request ? [] : notesInPrompt(link, kind.name);
    known.note = recall && { ...recall, lessons: [...recall.lessons, ...alreadyRead], caseId };
  } catch (error) {
    link.onFailure("Recall failed, so the agent runs without lessons", error);
  }
  if (!link.watched.has(kind.name) && !link.isReplay)
    link.memory.given.set(givenKey(link, kind, caseId), recallInTrace(known.note));
  return known.note;
}
