import { createAgentSide, createJudge, failuresTo, flush, type PendingWrites, record, traceOf } from "@overrule/agent";
import { DEFAULT_TENANT } from "@overrule/core";
import { redact } from "@overrule/language/redact";
import { locationFrom, logFailure } from "@overrule/runtime";
import { createDistillerThread } from "./distiller/thread.ts";
import type { Overrule, OverruleOptions, Who } from "./overrule.ts";
import { storeAndReport } from "./report.ts";
import { createRuntime } from "./runtime.ts";
import { sharedStore } from "./shared-store.ts";

/** Overrule inside the host's server. Nothing is opened until the first call. */
export function createOverrule({
  kinds = [],
  agents = [],
  judge: judging,
  database = locationFrom(process.env),
  onError,
  onStopped,
  assumeGated,
  waitUntil,
  ...access
}: OverruleOptions): Overrule {
  if (access.nudges && !access.nudges.rolesOf)
    throw new Error("`nudges` needs `rolesOf`, so that a link stops working once its person is no longer a reviewer.");
  // The message leaves the value out, since a URL may hold a password.
  if (typeof database !== "object") throw new Error("`database` must be `{ url }` for Postgres, or `{ folder }`.");
  const twice = agents.find(({ name }, index) =>
    [...kinds, ...agents.slice(0, index)].some((one) => one.name === name),
  );
  if (twice) throw new Error(`The agent "${twice.name}" needs a name that no kind or other agent has.`);
  const onFailure = failuresTo(onError, logFailure);
  const judge = createJudge(judging, { kinds, redact, onFailure });
  const { store, close } = sharedStore(database, access.nudges);
  const runtime = createRuntime({ ...access, store, kinds: [...kinds, ...agents].map(({ spec }) => spec) });
  const loadEmbedder = runtime.embeddings.load;
  const thread = createDistillerThread(loadEmbedder);
  const pendingWrites: PendingWrites = new Set();

  const client = (tenant = DEFAULT_TENANT) => runtime.clientOf({ tenant, roles: ["admin"], server: true, key: "host" });
  const defaultClient = client();

  /**
   * A connection that acts for the request's person. It can always recall, but captures only if
   * that person may.
   */
  function connect({ request, tenant = DEFAULT_TENANT, person, teams }: Who) {
    if (!request) return { tenant, audience: { person, teams }, client: async () => client(tenant), onFailure, judge };
    const connection = {
      tenant: undefined as string | undefined,
      defaultClient,
      onFailure,
      judge,
      async client() {
        const session = await access.identify(request);
        if (!session) return undefined;
        const tenant = session.tenant ?? DEFAULT_TENANT;
        connection.tenant = tenant;
        return runtime.clientOf({ tenant, roles: [...session.roles, "agent"], server: true, session });
      },
    };
    return connection;
  }

  return {
    handler: (request) => runtime(request),
    client,
    record: (kind, { tenant, ...recording }) => record(client(tenant), kind, recording, { judge, onFailure }),
    async report(kind, given) {
      const admin = client(given.tenant);
      if (!("case" in given)) return admin("GET /v1/report", { kind: kind.name, id: given.traceId });
      return storeAndReport(admin, kind.spec, await traceOf(kind, given, judge), access.now?.() ?? new Date());
    },
    async distill({ tenant = DEFAULT_TENANT } = {}) {
      const { createService } = await import("@overrule/distiller");
      const distiller = runtime.clientOf({ tenant, roles: ["distiller"], server: true, key: "host" });
      await thread.session(false, (doJob) => createService(distiller, { doJob, loadEmbedder }).once());
    },
    ...createAgentSide(connect, { waitUntil, onStopped, assumeGated }, pendingWrites),
    async close() {
      await flush(pendingWrites);
      await thread.stop().then(runtime.embeddings.close).then(close);
    },
  };
}

/** The exports of a Next.js catch-all route. */
export const toNextHandlers = ({ handler }: Pick<Overrule, "handler">) => ({
  GET: handler,
  POST: handler,
  OPTIONS: handler,
});
