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

  /** Remembers by the secret itself, since hashing it would be a twentieth of a recall. */
  function remembering(find: (db: Database, hash: string) => Found) {
    const answers = new LRUCache<string, { isTrusted(): boolean; caller: Found }>({ max: SECRETS_HELD });
    const held = (secret: string) => {
      const answer = answers.get(secret);
      return answer?.isTrusted() ? answer.caller : undefined;
    };
    async function ask(secret: string) {
      const { forRecall, changes } = await store();
      const [until, seen] = [performance.now() + TRUSTED_MS, changes.count];
      const asked = held(secret);
      if (asked) return asked;
      const caller = find(forRecall, hashOf(secret));
      let expiresAt: Date | undefined;
      // Where no other process could revoke it, an agent's key need not wait for the database again.
      const isStillValid = () => Boolean(changes.isComplete && expiresAt && now() < expiresAt);
      const isTrusted = () => changes.count === seen && (performance.now() < until || isStillValid());
      answers.set(secret, { isTrusted, caller });
      expiresAt = (await caller)?.expiresAt;
      return caller;
    }
    const callerOf = (secret: string) => held(secret) ?? ask(secret);
    async function renew() {
      for (const [secret, { caller }] of [...answers])
        if ((await caller.catch(() => {}))?.expiresAt) await callerOf(secret);
    }
    return Object.assign(callerOf, { renew });
  }
  const storedKey = remembering((db, hash) => callerOfKey(db, hash, now()));

  return {
    /** Looks up again the servers' keys that are in use, unless what is known of them is still trusted. */
    renew: storedKey.renew,
    ofKey(key: string) {
      const caller = configured.size > 0 ? configured.get(hashOf(key)) : undefined;
      return caller ?? (key.startsWith(KEY_PREFIX) ? storedKey(key) : undefined);
    },
    ofSession: remembering((db, hash) => callerOfSession(db, hash, now())),
  };
}
