import type { Client } from "@overrule/client";
import { OverruleError, type TraceInput } from "@overrule/core";
import type { Entry, Outbox } from "./outbox.ts";

const BATCH = 50;

export const statusOf = (error: unknown) => (OverruleError.is(error) ? error.status : 0);

/** A request that hangs would hold up every later one. */
export const patiently = () => ({ signal: AbortSignal.timeout(30_000) });

interface Listener {
  mayGoOn(): boolean;
  onSent(trace: TraceInput): void;
  onRefused(error: unknown): void;
}

/** Sends what is waiting, and removes what the runtime acknowledges or refuses for good. Throws if any is left. */
export async function drain(client: Client, outbox: Outbox, listener: Listener) {
  let failure: unknown;

  async function send(entries: readonly Entry[]): Promise<void> {
    if (!listener.mayGoOn()) return;
    const traces = entries.map(({ trace }) => trace);
    try {
      const { created, updated, unchanged } = await client("POST /v1/traces", { traces }, patiently());
      if (created + updated + unchanged !== traces.length) throw new Error("That was not the runtime's receipt.");
      traces.forEach(listener.onSent);
    } catch (error) {
      const status = statusOf(error);
      // Anything else is about the session or the network, and no trace is to blame.
      if (![400, 413, 422, 500].includes(status)) throw error;
      if (entries.length > 1) {
        // A batch is stored whole or not at all, so halve it until the trace at fault stands alone.
        await send(entries.slice(0, entries.length >> 1));
        return send(entries.slice(entries.length >> 1));
      }
      if (status === 500) {
        failure = error;
        return;
      }
      listener.onRefused(error);
    }
    await outbox.remove(entries);
  }

  let batch = await outbox.read(BATCH);
  while (batch.length > 0 && listener.mayGoOn()) {
    await send(batch);
    batch = await outbox.read(BATCH, batch.at(-1)?.key);
  }
  if (failure) throw failure;
}
