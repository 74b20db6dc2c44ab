import type { Client } from "@overrule/client";
import { MAX_BATCH_SIZE, type TraceInput } from "@overrule/core";

/** Even at six bytes a character and with one more row of the largest size, a batch fits in a request. */
const BATCH_CHARACTERS = 600_000;

export function* batchesOf<Item>(traces: Iterable<Item>) {
  let batch: Item[] = [];
  let characters = 0;
  for (const trace of traces) {
    batch.push(trace);
    characters += JSON.stringify(trace).length;
    if (batch.length < MAX_BATCH_SIZE && characters < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}

/**
 * Stores the traces, and counts the new ones and those of erased people. Batches are sent in
 * sequence, because undated traces are ordered by arrival.
 */
export async function send(client: Client, traces: Iterable<TraceInput>, onProgress: (sent: number) => void) {
  let sent = 0;
  const counts = { created: 0, erased: 0 };
  for (const batch of batchesOf(traces)) {
    const { created, erased = 0 } = await client("POST /v1/traces", { traces: batch });
    counts.created += created;
    counts.erased += erased;
    sent += batch.length;
    onProgress(sent);
  }
  return counts;
}
