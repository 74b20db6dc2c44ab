import { LEASE_HEADER, type Route, routes } from "@overrule/client";
import { requireRole } from "../access/roles.ts";
import type { Caller } from "../context.ts";
import { errorResponse } from "./answer.ts";
import type { Wiring } from "./app.ts";
import { bodyOf } from "./body.ts";
import { handlerOf } from "./handlers.ts";
import { validated } from "./input.ts";

export const IN_PROCESS_URL = "http://overrule.invalid";

/** The route of a client's request that has no path parameters, query or lease, so that only its body is left to read. */
export function plainRouteOf(url: string, { method, headers = {} }: RequestInit) {
  const name = `${method} ${url.slice(IN_PROCESS_URL.length)}`;
  return Object.hasOwn(routes, name) && !(LEASE_HEADER in headers) ? (name as Route) : undefined;
}

/**
 * Answers a client in this process as the app would, but without a `Request` or a `Response`, whose streams cost more
 * than a check. Input and output still pass through JSON, so that the limits hold and the two sides share no object.
 */
export async function answerInProcess({ contextOf, onFailure }: Wiring, route: Route, caller: Caller, body: string) {
  try {
    requireRole(caller, route);
    const input = validated(routes[route].input, await bodyOf(body));
    const json = JSON.stringify(await handlerOf(route)(await contextOf(caller), input));
    // The client reads no more of a success than this.
    return { ok: true, status: 200, json: async () => JSON.parse(json) } as Response;
  } catch (error) {
    await onFailure(error as Error);
    return errorResponse(error as Error, route);
  }
}
