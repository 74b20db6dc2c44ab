import type { KindSpec } from "@overrule/core";
import type { Admission } from "./access/authenticate.ts";
import { createCredentials } from "./access/credentials.ts";
import type { Caller, Context } from "./context.ts";
import { createApp } from "./http/app.ts";
import { type Jobs, openJobs } from "./jobs/queue.ts";
import { registerKind } from "./kinds/register.ts";
import { createStandings } from "./recall/standing.ts";
import type { Store } from "./store/store.ts";
import { createHistories } from "./traces/histories.ts";

interface RuntimeOptions extends Admission {
  /** Called on every request, so that nothing is opened until the first. */
  store: () => Promise<Store>;
  /** The host's kinds. Each tenant gets them on its first request. */
  kinds?: readonly KindSpec[];
  now?: () => Date;
}

/** The whole API. `caller` is for code in the same process, which needs no key; a request cannot set it. */
export type Runtime = (request: Request, caller?: Caller) => Promise<Response>;

export function createRuntime({ store, kinds = [], now = () => new Date(), ...access }: RuntimeOptions): Runtime {
  const histories = createHistories();
  const standings = createStandings();
  const tenants = new Map<string, Promise<Jobs>>();

  async function contextOf(caller: Caller): Promise<Context> {
    const { db, queue, changes } = await store();
    const { tenant } = caller;
    const context = { db, queue, changes, histories, standings, caller, tenant, now: now() };
    const prepare = async () => {
      const jobs = await openJobs(queue, tenant);
      for (const spec of kinds) await registerKind({ ...context, jobs }, spec);
      return jobs;
    };
    const prepared = tenants.get(tenant) ?? prepare();
    tenants.set(tenant, prepared);
    try {
      return { ...context, jobs: await prepared };
    } catch (error) {
      tenants.delete(tenant);
      throw error;
    }
  }

  const app = createApp({ access, credentials: createCredentials(store, now, access.keys), contextOf });
  return async (request, caller) => app.fetch(request, { caller });
}
