import type { Client } from "@overrule/client";
import { OverruleError, type TraceInput } from "@overrule/core";
import { BATCH, type Entry, type Outbox } from "./outbox.ts";

/** Browsers allow 64 KiB for all of a page's `keepalive` requests together. Some is left for the host's own. */
const KEEPALIVE_BYTES = 48_000;

/** A network failure has no status and no code. */
export const httpErrorOf = (error: unknown) => (OverruleError.is(error) ? error : { status: 0, code: "" });

/** A request that hangs would hold up every later one. */
export const withTimeout = () => ({ signal: AbortSignal.timeout(30_000) });

/** Sends what is waiting, and removes what the runtime acknowledges or refuses for good. Throws if any is left. */
export async function drain(
  client: Client,
  outbox: Outbox,
  shouldContinue: () => boolean,
  onSent: (trace: TraceInput) => void,
  onRefused: (error: unknown) => void,
) {
  let failure: unknown;

  async function send(entries: readonly Entry[]): Promise<void> {
    if (!shouldContinue()) return;
    const traces = entries.map(({ trace }) => trace);
    try {
      const { created, updated, unchanged, erased = 0 } = await client("POST /v1/traces", { traces }, withTimeout());
      if (created + updated + unchanged + erased !== traces.length)
        throw new Error("The endpoint answered, and not as Overrule does.");
      traces.forEach(onSent);
    } catch (error) {
      const { status, code } = httpErrorOf(error);
      // These errors concern the network, the session or the load, not any one trace.
      if ([0, 401, 409, 429].includes(status) || status > 500 || code === "no_consent") throw error;
      if (entries.length > 1) {
        // A batch is atomic, so bisect it to find the trace at fault.
        await send(entries.slice(0, entries.length >> 1));
        return send(entries.slice(entries.length >> 1));
      }
      // Drop a trace only if it is too large or invalid. A server error or a firewall's rule may be temporary.
      if (status !== 413 && (code === "unexpected_response" || ![400, 422].includes(status))) {
        failure = error;
        return;
      }
      onRefused(error);
    }
    await outbox.remove(entries);
  }

  let batch = await outbox.read(BATCH);
  while (batch.length > 0 && shouldContinue()) {
    await send(batch);
    batch = await outbox.read(BATCH, batch.at(-1)?.key);
  }
  if (failure) throw failure;
}

/**
 * Sends as many of this page's latest traces as fit in a `keepalive` request. The response may never be read, so they
 * stay in the outbox. Sending a trace twice is harmless.
 */
export function sendBeforeUnload(client: Client, { latest }: Outbox) {
  const traces: TraceInput[] = [];
  // The newest first, since IndexedDB is least likely to have those.
  for (const trace of [...latest.values()].reverse()) {
    if (new TextEncoder().encode(JSON.stringify([trace, traces])).length < KEEPALIVE_BYTES) traces.unshift(trace);
  }
  latest.clear();
  if (traces.length > 0) client("POST /v1/traces", { traces }, { keepalive: true }).catch(() => {});
}
