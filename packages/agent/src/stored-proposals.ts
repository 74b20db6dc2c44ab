import type { Client, RouteInput } from "@overrule/client";
import type { StoredProposal } from "@overrule/core";
import { type Link, STORE_TIMEOUT_MS } from "./link.ts";
import { MAX_DELAY_MS, NotReady, storeWithRetry } from "./store-retry.ts";

export const ANSWER_NOT_STORED = "The person's answer was not stored";

/** Once the runtime answers, every write that waited for it has had two more attempts within this time. */
const SETTLE_MS = 2 * MAX_DELAY_MS;

/** One attempt at pairing a request's answers with their stored proposals. */
export interface Pairing {
  /** Newest first, without those that were made after the request came. */
  find(query: RouteInput<"POST /v1/traces/find">): Promise<{ proposals: StoredProposal[] }>;
  /** Whether `find` said that the newest call with a `proposalId` was about an erased subject, and so is not coming. */
  isErased(id: string): boolean;
  /**
   * Holds an answer whose proposal is not stored. It `isCertain` if the request shows the call that it answers, and is
   * then reported in the end, with `problem` as the cause.
   */
  missing(isCertain: boolean, problem?: string): void;
  /**
   * Whether to hold an answer although a proposal fits it. Models reuse call ids, so that may be an earlier call, and the
   * right one still on its way. `isDoubtful` says that the request has more such calls than are stored.
   */
  holds(isDoubtful: boolean): boolean;
  isRetry: boolean;
}

/**
 * Runs `store`, which reads a request's answers against their stored proposals. A run does not wait for a slow
 * database, so an answer can reach this or another instance before its proposal is stored. While `store` holds one, it is
 * run again in the background. Resolves after the first attempt, and never rejects.
 */
export function storeWhenProposed(link: Link, store: (client: Client, pairing: Pairing) => Promise<void>) {
  const arrivedAt = Date.now();
  let attempts = 0;
  let reachedAt: number | undefined;
  let wasUnreachable = false;
  let isCapturing = false;

  async function attempt(client: Client, isLast: boolean) {
    const isRetry = attempts++ > 0;
    const held: boolean[] = [];
    let cause = "The proposal that it answers was never stored.";
    const erased = new Set<string>();
    await store(client, {
      isRetry,
      isErased: (id) => erased.has(id),
      async find(query) {
        const found = await client("POST /v1/traces/find", query);
        for (const id of found.erased ?? []) erased.add(id);
        reachedAt ??= Date.now();
        // No clock is trusted while the run still waits for this, as nothing later can have been proposed yet.
        const isPrompt = !isRetry && Date.now() - arrivedAt < STORE_TIMEOUT_MS;
        return { proposals: found.proposals.filter(({ step }) => isPrompt || (step?.madeAt ?? 0) < arrivedAt) };
      },
      missing(isCertain, problem = cause) {
        held.push(isCertain);
        cause = problem;
      },
      holds(isDoubtful) {
        const isHeld = (isDoubtful || (wasUnreachable && !isLast)) && Date.now() - (reachedAt ?? 0) < SETTLE_MS;
        if (isHeld) held.push(true);
        return isHeld;
      },
    });
    if (held.length === 0 || link.isReplay || link.hasCaptureKey === false) return;
    // Without consent, no proposal is on its way.
    isCapturing ||= (await client("GET /v1/consent", {})).capturing;
    if (isCapturing) throw new NotReady(cause, held.includes(true));
  }

  return storeWithRetry(link, ANSWER_NOT_STORED, (client, isLast) =>
    attempt(client, isLast).catch((error) => {
      if (!(error instanceof NotReady)) [wasUnreachable, reachedAt] = [true, undefined];
      throw error;
    }),
  );
}
