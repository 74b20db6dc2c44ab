import { type Action, DAY_MS } from "@overrule/core";
import type { Why } from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { decrypt, type Encrypted, encrypt } from "./encryption.ts";
import { createSerialQueue } from "./serial-queue.ts";
import type { Uploader } from "./uploader.ts";

/** A reason that is typed but not yet given. */
export interface TypedReason extends Why {
  /** The card's form that it was typed in, if it was. `values` are its parameters, once one has been edited. */
  form?: { action: Action; checkFirst?: boolean; values?: unknown };
  /** The proposal that the form was opened on. */
  proposed?: Action;
}

type Saved = Encrypted & { key: string; savedAt: number };

const queue = createSerialQueue();

/** Serialized, because encryption is asynchronous and a deletion could otherwise finish before the last write. */
const enqueue = <Result>(work: () => Promise<Result>) => queue(work).catch(() => undefined);

/**
 * One person's typed reason for a case, kept for a day so that a reload does not lose it. It is encrypted in the
 * outbox's store, under a key that the outbox does not send but does delete when consent is withdrawn. Nothing here
 * rejects: where storage fails, the text is still in its field.
 */
export function typedReason({ owner, transact, mayCapture }: Uploader, name: string) {
  const prefix = `${owner}\n~~`;
  // A case's id may be personal, such as an e-mail address.
  const key = prefix + fingerprint(name);

  return {
    read: () =>
      enqueue(async () => {
        const range = IDBKeyRange.bound(prefix, `${prefix}~`, true);
        let found: Saved | undefined;
        for (const saved of ((await transact("read", (store) => store.getAll(range))) ?? []) as Saved[]) {
          if (saved.savedAt < Date.now() - DAY_MS) await transact("delete", (store) => store.delete(saved.key));
          else if (saved.key === key) found = saved;
        }
        return found && decrypt<TypedReason>(found);
      }),

    keep: (typed: TypedReason) =>
      enqueue(async () => {
        const encrypted = await encrypt(typed);
        const savedAt = Date.now();
        await transact("write", (store) => (mayCapture() ? store.put({ key, ...encrypted, savedAt }) : undefined));
      }),

    discard: () => enqueue(() => transact("delete", (store) => store.delete(key))),
  };
}
