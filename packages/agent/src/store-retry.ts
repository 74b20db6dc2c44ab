import { OverruleError, type TraceInput } from "@overrule/core";
import { DEFAULT_TIMEOUT_MS, type Link, notStored, within } from "./link.ts";
import type { PendingWrites } from "./pending-writes.ts";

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

const isRefusal = (error: unknown) =>
  OverruleError.is(error) && error.status < 500 && error.status !== 408 && error.status !== 429;

/** Resolves to false if the write is given up meanwhile. It does not keep a finished job's process alive. */
function backOff(pending: PendingWrites, ms: number) {
  return new Promise<boolean>((resolve) => {
    const end = (isDue: boolean) => {
      clearTimeout(timer);
      pending.delete(giveUp);
      resolve(isDue);
    };
    const giveUp = () => end(false);
    const timer = setTimeout(end, ms, true);
    timer.unref?.();
    pending.add(giveUp);
  });
}

/**
 * Runs an idempotent write, and resolves to its result, or to undefined if it failed. Unless the runtime refused it, a
 * failed write is retried in the background with exponential backoff. `what` is the failure to report. Never rejects.
 */
export async function storeWithRetry<Result>(
  link: Link,
  what: string,
  write: () => Promise<Result>,
  report: (error: unknown) => void = notStored(link, what),
) {
  const { pendingWrites } = link.memory;

  async function retry(firstError: unknown) {
    let error = firstError;
    const deadline = Date.now() + RETRY_FOR_MS;
    for (let delay = FIRST_DELAY_MS; Date.now() < deadline; delay = Math.min(delay * 2, MAX_DELAY_MS)) {
      if (isRefusal(error) || !(await backOff(pendingWrites, delay))) break;
      try {
        return void (await write());
      } catch (next) {
        error = next;
      }
    }
    if (!(error instanceof NotReady) || error.isCertain) report(error);
  }

  try {
    return await write();
  } catch (error) {
    if (isRefusal(error) || pendingWrites.size >= MAX_PENDING) return void report(error);
    if (!(error instanceof NotReady)) link.onFailure(`${what}, and will be tried again`, error);
    // Only the host's `onError` can throw there, and nobody is left to catch it.
    const retrying = retry(error).catch(() => {});
    link.keepAlive?.(retrying);
  }
}

/** Stores a kind's proposal for a caller that waits for its trace's id. Resolves to undefined if it is not stored in time. */
export const storeProposal = (link: Link, traces: TraceInput[]) =>
  storeWithRetry(link, "The agent's proposal was not stored", () =>
    within(DEFAULT_TIMEOUT_MS, async (init) => (await link.client())?.("POST /v1/traces", { traces }, init)),
  );
