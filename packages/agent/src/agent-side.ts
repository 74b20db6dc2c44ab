import type { MiddlewareFunction } from "@ag-ui/client";
import type { Case, Kind } from "@overrule/core";
import type { LanguageModelMiddleware } from "ai";
import { createModelMiddleware } from "./ai-sdk/middleware.ts";
import type { ModelMiddlewareOptions } from "./ai-sdk/step.ts";
import { type AgentCheck, type Checking, check } from "./check.ts";
import { createMemory } from "./levels.ts";
import { type Connection, createLink, isKeyRefusal, type Link, recallFor, type StoppedCall } from "./link.ts";
import type { MiddlewareOptions } from "./middleware.ts";
import { hasReplayHeader, liveOrReplay, replaying } from "./replay.ts";
import { type Stopped, type WithCheckOptions, withCheck } from "./with-check.ts";
import { type AgentRecall, forTheModel, type WithLessonsOptions, withLessons } from "./with-lessons.ts";

export interface AgentOptions {
  /** Nothing is thrown into the agent. What went wrong comes here, with its `cause`, or else goes to the log. */
  onError?(error: Error): void;
  /** Called once for whatever a gate stops. Where no page shows the case, put it in front of a person here. */
  onStopped?(stop: StoppedCall): unknown;
  /**
   * The kinds that may have gates, which by default is all of them. Their proposals go to a person where no check can
   * be made. An empty list says that there are no gates, so the agent carries on unchecked.
   */
  assumeGated?: Kind[];
}

/** Where the agent's side sends a failure: to the host's `onError`, or else to `log`. */
export const failuresTo =
  (onError: AgentOptions["onError"], log: Connection["onFailure"]): Connection["onFailure"] =>
  (failure, cause) => {
    const what = isKeyRefusal(cause) ? `${failure}: the key was refused` : failure;
    return onError ? onError(new Error(what, { cause })) : log(what, cause);
  };

/**
 * What an agent mounts, wherever the runtime is. `Who` says whom a call is for. Calls that are given the same
 * `request` work together: a middleware knows the cases that a wrapped tool found, and a proposal is stored once.
 */
export interface AgentSide<Who> {
  /** AG-UI middleware, for `agent.use`. It hands over the lessons, checks each proposal, and stores it. */
  middleware(options: MiddlewareOptions & Who): MiddlewareFunction;
  /** The same for the Vercel AI SDK's `wrapLanguageModel`. */
  modelMiddleware(options: ModelMiddlewareOptions & Who): LanguageModelMiddleware;
  /** Wraps the tool that finds a case, so that the case's lessons ride on its result under the key `overrule`. */
  withLessons<Args extends unknown[], Found extends object | null | undefined>(
    lookUp: (...args: Args) => Found | Promise<Found>,
    options: WithLessonsOptions<Found> & Who,
  ): (...args: Args) => Promise<Found | (Found & { overrule: AgentRecall & { caseId: string } })>;
  /** Wraps the handler of a tool that the agent runs itself. A call that a gate stops gets the check's result instead. */
  withCheck<Args, Rest extends unknown[], Result>(
    handler: (args: Args, ...rest: Rest) => Result | Promise<Result>,
    options: WithCheckOptions<Args> & Who,
  ): (args: Args, ...rest: Rest) => Promise<Result | Stopped>;
  /** The lessons for `options.case`, for a prompt of your own. Undefined where Overrule gave no answer in time. */
  recall(kind: Kind, options: { case: Case; budget?: number } & Who): Promise<AgentRecall | undefined>;
  /** Holds a proposal against the lessons at `verify` and `gate`, and stores it. */
  check(kind: Kind, options: Checking & Who): Promise<AgentCheck>;
}

export function createAgentSide<Who extends { request?: object }>(
  connect: (who: Who) => Omit<Connection, "memory" | "onStopped">,
  { onStopped, assumeGated }: AgentOptions,
): AgentSide<Who> {
  const memory = createMemory(assumeGated);
  const links = new WeakMap<object, Link>();

  function linkOf(who: Who) {
    const link = links.get(who.request ?? {}) ?? createLink(Object.assign(connect(who), { memory, onStopped }));
    if (who.request) links.set(who.request, link);
    return hasReplayHeader(who.request) ? replaying(link) : link;
  }

  return {
    middleware: (options) => liveOrReplay(() => linkOf(options), options),
    modelMiddleware: (options) => createModelMiddleware(() => linkOf(options), options),
    withLessons: (lookUp, options) => withLessons(() => linkOf(options), lookUp, options),
    withCheck: (handler, options) => withCheck(() => linkOf(options), handler, options),
    async recall(kind, options) {
      const note = await recallFor(linkOf(options), kind, options.case, options.budget, true);
      return note && forTheModel(note);
    },
    check: async (kind, options) => check(linkOf(options), kind, options),
  };
}
