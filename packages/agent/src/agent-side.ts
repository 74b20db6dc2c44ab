import type { AbstractAgent, MiddlewareFunction } from "@ag-ui/client";
import { type Agent, type CallReview, type Case, type Kind, MAX_TEXT_LENGTH } from "@overrule/core";
import { createModelMiddleware } from "./ai-sdk/middleware.ts";
import type { ModelMiddleware } from "./ai-sdk/protocol.ts";
import { beginStep, type ModelMiddlewareOptions } from "./ai-sdk/step.ts";
import { attach, createDropDetector } from "./attach.ts";
import { type Advised, type Advising, advise } from "./calls/advise.ts";
import { type AgentCallOptions, Conversation } from "./calls/conversation.ts";
import { type AgentMiddlewareOptions, createAgentMiddleware } from "./calls/middleware.ts";
import { type AgentModelOptions, beginAgentStep } from "./calls/model-step.ts";
import { type Resuming, review } from "./calls/review.ts";
import { type WrappedTools, type WrapToolsOptions, wrapTools } from "./calls/wrap-tools.ts";
import { type AgentCheck, type Checking, check } from "./check.ts";
import type { StaffChatOptions } from "./instructions/chat-turn.ts";
import { stepWithChatCapture, withChatCapture } from "./instructions/middleware.ts";
import { createLangChainMiddleware, type LangChainMiddleware, type LangChainOptions } from "./langchain/middleware.ts";
import { createMemory } from "./levels.ts";
import { type Connection, createLink, isKeyRefusal, type Link, recallFor, type StoppedCall } from "./link.ts";
import { createMastraProcessor, type MastraOptions, type MastraProcessor } from "./mastra/processor.ts";
import { createMiddleware, type MiddlewareOptions } from "./middleware.ts";
import type { PendingWrites } from "./pending-writes.ts";
import { enterReplayMode, hasReplayHeader, liveOrReplay } from "./replay.ts";
import { type Stopped, type WithCheckOptions, withCheck } from "./with-check.ts";
import { type AgentRecall, forTheModel, type WithLessonsOptions, withLessons } from "./with-lessons.ts";

export interface AgentOptions {
  /**
   * Receives every failure, with its `cause`, since nothing is thrown into the agent. Defaults to
   * logging it.
   */
  onError?(error: Error): void;
  /**
   * Called once for each call that a gate stops. If no page shows the case, use this to send it to
   * a person.
   */
  onStopped?(stop: StoppedCall): unknown;
  /**
   * The kinds and agents that may have gates. Defaults to all of them. If a check cannot be made,
   * their proposals go to a person (fail closed). With an empty list, the agent continues unchecked
   * (fail open).
   */
  assumeGated?: (Kind | Agent)[];
  /**
   * Keeps a serverless function running until its traces are stored, as Cloudflare's `waitUntil` does. By default it is
   * the one that Vercel, Netlify or a Next.js adapter gives the request.
   */
  waitUntil?(work: Promise<unknown>): unknown;
}

/** Builds the failure handler: the host's `onError` if given, or else `log`. */
export const failuresTo =
  (onError: AgentOptions["onError"], log: Connection["onFailure"]): Connection["onFailure"] =>
  (failure, cause) => {
    const what = isKeyRefusal(cause) ? `${failure}: the key was refused` : failure;
    return onError ? onError(new Error(what, { cause })) : log(what, cause);
  };

/**
 * The agent-side API, for an embedded or a remote runtime. `Who` identifies the person that a call
 * is for. Calls with the same `request` share state: a middleware sees the cases that a wrapped
 * tool found, and each proposal is stored once.
 */
export interface AgentSide<Who> {
  /**
   * AG-UI middleware. It gives the agent its lessons, and checks and stores each proposal. Call it
   * yourself or pass it to `agent.use`. For an agent that will be cloned, use `attach`.
   */
  middleware(options: MiddlewareOptions & StaffChatOptions & Who): MiddlewareFunction;
  middleware(options: AgentMiddlewareOptions & StaffChatOptions & Who): MiddlewareFunction;
  /**
   * Returns a clone of an AG-UI agent that has the middleware, and keeps it through every further clone. Use it for
   * CopilotKit's runtime, which clones the agent for each run. The agent that you pass is unchanged.
   */
  attach<A extends AbstractAgent>(agent: A, options: MiddlewareOptions & StaffChatOptions & Who): A;
  attach<A extends AbstractAgent>(agent: A, options: AgentMiddlewareOptions & StaffChatOptions & Who): A;
  /** For LangChain's `createAgent`, beside `wrapTools`. It gives each model call its lessons, and stores rejections. */
  langChainMiddleware(options: LangChainOptions & Who): LangChainMiddleware;
  /** For a Mastra agent's `inputProcessors`, beside `wrapTools`. It gives each model call its lessons, and stores answers. */
  mastraProcessor(options: MastraOptions & Who): MastraProcessor;
  /** Like `middleware`, for `wrapLanguageModel` in the Vercel AI SDK 6 or 7. */
  modelMiddleware(
    options: ModelMiddlewareOptions & StaffChatOptions & Pick<AgentModelOptions, "threadId"> & Who,
  ): ModelMiddleware;
  modelMiddleware(options: AgentModelOptions & StaffChatOptions & Who): ModelMiddleware;
  /**
   * Wraps all the tools that an agent runs itself: an AI SDK or Mastra tool set, a list of CopilotKit's or LangChain's tools, or
   * functions by name. Results supply facts and carry lessons, a gate stops a call before it runs, and calls are stored.
   */
  wrapTools<Tools extends object>(tools: Tools, options: WrapToolsOptions & Who): WrappedTools<Tools>;
  /**
   * Stores what a person did with an agent's call through your own buttons: accepted, rejected, edited or undid it, or
   * made one that the agent never proposed. There is no `traceId` where nothing is stored yet, as without consent or
   * during an outage, after which it is retried. It throws only if the review is invalid or refused.
   */
  review(agent: Agent, review: (CallReview | Resuming) & Who): Promise<{ traceId?: string }>;
  /**
   * The call that the lessons would have in place of the one that an agent is about to make, for an agent that has no
   * model to read them. It stores nothing and enforces nothing. Where Overrule gives no answer, the call stands.
   */
  advise(agent: Agent, options: Advising & Who): Promise<Advised>;
  /**
   * Wraps the tool that finds a case, and adds the case's lessons to its result under the key
   * `overrule`.
   */
  withLessons<Args extends unknown[], Found extends object | null | undefined>(
    lookUp: (...args: Args) => Found | Promise<Found>,
    options: WithLessonsOptions<Found> & Who,
  ): (...args: Args) => Promise<Found | (Found & { overrule: AgentRecall & { caseId: string } })>;
  /** Wraps the handler of a tool that the agent runs itself. A call that a gate stops gets the check's result instead. */
  withCheck<Args, Rest extends unknown[], Result>(
    handler: (args: Args, ...rest: Rest) => Result | Promise<Result>,
    options: WithCheckOptions<Args> & Who,
  ): (args: Args, ...rest: Rest) => Promise<Result | Stopped>;
  /**
   * The lessons for `options.case` and the notes for `options.message`, which is what the person asked, for a prompt of
   * your own. Undefined where Overrule gave no answer in time.
   */
  recall(
    kind: Kind,
    options: { case: Case; message?: string; budget?: number } & Who,
  ): Promise<AgentRecall | undefined>;
  /** Checks a proposal against the lessons at `verify` and `gate`, and stores it. */
  check(kind: Kind, options: Checking & Who): Promise<AgentCheck>;
}

export function createAgentSide<Who extends { request?: object }>(
  connect: (who: Who) => Omit<Connection, "memory" | "onStopped">,
  { waitUntil, onStopped, assumeGated }: AgentOptions,
  pendingWrites?: PendingWrites,
): AgentSide<Who> {
  const memory = createMemory(assumeGated, pendingWrites);
  const links = new WeakMap<object, Link>();
  const conversations = new WeakMap<object, Map<string, Conversation>>();

  function linkOf(who: Who) {
    const link =
      links.get(who.request ?? {}) ?? createLink(Object.assign(connect(who), { memory, waitUntil, onStopped }));
    if (who.request) links.set(who.request, link);
    return hasReplayHeader(who.request) ? enterReplayMode(link) : link;
  }

  /** Without a `request`, nothing is shared and each caller gets a new conversation. */
  function conversationOf(options: AgentCallOptions & Who & { threadId?: string }) {
    const ofRequest = conversations.get(options.request ?? {}) ?? new Map<string, Conversation>();
    if (options.request) conversations.set(options.request, ofRequest);
    const conversation = ofRequest.get(options.agent.name) ?? new Conversation(options);
    ofRequest.set(options.agent.name, conversation);
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    conversation.options = { ...conversation.options, ...Object.fromEntries(given) };
    conversation.threadId = options.threadId ?? conversation.threadId;
    return conversation;
  }

  type EitherOptions = (MiddlewareOptions | AgentMiddlewareOptions) & Who;
  const drops = createDropDetector();
  function middlewareFor(options: EitherOptions): MiddlewareFunction {
    const run = liveOrReplay(
      () => linkOf(options),
      (link, replayed) =>
        withChatCapture(
          link,
          options,
          "agent" in options
            ? createAgentMiddleware(link, conversationOf(options), options)
            : createMiddleware(link, options, replayed),
        ),
    );
    return (input, next) => {
      drops.started(options.request);
      return run(input, next);
    };
  }

  return {
    middleware(options: EitherOptions) {
      drops.expect(options.request, () => linkOf(options));
      return middlewareFor(options);
    },
    attach: <A extends AbstractAgent>(agent: A, options: EitherOptions) => attach(agent, middlewareFor(options)),
    langChainMiddleware(options) {
      if (!options.request) throw new Error("langChainMiddleware needs a `request`, the same one as wrapTools has.");
      return createLangChainMiddleware(() => linkOf(options), conversationOf(options));
    },
    mastraProcessor(options) {
      if (!options.request) throw new Error("mastraProcessor needs a `request`, the same one as wrapTools has.");
      return createMastraProcessor(() => linkOf(options), conversationOf(options));
    },
    modelMiddleware: (
      options: (ModelMiddlewareOptions | AgentModelOptions) & Pick<AgentModelOptions, "threadId"> & Who,
    ) =>
      createModelMiddleware(async (params, model) => {
        const link = linkOf(options);
        if (!("agent" in options))
          return stepWithChatCapture(
            link,
            options,
            params,
            options.threadId,
            await beginStep(link, options, params, model),
          );
        const conversation = conversationOf(options);
        const step = await beginAgentStep(link, conversation, params, model);
        return stepWithChatCapture(link, options, params, conversation.threadId, step);
      }),
    wrapTools: (tools, options) => wrapTools(() => linkOf(options), conversationOf(options), tools, options),
    review: async (agent, given) =>
      review(linkOf(given), conversationOf({ agent, request: given.request } as AgentCallOptions & Who), given),
    advise: async (agent, given) => advise(linkOf(given), conversationOf({ ...given, agent }), given),
    withLessons: (lookUp, options) => withLessons(() => linkOf(options), lookUp, options),
    withCheck: (handler, options) => withCheck(() => linkOf(options), handler, options),
    async recall(kind, options) {
      const note = await recallFor(
        linkOf(options),
        kind,
        options.case,
        options.budget,
        true,
        options.message?.slice(0, MAX_TEXT_LENGTH),
      );
      return note && forTheModel(note);
    },
    check: async (kind, options) => check(linkOf(options), kind, options),
  };
}
