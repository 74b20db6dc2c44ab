import type { TraceInput } from "@overrule/core";
import { createDatabase } from "./database.ts";

const MOST_IN_MEMORY = 1000;

export interface Entry {
  /** Sorts by owner, then by age. */
  key: string;
  trace: TraceInput;
}

export type Outbox = ReturnType<typeof createOutbox>;

/** One person's waiting traces. They are in IndexedDB, and in memory only until it has them, or where it fails. */
export function createOutbox(owner: string, onError: (error: unknown) => void) {
  const unsaved = new Map<string, Entry>();
  const prefix = `${owner}\n`;
  const range = (after = prefix) => IDBKeyRange.bound(after, `${prefix}~`, true);
  let clock = 0;
  let complained = false;

  const transact = createDatabase((cause) => {
    if (!complained) onError(new Error("IndexedDB failed, so waiting traces will not outlast this page.", { cause }));
    complained = true;
  });

  async function save(entry: Entry) {
    if (await transact("readwrite", (store) => store.put(entry))) unsaved.delete(entry.key);
  }

  return {
    /** With `persist` false the trace stays in memory, until `persist()` or `empty()`. */
    async add(trace: TraceInput, persist: boolean) {
      clock = Math.max(clock + 1, Date.now());
      // The random part keeps tabs apart. Drawn while the provider renders, it would fail a Next.js prerender.
      const entry = { key: `${prefix}${clock}:${Math.random().toString(36).slice(2)}`, trace };
      unsaved.set(entry.key, entry);
      if (persist) await save(entry);
      if (unsaved.size > MOST_IN_MEMORY && (complained || !persist) && unsaved.delete(entry.key)) {
        onError(new Error(`${MOST_IN_MEMORY} traces are waiting in memory, so this one was not captured.`));
      }
    },

    persist: () => Promise.all([...unsaved.values()].map(save)),

    /** The oldest entries, beyond the key `after`. */
    async read(most: number, after = prefix) {
      const inMemory = [...unsaved.values()].filter(({ key }) => key > after).slice(0, most);
      const saved: Entry[] = (await transact("readonly", (store) => store.getAll(range(after), most))) ?? [];
      const all = new Map([...saved, ...inMemory].map((entry) => [entry.key, entry]));
      return [...all.values()].sort((a, b) => (a.key < b.key ? -1 : 1)).slice(0, most);
    },

    count: async () => ((await transact("readonly", (store) => store.count(range()))) ?? 0) + unsaved.size,

    async remove(entries: readonly Entry[]) {
      for (const { key } of entries) unsaved.delete(key);
      await transact("readwrite", (store) => entries.map(({ key }) => store.delete(key)).at(-1));
    },

    async empty() {
      unsaved.clear();
      await transact("readwrite", (store) => store.delete(range()));
    },
  };
}
