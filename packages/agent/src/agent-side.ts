import type { Case, Kind } from "@overrule/core";
import { createModelMiddleware } from "./ai-sdk/middleware.ts";
import type { ModelMiddlewareOptions } from "./ai-sdk/step.ts";
import { type Checking, check } from "./check.ts";
import { createMemory } from "./levels.ts";
import { type Connection, createLink, type Link, recallFor, type StoppedCall } from "./link.ts";
import type { MiddlewareOptions } from "./middleware.ts";
import { hasReplayHeader, liveOrReplay, replaying } from "./replay.ts";
import { type WithCheckOptions, withCheck } from "./with-check.ts";
import { forTheModel, type WithLessonsOptions, withLessons } from "./with-lessons.ts";

export interface AgentOptions {
  /** Nothing is thrown into the agent. What went wrong comes here, with its `cause`, or else goes to the log. */
  onError?(error: Error): void;
  /** Called once for whatever a gate stops. Where no page shows the case, put it in front of a person here. */
  onStopped?(stop: StoppedCall): unknown;
  /**
   * The kinds to treat as gated where a process has not yet been able to ask Overrule. An empty list says that there
   * are no gates, so a cold start waits no longer than any other request.
   */
  assumeGated?: Kind[];
}

/** Where the agent's side sends a failure: to the host's `onError`, or else to `log`. */
export const failuresTo = (onError: AgentOptions["onError"], log: Connection["onFailure"]): Connection["onFailure"] =>
  onError ? (what, cause) => onError(new Error(what, { cause })) : log;

/**
 * What an agent mounts, wherever the runtime is. `Who` says whom a call is for. Calls that are given the same
 * `request` work together: a middleware knows the cases that a wrapped tool found, and a proposal is stored once.
 */
export function createAgentSide<Who extends { request?: object }>(
  connect: (who: Who) => Omit<Connection, "memory" | "onStopped">,
  { onStopped, assumeGated }: AgentOptions,
) {
  const memory = createMemory(assumeGated);
  const links = new WeakMap<object, Link>();

  function linkOf(who: Who) {
    const link = links.get(who.request ?? {}) ?? createLink(Object.assign(connect(who), { memory, onStopped }));
    if (who.request) links.set(who.request, link);
    return hasReplayHeader(who.request) ? replaying(link) : link;
  }

  return {
    /** AG-UI middleware. */
    middleware: (options: MiddlewareOptions & Who) => liveOrReplay(() => linkOf(options), options),

    /** The same for the Vercel AI SDK's `wrapLanguageModel`. */
    modelMiddleware: (options: ModelMiddlewareOptions & Who) => createModelMiddleware(() => linkOf(options), options),

    /** Wraps the tool that finds a case, so that the case's lessons ride on its result. */
    withLessons: <Args extends unknown[], Found extends object | null | undefined>(
      lookUp: (...args: Args) => Found | Promise<Found>,
      options: WithLessonsOptions<Found> & Who,
    ) => withLessons(() => linkOf(options), lookUp, options),

    /** Wraps the handler of a tool that the agent runs itself. A call that a gate stops never reaches it. */
    withCheck: <Args, Rest extends unknown[], Result>(
      handler: (args: Args, ...rest: Rest) => Result | Promise<Result>,
      options: WithCheckOptions<Args> & Who,
    ) => withCheck(() => linkOf(options), handler, options),

    /** A case's lessons, for a prompt of your own. Undefined where Overrule gave no answer in time. */
    async recall(kind: Kind, options: { case: Case; budget?: number } & Who) {
      const note = await recallFor(linkOf(options), kind, options.case, options.budget, true);
      return note && forTheModel(note);
    },

    /** Holds a proposal against the lessons at `verify` and `gate`, and stores it. */
    check: (kind: Kind, options: Checking & Who) => check(linkOf(options), kind, options),
  };
}
