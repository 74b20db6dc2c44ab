import { type Client, createClient, LEASE_HEADER, type Transcription } from "@overrule/client";
import { EVERY_TENANT, type KindSpec, type Nudging, OverruleError } from "@overrule/core";
import type { Embeddings } from "@overrule/models";
import type { AuthOptions } from "./access/authenticate.ts";
import { createCredentials } from "./access/credentials.ts";
import type { Caller, Context } from "./context.ts";
import { errorResponse } from "./http/answer.ts";
import { createApp, type Wiring } from "./http/app.ts";
import { answerInProcess, IN_PROCESS_URL, plainRouteOf } from "./http/in-process.ts";
import { leaseHolder } from "./jobs/lease-holder.ts";
import { type Jobs, openJobs } from "./jobs/queue.ts";
import { registerKind } from "./kinds/register.ts";
import { checkNudging } from "./nudges/channels.ts";
import { replyRoutes } from "./nudges/reply/routes.ts";
import { createRecallCache, recallDataOf } from "./recall/cache.ts";
import type { Search } from "./report/preview-lesson.ts";
import { isDiskFull } from "./store/disk.ts";
import { requireReady, withOutageDetection } from "./store/outage.ts";
import type { Store } from "./store/store.ts";
import { withTelemetry } from "./telemetry.ts";
import { createHistories } from "./traces/histories.ts";
import { createTranscriber } from "./voice/transcriber.ts";

interface RuntimeOptions extends AuthOptions {
  /** Called on every request, so that nothing is opened until the first. */
  store: () => Promise<Store>;
  /** The host's kinds. Each tenant gets them on its first request. */
  kinds?: readonly KindSpec[];
  now?: () => Date;
  search?: Search;
  embeddings?: Embeddings;
  nudges?: Nudging;
  transcription?: Transcription;
}

/** The whole API. `caller` is for code in the same process, which needs no key; a request cannot set it. */
export interface Runtime {
  (request: Request, caller?: Caller): Promise<Response>;
  /** A client in the same process. */
  clientOf(caller: Caller): Client;
}

export function createRuntime({
  store,
  kinds = [],
  now = () => new Date(),
  search,
  embeddings,
  nudges: nudging,
  transcription,
  ...access
}: RuntimeOptions): Runtime {
  if (nudging) checkNudging(nudging);
  const transcriber = transcription && createTranscriber(transcription);
  const histories = createHistories();
  const recallCache = createRecallCache();
  const credentials = createCredentials(store, now, access.keys);
  const tenants = new Map<string, Promise<Jobs>>();

  /** A tenant's first request creates its queue and registers the host's kinds. */
  function prepare({ queue }: Store, tenant: string, contextWith: (jobs: Jobs) => Context) {
    const prepared = openJobs(queue, tenant).then(async (jobs) => {
      if (tenant !== EVERY_TENANT) for (const spec of kinds) await registerKind(contextWith(jobs), spec);
      return jobs;
    });
    tenants.set(tenant, prepared);
    prepared.catch(() => tenants.delete(tenant));
    return prepared;
  }

  async function contextOf(caller: Caller): Promise<Context> {
    const open = await store();
    open.beforePause?.add(beforePause);
    const { db, forRecall, maintain, disk, queue, changes } = open;
    const { tenant } = caller;
    if (tenant === EVERY_TENANT) requireDistillersKey(caller);
    const inTenant = (other: string) => contextOf({ ...caller, tenant: other });
    const contextWith = (jobs: Jobs) => ({
      db,
      forRecall,
      maintain,
      disk,
      queue,
      jobs,
      inTenant,
      changes,
      histories,
      recallCache,
      search,
      embeddings,
      nudging,
      transcriber,
      caller,
      tenant,
      now: now(),
    });
    return contextWith(await (tenants.get(tenant) ?? prepare(open, tenant, contextWith)));
  }

  /**
   * Call it before work that blocks the embedded database for long, since a recall with a stale
   * cache would have to wait.
   */
  async function refreshCaches(ofTenants = [...tenants.keys()].slice(-recallCache.max)) {
    await credentials.renew();
    for (const tenant of ofTenants)
      if (tenant !== EVERY_TENANT) await recallDataOf(await contextOf({ tenant, roles: [], server: true }));
  }
  const beforePause = new WeakRef(refreshCaches);

  async function leaseContext(caller: Caller, lease: string) {
    const context = await contextOf(await leaseHolder(store, caller, lease));
    if (context.changes.isSoleWriter && recallCache.has(context.tenant)) await refreshCaches([context.tenant]);
    return context;
  }

  const wiring: Wiring = {
    access,
    credentials,
    ready: () => requireReady(store),
    async onFailure(error) {
      // Our own `disk_full` error is not a new failure. Recording it would postpone the next test
      // write.
      if (isDiskFull(error) && !OverruleError.is(error)) (await store().catch(() => undefined))?.disk.noteFull();
    },
    contextOf(caller, request) {
      const lease = request?.headers.get(LEASE_HEADER) ?? null;
      return lease === null ? contextOf(caller) : leaseContext(caller, lease);
    },
  };
  const app = createApp(wiring);
  if (nudging) app.route("/", replyRoutes({ store, contextOf, consoleUrl: nudging.consoleUrl }));
  const runtime = (request: Request, caller?: Caller) =>
    withTelemetry(request, () =>
      withOutageDetection(store, Promise.resolve(app.fetch(request, { caller })), errorResponse),
    );

  const fetchAs = (caller: Caller) => (url: string, init: RequestInit) => {
    const route = plainRouteOf(url, init);
    if (!route) return runtime(new Request(url, init), caller);
    return withTelemetry({ method: init.method ?? "GET", url }, () =>
      withOutageDetection(store, answerInProcess(wiring, route, caller, `${init.body ?? ""}`), errorResponse),
    );
  };
  return Object.assign(runtime, {
    clientOf: (caller: Caller) => createClient({ url: IN_PROCESS_URL, fetch: fetchAs(caller) }),
  });
}

/** Any other role in the all-tenants tenant could create an all-tenants key. */
function requireDistillersKey({ session, roles }: Caller) {
  if (session || roles.some((role) => role !== "distiller"))
    throw new OverruleError(403, "other_tenant", `The tenant "${EVERY_TENANT}" is for a distiller's key alone.`);
}
