import { type Action, DAY_MS } from "@overrule/core";
import type { Why } from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { createDatabase } from "./database.ts";
import { decrypt, type Encrypted, encrypt } from "./encryption.ts";
import { createSerialQueue } from "./serial-queue.ts";

/** A reason that is typed but not yet given. */
export interface TypedReason extends Why {
  /** The card's form that it was typed in, if it was. */
  form?: { action: Action; checkFirst: boolean };
}

type Saved = Encrypted & { key: string; savedAt: number };

export type TypedReasons = ReturnType<typeof createTypedReasons>;

/**
 * One person's typed reasons, kept for a day so that a reload does not lose them. They are encrypted in the outbox's
 * store, under keys that the outbox does not send but does delete when consent is withdrawn. Nothing here rejects:
 * where storage fails, the text is still in its field.
 */
export function createTypedReasons(owner: string, mayKeep: () => boolean) {
  const prefix = `${owner}\n~~`;
  const ignore = () => undefined;
  const transact = createDatabase(ignore, ignore);
  // A case's id may be personal, such as an e-mail address.
  const keyOf = (name: string) => prefix + fingerprint(name);
  const queue = createSerialQueue();

  /** Serialized, because encryption is asynchronous and a deletion could otherwise finish before the last write. */
  const enqueue = <Result>(work: () => Promise<Result>) => queue(work).catch(ignore);
  const remove = (key: string) => transact("delete", (store) => store.delete(key));

  return {
    read: (name: string) =>
      enqueue(async () => {
        const range = IDBKeyRange.bound(prefix, `${prefix}~`, true);
        const all: Saved[] = (await transact("read", (store) => store.getAll(range))) ?? [];
        const expired = all.filter(({ savedAt }) => savedAt < Date.now() - DAY_MS);
        await Promise.all(expired.map(({ key }) => remove(key)));
        const saved = all.find((one) => one.key === keyOf(name) && !expired.includes(one));
        return saved && decrypt<TypedReason>(saved);
      }),

    keep: (name: string, typed: TypedReason) =>
      enqueue(async () => {
        const saved = { key: keyOf(name), savedAt: Date.now(), ...(await encrypt(typed)) };
        await transact("write", (store) => (mayKeep() ? store.put(saved) : undefined));
      }),

    discard: (name: string) => enqueue(() => remove(keyOf(name))),
  };
}
