import type { AgentOptions, AgentSide, JudgeOptions, Recording } from "@overrule/agent";
import type { Client, CorrectionReport, Transcription } from "@overrule/client";
import type { Agent, Identity, Kind, Nudging, Role } from "@overrule/core";
import type { EmbeddingsOption } from "@overrule/models";

// This file imports no types from the runtime, whose declarations would pull its database's and
// logger's types into every host.

export interface OverruleOptions extends AgentOptions {
  /** The results of `defineKind`. Each tenant gets them on its first request. */
  kinds?: Kind[];
  /** The results of `defineAgent`. */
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
  /** What notes are compared with: an AI SDK embedding model, a name as in `OVERRULE_EMBEDDINGS`, or `false` for words. */
  embeddings?: EmbeddingsOption;
  /** Turns a spoken reason or instruction into text: an AI SDK transcription model, or a function. */
  transcription?: Transcription;
  /** How reviewers are reached. Without it, nothing is ever sent. */
  nudges?: Nudging & Required<Pick<Nudging, "rolesOf">>;
  /** The clock, for tests and simulations. */
  now?(): Date;
}

/** Either a request, whose person `identify` finds, or an explicit person for a background job. */
export type Who =
  | { request: Request; tenant?: never; person?: never; teams?: never }
  | { request?: undefined; tenant?: string; person?: string; teams?: string[] };

type InTenant = { tenant?: string };

export interface Overrule extends AgentSide<Who> {
  /** The HTTP API. Mount it under any path. */
  handler(request: Request): Promise<Response>;
  /**
   * The API as function calls, with an admin's rights in one tenant. You are responsible for the
   * legal basis of what you send.
   */
  client(tenant?: string): Client;
  /**
   * Stores a proposal, a decision or both, without a browser or request. You are responsible for
   * its legal basis.
   */
  record<K extends Kind>(kind: K, recording: Recording<K> & InTenant): Promise<{ traceId: string }>;
  /** What became of a correction: a stored one by `{ traceId }`, or a new one as for `record`, which is stored first. */
  report<K extends Kind>(
    kind: K,
    correction: ({ traceId: string } | Recording<K>) & InTenant,
  ): Promise<CorrectionReport>;
  /**
   * Runs the pending distil jobs of `options.tenant`, in this process and without a model. It only
   * proposes lessons.
   */
  distill(options?: InTenant): Promise<void>;
  /** Gives the writes that wait a last attempt, and closes the database. */
  close(): Promise<void>;
}
