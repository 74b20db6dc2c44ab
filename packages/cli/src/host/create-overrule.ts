import {
  type AgentOptions,
  createAgentSide,
  createJudge,
  type JudgeOptions,
  type Recording,
  record,
} from "@overrule/agent";
import { DEFAULT_TENANT, type Kind, type Nudging } from "@overrule/core";
import { type Access, type Identify, type Location, locationFrom, logFailure, redact } from "@overrule/runtime";
import { holdStore } from "./hold-store.ts";
import { inProcessClient } from "./in-process.ts";
import { report } from "./report.ts";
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
  onStopped,
  assumeGated,
  ...access
}: OverruleOptions) {
  if (access.nudges && !access.nudges.rolesOf)
    throw new Error("`nudges` needs `rolesOf`, so that a link stops working once its person is no longer a reviewer.");
  const judge = createJudge(judging, { kinds, redact, onFailure: logFailure });
  const { store, close } = holdStore(database, access.nudges);
  const runtime = createRuntime({ ...access, store, kinds: kinds.map((kind) => kind.spec) });

  const client = (tenant = DEFAULT_TENANT) =>
    inProcessClient(runtime, { tenant, roles: ["admin"], server: true, key: "host" });

  /** The server acting for the request's person: it may always recall, and captures only if they may. */
  function connect({ request, tenant = DEFAULT_TENANT, person, teams }: Who) {
    if (!request)
      return { tenant, audience: { person, teams }, client: async () => client(tenant), onFailure: logFailure, judge };
    const connection = {
      tenant: undefined as string | undefined,
      onFailure: logFailure,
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
    report: <K extends Kind>(kind: K, correction: ({ id: string } | Recording<K>) & { tenant?: string }) =>
      report(client(correction.tenant), kind, correction, judge, access.now?.() ?? new Date()),

    ...createAgentSide(connect, { onStopped, assumeGated }),

    close,
  };
}

export const toNextHandlers = ({ handler }: Pick<Overrule, "handler">) => ({
  GET: handler,
  POST: handler,
  OPTIONS: handler,
});
