import type { Client } from "@overrule/client";
import { OverruleError, type TraceInput } from "@overrule/core";
import { BATCH, type Entry, type Outbox } from "./outbox.ts";

/** Browsers allow 64 KiB for all of a page's `keepalive` requests together. Some is left for the host's own. */
const KEEPALIVE_BYTES = 48_000;

/** A network failure has no status and no code. */
export const httpErrorOf = (error: unknown) => (OverruleError.is(error) ? error : { status: 0, code: "" });

/** A request that hangs would hold up every later one. */
export const withTimeout = () => ({ signal: AbortSignal.timeout(30_000) });

interface Listener {
  shouldContinue(): boolean;
  onSent(trace: TraceInput): void;
  onRefused(error: unknown): void;
}

/** Sends what is waiting, and removes what the runtime acknowledges or refuses for good. Throws if any is left. */
export async function drain(client: Client, outbox: Outbox, listener: Listener) {
  let failure: unknown;

  async function send(entries: readonly Entry[]): Promise<void> {
    if (!listener.shouldContinue()) return;
    const traces = entries.map(({ trace }) => trace);
    try {
      const { created, updated, unchanged, erased = 0 } = await client("POST /v1/traces", { traces }, withTimeout());
      if (created + updated + unchanged + erased !== traces.length)
        throw new Error("That was not the runtime's answer.");
      traces.forEach(listener.onSent);
    } catch (error) {
      const { status, code } = httpErrorOf(error);
      // These are about the network, the session or the load, and no trace is to blame.
      if ([0, 401, 409, 429].includes(status) || status > 500 || code === "no_consent") throw error;
      if (entries.length > 1) {
        // A batch is stored whole or not at all, so halve it until the trace at fault stands alone.
        await send(entries.slice(0, entries.length >> 1));
        return send(entries.slice(entries.length >> 1));
      }
      // Only a trace that is too large or invalid is dropped. A fault or a firewall's rule may be gone tomorrow.
      if (status !== 413 && (code === "unexpected_response" || ![400, 422].includes(status))) {
        failure = error;
        return;
      }
      listener.onRefused(error);
    }
    await outbox.remove(entries);
  }

  let batch = await outbox.read(BATCH);
  while (batch.length > 0 && listener.shouldContinue()) {
    await send(batch);
    batch = await outbox.read(BATCH, batch.at(-1)?.key);
  }
  if (failure) throw failure;
}

/**
 * Sends this page's latest traces in a request that outlives it, as many as fit. Nobody may be left to hear the answer,
 * so they stay in the outbox: the runtime takes a repeat as no change.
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
