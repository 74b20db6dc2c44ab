import type { ParsedInput, Route, RouteOutput } from "@overrule/client";
import type { Identity, Nudging, Role } from "@overrule/core";
import type { Embeddings } from "@overrule/models";
import type { Jobs } from "./jobs/queue.ts";
import type { RecallCache } from "./recall/cache.ts";
import type { Search } from "./report/preview-lesson.ts";
import type { Database, Store } from "./store/store.ts";
import type { Histories } from "./traces/histories.ts";
import type { Transcriber } from "./voice/transcriber.ts";

export interface Caller {
  tenant: string;
  roles: readonly Role[];
  /**
   * False for a browser. Only a server may act for named people, and its half of a trace takes
   * precedence.
   */
  server: boolean;
  /** The signed-in person, where there is one: in their browser, or in the host's server acting for them. */
  session?: Identity;
  /** The key's id, for the audit log. */
  key?: string;
  /** When a server's stored key expires. */
  expiresAt?: Date;
  /** True for a caller with direct database access. Only an operator may act for another tenant. */
  operator?: boolean;
}

/** What a route handler needs. Inside a transaction, `db` is that transaction. */
export interface Context {
  db: Database;
  /** Not for use within a transaction. */
  forRecall: Database;
  maintain: Store["maintain"];
  disk: Store["disk"];
  jobs: Jobs;
  /** The same caller's context in a tenant that the runtime itself has chosen. Not for use within a transaction. */
  inTenant(tenant: string): Promise<Context>;
  queue: Store["queue"];
  changes: Store["changes"];
  histories: Histories;
  recallCache: RecallCache;
  search?: Search;
  /** Without it, notes are found by their words. */
  embeddings?: Embeddings;
  nudging?: Nudging;
  transcriber?: Transcriber;
  caller: Caller;
  /** Added to the details of each audit entry. */
  audited?: Record<string, string>;
  tenant: string;
  now: Date;
}

type Under<Prefix extends string> = Extract<Route, `${string} /v1/${Prefix}${string}`>;

export type Handlers<Prefix extends string, Except extends string = never> = {
  [R in Exclude<Under<Prefix>, Under<Except>>]: (context: Context, input: ParsedInput<R>) => Promise<RouteOutput<R>>;
};
