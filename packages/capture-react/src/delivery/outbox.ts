import { Recent, type TraceInput } from "@overrule/core";
import { createDatabase } from "./database.ts";
import { decrypt, type Encrypted, encrypt } from "./encryption.ts";

const MAX_IN_MEMORY = 1000;
export const BATCH = 50;

export interface Entry<Item = TraceInput> {
  /** Sorts by owner, then by age. */
  key: string;
  trace: Item;
}

/** Release 0.1 saved its entries unencrypted. */
type Saved<Item> = Entry<Item> | (Encrypted & { key: string });

export type Outbox = ReturnType<typeof createOutbox<TraceInput>>;

/**
 * One person's unsent traces or reviews, encrypted in IndexedDB. One stays in memory only until it is saved, or if
 * IndexedDB or WebCrypto fails.
 */
export function createOutbox<Item extends object = TraceInput>(
  owner: string,
  onError: (error: unknown) => void,
  onRecovery: () => void,
) {
  const unsaved = new Map<string, Entry<Item>>();
  /** This page's latest unacknowledged traces. A page that is closing has no time to read IndexedDB. */
  const latest = new Recent<string, Item>(BATCH);
  const prefix = `${owner}\n`;
  const range = (after = prefix) => IDBKeyRange.bound(after, `${prefix}~~`, true);
  let clock = 0;
  let hasReported = false;

  function reportOnce(cause: unknown) {
    if (!hasReported) onError(new Error("IndexedDB or WebCrypto failed, so traces wait only in memory.", { cause }));
    hasReported = true;
  }
  const transact = createDatabase(reportOnce, onRecovery);

  async function save({ key, trace }: Entry<Item>) {
    const encrypted = await encrypt(trace).catch(reportOnce);
    // Meanwhile it may have been delivered, or consent withdrawn.
    const put = (store: IDBObjectStore) => (unsaved.has(key) ? store.put({ key, ...encrypted }) : undefined);
    if (encrypted && (await transact("write", put))) unsaved.delete(key);
  }

  async function remove(entries: readonly { key: string }[]) {
    for (const { key } of entries) {
      unsaved.delete(key);
      latest.delete(key);
    }
    await transact("delete", (store) => entries.map(({ key }) => store.delete(key)).at(-1));
  }

  async function restore(saved: Saved<Item>): Promise<Entry<Item> | []> {
    try {
      return "cryptoKey" in saved ? { key: saved.key, trace: await decrypt<Item>(saved) } : saved;
    } catch (cause) {
      onError(new Error("A waiting trace could not be read, so it was not captured.", { cause }));
      await remove([saved]);
      return [];
    }
  }

  return {
    transact,
    latest,
    remove,

    /** With `persist` false the trace stays in memory, until `persist()` or `empty()`. */
    async add(trace: Item, persist: boolean) {
      clock = Math.max(clock + 1, Date.now());
      // The random part keeps tabs apart. Drawn while the provider renders, it would fail a Next.js prerender.
      // Saved keys have the "~", so new ones need it to sort after them.
      const entry = { key: `${prefix}~${clock}:${Math.random().toString(36).slice(2)}`, trace };
      unsaved.set(entry.key, entry);
      latest.set(entry.key, trace);
      if (persist) await save(entry);
      if (unsaved.size > MAX_IN_MEMORY && (hasReported || !persist) && unsaved.delete(entry.key)) {
        onError(new Error(`${MAX_IN_MEMORY} traces are waiting in memory, so this one was not captured.`));
      }
    },

    persist: () => Promise.all([...unsaved.values()].map(save)),

    /** The oldest entries, beyond the key `after`. */
    async read(most: number, after = prefix) {
      const inMemory = [...unsaved.values()].filter(({ key }) => key > after).slice(0, most);
      const saved: Saved<Item>[] = (await transact("read", (store) => store.getAll(range(after), most))) ?? [];
      const restored = (await Promise.all(saved.map(restore))).flat();
      const all = new Map([...restored, ...inMemory].map((entry) => [entry.key, entry]));
      return [...all.values()].sort((a, b) => (a.key < b.key ? -1 : 1)).slice(0, most);
    },

    count: async () => ((await transact("read", (store) => store.count(range()))) ?? 0) + unsaved.size,

    async empty() {
      unsaved.clear();
      latest.clear();
      // This range holds their typed reasons and waiting reviews too.
      await transact("delete", (store) => store.delete(IDBKeyRange.bound(prefix, `${prefix}~~~`)));
    },
  };
}
