import { DEFAULT_TENANT, type Role } from "@overrule/core";
import { LRUCache } from "lru-cache";
import type { Caller } from "../context.ts";
import type { Database, Store } from "../store/store.ts";
import { callerOfKey, KEY_PREFIX } from "./keys.ts";
import { hashOf } from "./secrets.ts";
import { callerOfSession } from "./sessions.ts";

/** How long an instance believes what the database said of a secret, and so how long a revocation may take. */
const TRUSTED_MS = 500;
const SECRETS_HELD = 2000;

export interface ConfiguredKey {
  key: string;
  role: Role;
  tenant?: string;
}

type Found = Promise<Caller | undefined>;
export type Credentials = ReturnType<typeof createCredentials>;

/** Says whose a key or a session's token is, with at most two queries a second for each. */
export function createCredentials(store: () => Promise<Store>, now: () => Date, keys: readonly ConfiguredKey[] = []) {
  const configured = new Map<string, Caller>(
    keys.map(({ key, role, tenant = DEFAULT_TENANT }, index) => [
      hashOf(key),
      { tenant, roles: [role], server: true, key: `configured-${index + 1}` },
    ]),
  );

  function remembering(find: (db: Database, hash: string) => Found) {
    const answers = new LRUCache<string, { askedAt: number; changes: number; caller: Found }>({ max: SECRETS_HELD });
    return async (hash: string) => {
      const { db, changes } = await store();
      const held = answers.get(hash);
      const askedAt = performance.now();
      if (held?.changes === changes.count && askedAt - held.askedAt < TRUSTED_MS) return await held.caller;
      const caller = find(db, hash);
      answers.set(hash, { askedAt, changes: changes.count, caller });
      return caller;
    };
  }
  const storedKey = remembering(callerOfKey);
  const session = remembering((db, hash) => callerOfSession(db, hash, now()));

  return {
    ofKey(key: string) {
      const hash = hashOf(key);
      return configured.get(hash) ?? (key.startsWith(KEY_PREFIX) ? storedKey(hash) : undefined);
    },
    ofSession: (token: string) => session(hashOf(token)),
  };
}
