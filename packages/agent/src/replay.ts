import type { MiddlewareFunction } from "@ag-ui/client";
import type { Client } from "@overrule/client";
import { asObject, REPLAY_HEADER, REPLAY_PROP } from "@overrule/core";
import type { Link } from "./link.ts";
import { createMiddleware, type MiddlewareOptions } from "./middleware.ts";
import { LESSONS_IN_CONTEXT, twoThreads } from "./thread.ts";

/** Reads a fetch `Request` or Node's own. */
export function hasReplayHeader(request: object | undefined) {
  const headers = (request as { headers?: Headers & Record<string, unknown> } | undefined)?.headers;
  return Boolean(typeof headers?.get === "function" ? headers.get(REPLAY_HEADER) : headers?.[REPLAY_HEADER]);
}

/**
 * From now on the link recalls nothing, stores nothing and tells the host of no stop. Anyone can call their run a
 * replay, so it gains no rights: gates hold as ever, and `check` stops every call.
 */
export function replaying(link: Link): Link {
  if (link.isReplay) return link;
  const connect = link.client.bind(link);
  async function client() {
    const real = await connect();
    const silenced = (...call: Parameters<Client>) =>
      call[0] === "POST /v1/traces" || call[0] === "POST /v1/recall" ? Promise.resolve() : real?.(...call);
    return real && (silenced as Client);
  }
  return Object.assign(link, { isReplay: true, onStopped: undefined, client });
}

/** A replay brings its own lessons, which go where this agent reads them. `linkOf` gives a link that it may change. */
export function liveOrReplay(linkOf: () => Link, options: MiddlewareOptions): MiddlewareFunction {
  return (input, next) => {
    if (!asObject(input.forwardedProps)?.[REPLAY_PROP]) return createMiddleware(linkOf(), options)(input, next);
    const given = input.context.find(({ description }) => description === LESSONS_IN_CONTEXT);
    const bare = { ...input, context: input.context.filter((entry) => entry !== given) };
    const { forAgent } = twoThreads(bare, given?.value, options.lessonsIn ?? "context");
    return createMiddleware(replaying(linkOf()), options)(forAgent, next);
  };
}
