import {
  type AgentOptions,
  createAgentSide,
  createJudge,
  failuresTo,
  type JudgeOptions,
  type Recording,
  record,
  traceOf,
} from "@overrule/agent";
import { DEFAULT_TENANT, type Kind, type Nudging } from "@overrule/core";
import { type Access, type Identify, type Location, locationFrom, logFailure, redact } from "@overrule/runtime";
import { holdStore } from "./hold-store.ts";
import { inProcessClient } from "./in-process.ts";
import { storeAndReport } from "./report.ts";
import { createRuntime } from "./runtime.ts";

export interface OverruleOptions extends Access, AgentOptions {
  kinds: Kind[];
  /** Reads the host's session. Return null where nobody is signed in. */
  identify: Identify;
  /** Defaults to `DATABASE_URL`, else the embedded database in `OVERRULE_DATA_DIR` or `.overrule`. */
  database?: Location;
  /** What answers the kinds' judged facts. Without it they are unknown. */
  judge?: JudgeOptions;
  /** How reviewers are reached. Without it, nothing is ever sent. */
  nudges?: Nudging & Required<Pick<Nudging, "rolesOf">>;
  /** The clock, for tests and simulations. */
  now?: () => Date;
}

/** The person that `identify` finds in a request. A job, which has no request, names them itself. */
type Who =
  | { request: Request; tenant?: never; person?: never; teams?: never }
  | { request?: undefined; tenant?: string; person?: string; teams?: string[] };

export type Overrule = ReturnType<typeof createOverrule>;

/** Overrule inside the host's server. Nothing is opened until the first call. */
export function createOverrule({
  kinds,
  judge: judging,
  database = locationFrom(process.env),
  onError,
  onStopped,
  assumeGated,
  ...access
}: OverruleOptions) {
  if (access.nudges && !access.nudges.rolesOf)
    throw new Error("`nudges` needs `rolesOf`, so that a link stops working once its person is no longer a reviewer.");
  const onFailure = failuresTo(onError, logFailure);
  const judge = createJudge(judging, { kinds, redact, onFailure });
  const { store, close } = holdStore(database, access.nudges);
  const runtime = createRuntime({ ...access, store, kinds: kinds.map((kind) => kind.spec) });

  const client = (tenant = DEFAULT_TENANT) =>
    inProcessClient(runtime, { tenant, roles: ["admin"], server: true, key: "host" });

  /** The server acting for the request's person: it may always recall, and captures only if they may. */
  function connect({ request, tenant = DEFAULT_TENANT, person, teams }: Who) {
    if (!request) return { tenant, audience: { person, teams }, client: async () => client(tenant), onFailure, judge };
    const connection = {
      tenant: undefined as string | undefined,
      onFailure,
      judge,
      async client() {
        const session = await access.identify(request);
        if (!session) return undefined;
        const tenant = session.tenant ?? DEFAULT_TENANT;
        connection.tenant = tenant;
        return inProcessClient(runtime, { tenant, roles: [...session.roles, "agent"], server: true, session });
      },
    };
    return connection;
  }

  return {
    /** The API. Mount it anywhere. */
    handler: (request: Request) => runtime(request),

    /** The API as plain calls, with an admin's rights in one tenant. The host vouches for the basis of what it sends. */
    client,

    /** Stores a proposal, a decision or both, with no browser and no request. The host vouches for its basis. */
    record: <K extends Kind>(kind: K, { tenant, ...recording }: Recording<K> & { tenant?: string }) =>
      record(client(tenant), kind, recording, judge),

    /** What became of a correction: a stored one by its id, or a new one, which is stored first. */
    async report<K extends Kind>(kind: K, given: ({ traceId: string } | Recording<K>) & { tenant?: string }) {
      const admin = client(given.tenant);
      if (!("case" in given)) return admin("GET /v1/report", { kind: kind.name, id: given.traceId });
      return storeAndReport(admin, kind.spec, await traceOf(kind, given, judge), access.now?.() ?? new Date());
    },

    /** Distils all that is waiting in one tenant, in this process and with no model. It can only propose. */
    async distill({ tenant = DEFAULT_TENANT }: { tenant?: string } = {}): Promise<void> {
      const { createService } = await import("@overrule/distiller");
      await createService(inProcessClient(runtime, { tenant, roles: ["distiller"], server: true, key: "host" })).once();
    },

    ...createAgentSide(connect, { onStopped, assumeGated }),

    close,
  };
}

export const toNextHandlers = ({ handler }: Pick<Overrule, "handler">) => ({
  GET: handler,
  POST: handler,
  OPTIONS: handler,
});
