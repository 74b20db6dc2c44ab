import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareFunction } from "@ag-ui/client";
import type { Client } from "@overrule/client";
import { asObject, REPLAY_HEADER, REPLAY_PROP } from "@overrule/core";
import { takeLessons } from "./lessons-in.ts";
import type { Link } from "./link.ts";

/**
 * The value that marks runs from `overrule replay`. An agent that does not mount Overrule needs no
 * key.
 */
export const replayMark = () => process.env.OVERRULE_REPLAY_KEY || "1";

const hashOf = (text: unknown) => createHash("sha256").update(String(text)).digest();

/**
 * A replay skips the lessons and the server's half of the trace, so a browser must not be able to
 * request one. A wrong key throws instead of being ignored, because a replay that ran as a live
 * request would execute its calls.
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

/**
 * Switches a link to replay mode: it recalls nothing, stores nothing and reports no stops. Gates
 * still apply, and `check` stops every call.
 */
export function enterReplayMode(link: Link): Link {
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
 * Runs a middleware in live or replay mode. A replay brings its own lessons, which are moved to
 * where this agent reads them. `linkOf` returns a link that may be mutated, and `create` builds the
 * middleware for one run.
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
    return create(enterReplayMode(link), replayed.lessons)(replayed.input, next);
  };
}
