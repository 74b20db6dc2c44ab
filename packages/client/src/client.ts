import { OverruleError } from "@overrule/core";
import type { Route, RouteInput, RouteOutput } from "./api/routes.ts";
import { withCompression } from "./compress.ts";
import { withLessonPages } from "./lesson-pages.ts";
import { type Fetch, sendWithRetry } from "./rate-limit.ts";

export interface ClientOptions {
  /** Where the runtime is mounted: "/api/overrule" in a page, a whole URL on a server. */
  url: string;
  /** A server's key. A page has none: the host's session identifies it. */
  key?: string;
  /** In place of the global one. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

/** Calls a route by its name, as in `client("POST /v1/recall", { kind, facts })`. A refusal throws `OverruleError`. */
export type Client = <R extends Route>(
  route: R,
  input: RouteInput<R>,
  init?: Pick<RequestInit, "signal" | "keepalive"> & { headers?: Record<string, string> },
) => Promise<RouteOutput<R>>;

const globalFetch: Fetch = (...args) => fetch(...args);

export function createClient({ url, key, fetch: send = globalFetch }: ClientOptions): Client {
  const withKey = ({ credentials: _, ...init }: RequestInit) => ({
    ...init,
    headers: { ...init.headers, authorization: `Bearer ${key}` },
  });
  const retrying: Fetch = (to, init) => sendWithRetry(send, to, key ? withKey(init) : init);
  return withLessonPages(createClientWithoutRetry(url, withCompression(retrying)));
}

/** A client that is identified by the host's session and throws on a 429, for a page with its own backoff. */
export function createClientWithoutRetry(url: string, send: Fetch): Client {
  return async (route, input, init) => {
    const [method, template = ""] = route.split(" ");
    const rest: Record<string, unknown> = { ...input };
    const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = encodeURIComponent(String(rest[name]));
      delete rest[name];
      return value;
    });
    const given = method === "GET" ? Object.entries(rest).filter(([, value]) => value !== undefined) : [];
    const query = given.length > 0 ? `?${new URLSearchParams(given as [string, string][])}` : "";

    const response = await send(url.replace(/\/$/, "") + path + query, {
      ...init,
      method,
      // Sends cookies cross-origin too, for pages on an origin that the runtime allows.
      credentials: "include",
      headers: { ...init?.headers, "content-type": "application/json" },
      body: method === "GET" ? undefined : JSON.stringify(rest),
    });
    const body = await response.json().catch(() => undefined);
    if (response.ok && body) return body;
    const { status } = response;
    const { code, message, field } = body?.error ?? {};
    if (typeof code === "string") throw new OverruleError(status, code, message, field);
    // The response came from a proxy, firewall or other program. Its status is kept because it is
    // still useful: 413 means send less.
    const answered = `${url} answered ${status}, and not as Overrule does. Check the address and any proxy.`;
    if (status >= 400 && status < 500) throw new OverruleError(status, "unexpected_response", answered);
    throw new OverruleError(status >= 500 ? status : 502, "unreachable", answered);
  };
}
