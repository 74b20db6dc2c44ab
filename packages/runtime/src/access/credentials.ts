import { DEFAULT_TENANT, type Role } from "@overrule/core";
import { LRUCache } from "lru-cache";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { callerOfKey, KEY_PREFIX, serverKeys } from "./keys.ts";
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
  function remembering(find: (open: Store, hash: string) => Found) {
    const answers = new LRUCache<string, { isTrusted(): boolean; caller: Found }>({ max: SECRETS_HELD });
    const held = (secret: string) => {
      const answer = answers.get(secret);
      return answer?.isTrusted() ? answer.caller : undefined;
    };
    async function ask(secret: string) {
      const open = await store();
      const { changes } = open;
      const [until, seen] = [performance.now() + TRUSTED_MS, changes.count];
      const asked = held(secret);
      if (asked) return asked;
      const caller = find(open, hashOf(secret));
      answers.set(secret, { isTrusted: () => changes.count === seen && performance.now() < until, caller });
      return caller;
    }
    return (secret: string) => held(secret) ?? ask(secret);
  }

  let loaded: { seen: number; store: Store; keys: ReturnType<typeof serverKeys> } | undefined;
  /** Where no other process can revoke one, all servers' keys are kept in memory, so that none waits for the database. */
  function serverKeysOf(open: Store) {
    const { forRecall, changes } = open;
    if (!changes.isComplete) return undefined;
    if (loaded?.store !== open || loaded.seen !== changes.count) {
      loaded = { seen: changes.count, store: open, keys: serverKeys(forRecall, now()) };
      loaded.keys.catch(() => (loaded = undefined));
    }
    return loaded.keys;
  }
  const storedKey = remembering(async (open, hash) => {
    const caller = (await serverKeysOf(open))?.get(hash);
    return caller && now() < caller.expiresAt ? caller : callerOfKey(open.forRecall, hash, now());
  });

  return {
    /** Brings the servers' keys that are in memory up to date. */
    renew: async () => void (await serverKeysOf(await store())),
    ofKey(key: string) {
      const caller = configured.size > 0 ? configured.get(hashOf(key)) : undefined;
      return caller ?? (key.startsWith(KEY_PREFIX) ? storedKey(key) : undefined);
    },
    ofSession: remembering(({ forRecall }, hash) => callerOfSession(forRecall, hash, now())),
  };
}
