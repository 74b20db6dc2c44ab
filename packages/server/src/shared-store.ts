import type { Nudging } from "@overrule/core";
import { type Location, openStore, type Store } from "@overrule/runtime";
import { openRelay } from "./relay.ts";

// Next.js loads a module once for each bundle and again on every reload, and all of them must share one database.
const STORES = Symbol.for("overrule.stores");
const shared = globalThis as { [STORES]?: Map<string, Promise<Store>> };

function openStores() {
  shared[STORES] ??= new Map();
  return shared[STORES];
}

async function open(location: Location, nudges?: Nudging): Promise<Store> {
  const store = await openStore(location);
  if ("url" in location) return store;
  const closeRelay = await openRelay(location.folder, store, nudges).catch(async (error) => {
    await store.close();
    throw error;
  });
  let closing: Promise<void> | undefined;
  return { ...store, close: () => (closing ??= closeRelay().finally(store.close)) };
}

/**
 * A handle on the process's shared database connection. It is opened on first use, and reopened
 * after a failed attempt.
 */
export function sharedStore(location: Location, nudges?: Nudging) {
  const name = JSON.stringify(location);
  const stores = openStores();
  return {
    store() {
      let opening = stores.get(name);
      if (!opening) {
        opening = open(location, nudges);
        stores.set(name, opening);
        opening.catch(() => stores.delete(name));
      }
      return opening;
    },
    async close() {
      const opening = stores.get(name);
      const store = await opening?.catch(() => undefined);
      const forget = () => stores.get(name) === opening && stores.delete(name);
      // A folder stays locked until its database has closed, which waits for any running
      // maintenance.
      if ("url" in location) forget();
      await store?.close().finally(forget);
    },
  };
}
