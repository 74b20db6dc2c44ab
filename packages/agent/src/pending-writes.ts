/** A write that is under way, or waits for its next attempt. */
export interface PendingWrite {
  /** Makes the last attempt now, and resolves when the write has ended. */
  finish(): Promise<unknown>;
  /** Ends the write, and reports it as not stored. */
  giveUp(): void;
}

/** In the order in which they began, so a proposal comes before its answer. */
export type PendingWrites = Set<PendingWrite>;

/** Those of every connection that has no database to close. */
export const processWrites: PendingWrites = new Set();

const FLUSH_TIMEOUT_MS = 5000;

export function giveUp(writes: PendingWrites) {
  for (const write of writes) write.giveUp();
}

/** Gives each write a last attempt. Those that fail, or do not get their turn in time, are reported. */
export async function flush(writes: PendingWrites) {
  async function finishAll() {
    for (const write of writes) await write.finish();
  }
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, FLUSH_TIMEOUT_MS);
  });
  await Promise.race([finishAll(), late]);
  clearTimeout(timer);
  giveUp(writes);
}

const toFlush = new Set<PendingWrites>();

/** A retry's timer does not keep a finished job alive, so without this its writes would be lost with no report. */
export function flushBeforeExit(writes: PendingWrites) {
  if (toFlush.size === 0)
    globalThis.process?.once?.("beforeExit", () => {
      for (const each of toFlush) void flush(each);
      toFlush.clear();
    });
  toFlush.add(writes);
}
