import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareFunction } from "@ag-ui/client";
import type { Client } from "@overrule/client";
import { asObject, REPLAY_HEADER, REPLAY_PROP } from "@overrule/core";
import { takeLessons } from "./lessons-in.ts";
import type { Link } from "./link.ts";

/** What `overrule replay` marks its runs with. An agent that does not mount Overrule needs no key. */
export const replayMark = () => process.env.OVERRULE_REPLAY_KEY || "1";

const hashOf = (text: unknown) => createHash("sha256").update(String(text)).digest();

/**
 * A replay drops the lessons and the server's half of the trace, so a browser must not be able to ask for one. A wrong
 * mark is refused, not ignored: a replay that ran as a live request would carry its calls out.
 */
function isReplay(mark: unknown) {
  if (!mark) return false;
  const key = process.env.OVERRULE_REPLAY_KEY;
  if (key && timingSafeEqual(hashOf(mark), hashOf(key))) return true;
  throw new Error(
    "This run is marked as a replay, but not with this agent's key. Set OVERRULE_REPLAY_KEY to the same secret here and for `overrule replay`.",
  );
}

/** Reads a fetch `Request` or Node's own. */
export function hasReplayHeader(request: object | undefined) {
  const headers = (request as { headers?: Headers & Record<string, unknown> } | undefined)?.headers;
  return isReplay(typeof headers?.get === "function" ? headers.get(REPLAY_HEADER) : headers?.[REPLAY_HEADER]);
}

/** From now on the link recalls nothing, stores nothing and tells of no stop. Gates hold, and `check` stops every call. */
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

/**
 * A replay brings its own lessons, which go where this agent reads them. `linkOf` gives a link that it may change, and
 * `create` makes the middleware for one run.
 */
export function liveOrReplay(
  linkOf: () => Link,
  create: (link: Link, replayedLessons?: string) => MiddlewareFunction,
): MiddlewareFunction {
  return (input, next) => {
    const isMarked = isReplay(asObject(input.forwardedProps)?.[REPLAY_PROP]);
    const link = linkOf();
    if (!isMarked && !link.isReplay) return create(link)(input, next);
    const replayed = takeLessons(input);
    return create(replaying(link), replayed.lessons)(replayed.input, next);
  };
}
