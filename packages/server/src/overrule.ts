import type { AgentOptions, AgentSide, JudgeOptions, Recording } from "@overrule/agent";
import type { Client, CorrectionReport } from "@overrule/client";
import type { Agent, Identity, Kind, Nudging, Role } from "@overrule/core";

// Nothing here comes from the runtime: its declarations would bring its database's and its logger's into every host.

export interface OverruleOptions extends AgentOptions {
  /** What `defineKind` gave. Each tenant gets them on its first request. */
  kinds?: Kind[];
  /** What `defineAgent` gave. */
  agents?: Agent[];
  /** Reads the host's session. Return null where nobody is signed in. */
  identify(request: Request): Identity | null | undefined | Promise<Identity | null | undefined>;
  /** Defaults to `DATABASE_URL`, else the embedded database in `OVERRULE_DATA_DIR` or `.overrule`. */
  database?: { url: string } | { folder: string };
  /** Keys that come from your configuration, and are not stored. */
  keys?: { key: string; role: Role; tenant?: string }[];
  /** Other origins whose pages may call the API, with their cookies, such as "https://shop.example". */
  origins?: string[];
  /** Requests a second on each instance, for each `key` (5,000) and each `person` (200). `Infinity` lifts a limit. */
  rateLimit?: { key?: number; person?: number };
  /** What answers judged facts: `{ model }` or `{ answer }`, and `timeoutMs` (5,000). Without it they are unknown. */
  judge?: JudgeOptions;
  /** How reviewers are reached. Without it, nothing is ever sent. */
  nudges?: Nudging & Required<Pick<Nudging, "rolesOf">>;
  /** The clock, for tests and simulations. */
  now?(): Date;
}

/** The person that `identify` finds in a request. A job, which has no request, names them itself. */
export type Who =
  | { request: Request; tenant?: never; person?: never; teams?: never }
  | { request?: undefined; tenant?: string; person?: string; teams?: string[] };

type InTenant = { tenant?: string };

export interface Overrule extends AgentSide<Who> {
  /** The HTTP API. Mount it under any path. */
  handler(request: Request): Promise<Response>;
  /** The same as plain calls, with an admin's rights in one tenant. You vouch for the basis of what you send. */
  client(tenant?: string): Client;
  /** Stores a proposal, a decision or both, with no browser and no request. You vouch for its basis. */
  record<K extends Kind>(kind: K, recording: Recording<K> & InTenant): Promise<{ traceId: string }>;
  /** What became of a correction: a stored one by `{ traceId }`, or a new one as for `record`, which is stored first. */
  report<K extends Kind>(
    kind: K,
    correction: ({ traceId: string } | Recording<K>) & InTenant,
  ): Promise<CorrectionReport>;
  /** Distils all that waits in `options.tenant`, in this process and with no model. It can only propose. */
  distill(options?: InTenant): Promise<void>;
  /** Closes the database. */
  close(): Promise<void>;
}
