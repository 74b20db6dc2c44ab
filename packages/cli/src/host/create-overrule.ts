import {
  type Case,
  createJudge,
  createMiddleware,
  type JudgeOptions,
  type Link,
  type MiddlewareOptions,
  type Recording,
  record,
  withLessons,
} from "@overrule/agent";
import { DEFAULT_TENANT, type Kind } from "@overrule/core";
import { type Access, type Identify, type Location, locationFrom, logFailure, redact } from "@overrule/runtime";
import { holdStore } from "./hold-store.ts";
import { inProcessClient } from "./in-process.ts";
import { report } from "./report.ts";
import { createRuntime } from "./runtime.ts";

export interface OverruleOptions extends Access {
  kinds: Kind[];
  /** Reads the host's session. Return null where nobody is signed in. */
  identify: Identify;
  /** Defaults to `DATABASE_URL`, else the embedded database in `OVERRULE_DATA_DIR` or `.overrule`. */
  database?: Location;
  /** What answers the kinds' judged facts. Without it they are unknown. */
  judge?: JudgeOptions;
  /** The clock, for tests and simulations. */
  now?: () => Date;
}

export type Overrule = ReturnType<typeof createOverrule>;

/** Overrule inside the host's server. Nothing is opened until the first call. */
export function createOverrule({
  kinds,
  judge: judging,
  database = locationFrom(process.env),
  ...access
}: OverruleOptions) {
  const judge = createJudge(judging, { kinds, redact, onFailure: logFailure });
  const { store, close } = holdStore(database);
  const runtime = createRuntime({ ...access, store, kinds: kinds.map((kind) => kind.spec) });
  const links = new WeakMap<Request, Link>();

  /** The server acting for the request's person: it may always recall, and captures only if they may. */
  function linkOf(request: Request) {
    const link = links.get(request) ?? {
      recalled: new Map(),
      onFailure: logFailure,
      judge,
      async client() {
        const session = await access.identify(request);
        if (!session) return undefined;
        const tenant = session.tenant ?? DEFAULT_TENANT;
        return inProcessClient(runtime, { tenant, roles: [...session.roles, "agent"], server: true, session });
      },
    };
    links.set(request, link);
    return link;
  }

  const client = (tenant = DEFAULT_TENANT) =>
    inProcessClient(runtime, { tenant, roles: ["admin"], server: true, key: "host" });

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

    /** AG-UI middleware for one request. */
    middleware: ({ request, ...options }: MiddlewareOptions & { request: Request }) =>
      createMiddleware(linkOf(request), options),

    /** Wraps the tool that finds a case, so that the case's lessons ride on its result. */
    withLessons: <Args extends unknown[], Found extends object | null | undefined>(
      lookUp: (...args: Args) => Found | Promise<Found>,
      options: { request: Request; kind: Kind; case: (found: NonNullable<Found>) => Case | null | undefined },
    ) => withLessons(linkOf(options.request), lookUp, options),

    close,
  };
}

export const toNextHandlers = ({ handler }: Pick<Overrule, "handler">) => ({
  GET: handler,
  POST: handler,
  OPTIONS: handler,
});
