import { DEFAULT_TENANT, type Role } from "@overrule/core";
import { LRUCache } from "lru-cache";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { callerOfKey, KEY_PREFIX, serverKeys } from "./keys.ts";
import { hashOf } from "./secrets.ts";
import { callerOfSession } from "./sessions.ts";

/** How long an instance caches the caller of a key or token, and so how long a revocation may take. */
const CACHE_TTL_MS = 500;
const MAX_CACHED_SECRETS = 2000;

export interface ConfiguredKey {
  key: string;
  role: Role;
  tenant?: string;
}

type Found = Promise<Caller | undefined>;
export type Credentials = ReturnType<typeof createCredentials>;

/** Finds the caller that a key or a session's token belongs to, with at most two queries a second for each. */
export function createCredentials(store: () => Promise<Store>, now: () => Date, keys: readonly ConfiguredKey[] = []) {
  const configured = new Map<string, Caller>(
    keys.map(({ key, role, tenant = DEFAULT_TENANT }, index) => [
      key,
      { tenant, roles: [role], server: true, key: `configured-${index + 1}` },
    ]),
  );

  /** Caches by the secret itself, since hashing it would take 5% of a recall. */
  function cached(find: (open: Store, hash: string) => Found) {
    const cache = new LRUCache<string, { isFresh(): boolean; caller: Found }>({ max: MAX_CACHED_SECRETS });
    const fromCache = (secret: string) => {
      const entry = cache.get(secret);
      return entry?.isFresh() ? entry.caller : undefined;
    };
    async function lookUp(secret: string) {
      const open = await store();
      const { changes } = open;
      const [until, seen] = [performance.now() + CACHE_TTL_MS, changes.count];
      const pending = fromCache(secret);
      if (pending) return pending;
      const caller = find(open, hashOf(secret));
      cache.set(secret, { isFresh: () => changes.count === seen && performance.now() < until, caller });
      return caller;
    }
    return (secret: string) => fromCache(secret) ?? lookUp(secret);
  }

  let loaded: { seen: number; store: Store; keys: ReturnType<typeof serverKeys> } | undefined;
  /**
   * When no other process can revoke keys, all server keys are cached in memory, so that
   * authentication never waits for the database.
   */
  function serverKeysOf(open: Store) {
    const { forRecall, changes } = open;
    if (!changes.isSoleWriter) return undefined;
    if (loaded?.store !== open || loaded.seen !== changes.count) {
      loaded = { seen: changes.count, store: open, keys: serverKeys(forRecall, now()) };
      loaded.keys.catch(() => (loaded = undefined));
    }
    return loaded.keys;
  }
  const storedKey = cached(async (open, hash) => {
    const caller = (await serverKeysOf(open))?.get(hash);
    return caller && now() < caller.expiresAt ? caller : callerOfKey(open.forRecall, hash, now());
  });

  return {
    /** Reloads the cached server keys if they have changed. */
    renew: async () => void (await serverKeysOf(await store())),
    ofKey(key: string) {
      return configured.get(key) ?? (key.startsWith(KEY_PREFIX) ? storedKey(key) : undefined);
    },
    ofSession: cached(({ forRecall }, hash) => callerOfSession(forRecall, hash, now())),
  };
}
