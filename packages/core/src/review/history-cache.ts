import type { History } from "../history/history.ts";
import { REMOVALS_KEPT_MS } from "../history/removal.ts";
import type { KindSpec } from "../kind/spec.ts";
import { createHistory } from "./create-history.ts";

const MAX_KINDS = 32;

/** One page of what has changed in a kind's traces since a cursor. */
interface Changes<Trace> {
  traces: readonly Trace[];
  removed: readonly number[];
  cursor: number;
  more: boolean;
}

/** A kind's history in memory, and how far it has followed the stored traces. */
export interface CachedHistory {
  history: History;
  cursor: number;
  readAt: number;
}

/** Keeps the histories of the kinds that were used last. The runtime's replay and the distiller each have one. */
export function createHistoryCache() {
  const entries = new Map<string, CachedHistory>();

  /** `key` must change with the kind's version. The history is empty if it is new, or better read again. */
  function get(key: string, spec: KindSpec, now: number): CachedHistory {
    const last = entries.get(key);
    // It is read again if it is mostly deleted rows, or so old that it may have missed a deletion.
    const isUsable = last && !last.history.isMostlyDeleted && now - last.readAt < REMOVALS_KEPT_MS / 2;
    const entry = isUsable ? last : { history: createHistory(spec), cursor: 0, readAt: now };
    // A Map keeps its insertion order, so the first key is the least recently used.
    entries.delete(key);
    entries.set(key, entry);
    for (const oldest of entries.keys()) {
      if (entries.size <= MAX_KINDS) break;
      entries.delete(oldest);
    }
    return entry;
  }
  return { get, clear: () => entries.clear() };
}

/**
 * Applies every change since the history's cursor. `onChange` is given the row of each new or replaced trace. A loss is
 * a trace that was deleted, or that stopped counting, such as by an undo.
 */
export async function catchUp<Trace extends Parameters<History["put"]>[0]>(
  cached: CachedHistory,
  now: number,
  readPage: (cursor: number) => Promise<Changes<Trace>>,
  onChange?: (change: { row?: number; isLoss: boolean }) => void,
) {
  const { history } = cached;
  for (;;) {
    const from = cached.cursor;
    const page = await readPage(from);
    // Another caller has moved the cursor while this one waited.
    if (cached.cursor !== from) continue;
    history.remove(page.removed);
    if (page.removed.length > 0) onChange?.({ isLoss: true });
    for (const trace of page.traces) {
      const didCount = onChange !== undefined && history.rowOf(trace.id) !== undefined;
      const row = history.put(trace);
      onChange?.({ row, isLoss: didCount && row === undefined });
    }
    cached.cursor = page.cursor;
    cached.readAt = now;
    if (!page.more) return history;
  }
}
