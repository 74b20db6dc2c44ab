import type { Client } from "@overrule/client";
import { OverruleError, type TraceInput } from "@overrule/core";
import { DEFAULT_TIMEOUT_MS, type Link, notStored, within } from "./link.ts";
import { flushBeforeExit, type PendingWrite } from "./pending-writes.ts";

const FIRST_DELAY_MS = 250;
export const MAX_DELAY_MS = 8000;
const RETRY_FOR_MS = 120_000;
/** Bounds the memory that an outage can take. */
const MAX_PENDING = 1000;

/** Thrown by a write that depends on another, which has not been stored yet. That is no failure while it still may be. */
export class NotReady extends Error {
  /** `isCertain` is false where there may be nothing to wait for, so that giving up loses nothing. */
  constructor(
    message: string,
    readonly isCertain: boolean,
  ) {
    super(message);
  }
}

export const isRefusal = (error: unknown) =>
  OverruleError.is(error) && error.status < 500 && error.status !== 408 && error.status !== 429;

const CUT_SHORT = "Overrule was closed, or the process ended, before the write was confirmed.";

/**
 * Runs an idempotent write, and resolves to the result of its first attempt, or to undefined if that failed or nobody is
 * signed in. Unless the runtime refused it, a failed write is retried in the background with exponential backoff. `what`
 * is the failure to report. Never rejects.
 */
export async function storeWithRetry<Result>(
  link: Link,
  what: string,
  write: (client: Client, isLast: boolean) => Promise<Result>,
  { report = notStored(link, what), isChat = false } = {},
) {
  const { pendingWrites } = link.memory;
  const beganAt = Date.now();
  let client: Client | undefined;
  let hadConsent: boolean | undefined;
  let error: unknown;
  let isLast = false;
  let wake = () => {};
  let onEnd = () => {};
  const ended = new Promise<void>((resolve) => {
    onEnd = resolve;
  });
  const pending: PendingWrite = {
    finish() {
      isLast = true;
      wake();
      return ended;
    },
    giveUp() {
      try {
        if (end() && (!(error instanceof NotReady) || error.isCertain)) report(error ?? new Error(CUT_SHORT));
      } catch {
        // Only the host's `onError` can throw, and that must not keep the other writes from being reported.
      }
    },
  };

  /** Returns false if it had ended already. */
  function end() {
    wake();
    onEnd();
    return pendingWrites.delete(pending);
  }

  /** Consent that is given during an outage does not cover what happened before it. */
  async function wasCapturing(known: Client) {
    const consent = await known("GET /v1/consent", { msAgo: Math.max(0, Date.now() - beganAt) });
    return (isChat ? (consent.chat ?? consent) : consent).capturing;
  }

  async function attempt(isRetry = false) {
    const wasLast = isLast;
    try {
      // The person may have signed out by the time of a retry.
      client ??= await link.client();
      if (client && isRetry) hadConsent ??= await wasCapturing(client);
      const result = client && hadConsent !== false ? await write(client, wasLast) : undefined;
      end();
      return result;
    } catch (thrown) {
      error = thrown;
      if (wasLast || isRefusal(error)) pending.giveUp();
    }
  }

  const backOff = (ms: number) =>
    new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      timer.unref?.();
      wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });

  async function retry() {
    const deadline = Date.now() + RETRY_FOR_MS;
    for (let delay = FIRST_DELAY_MS; pendingWrites.has(pending); delay = Math.min(delay * 2, MAX_DELAY_MS)) {
      if (!isLast) await backOff(delay);
      isLast ||= Date.now() >= deadline;
      if (pendingWrites.has(pending)) await attempt(true);
    }
  }

  pendingWrites.add(pending);
  const result = await attempt();
  if (pendingWrites.size > MAX_PENDING) pending.giveUp();
  if (!pendingWrites.has(pending)) return result;
  flushBeforeExit(pendingWrites);
  const retrying = retry();
  link.keepAlive?.(retrying);
  if (!(error instanceof NotReady)) link.onFailure(`${what}, and will be tried again`, error);
}

/** Stores a kind's proposal for a caller that waits for its trace's id. Resolves to undefined if it is not stored in time. */
export const storeProposal = (link: Link, traces: TraceInput[]) =>
  // The outer limit covers the host's `identify`, which may hang.
  within(2 * DEFAULT_TIMEOUT_MS, () =>
    storeWithRetry(link, "The agent's proposal was not stored", (client) =>
      within(DEFAULT_TIMEOUT_MS, (init) => client("POST /v1/traces", { traces }, init)),
    ),
  ).catch(() => undefined);
