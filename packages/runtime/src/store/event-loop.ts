import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

let slice: { startedAt: number; nextTurn: Promise<void> } | undefined;

function startSlice() {
  const nextTurn = setImmediate().then(() => {
    slice = undefined;
  });
  return { startedAt: performance.now(), nextTurn };
}

/**
 * Lets the event loop turn once this work has kept it for a few milliseconds. An `await` alone does not: the embedded
 * database answers in microtasks, so a loop of queries would keep every other request waiting.
 */
export async function yieldToEventLoop() {
  if (slice && performance.now() - slice.startedAt > SLICE_MS) await slice.nextTurn;
  slice ??= startSlice();
}
