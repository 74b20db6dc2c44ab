import { OverruleError, type Route, type RouteInput, type RouteOutput } from "@overrule/core";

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

const MOST_WAITS = 10;
const LONGEST_WAIT_SECONDS = 60;

/** A 429 did nothing and says when to come back, so the request is sent again then, unless its signal ends the wait. */
async function sendInTurn(send: NonNullable<ClientOptions["fetch"]>, url: string, init: RequestInit) {
  for (let waits = 0; ; waits++) {
    const response = await send(url, init);
    const seconds = response.status === 429 ? Number(response.headers.get("retry-after")) : 0;
    if (!(seconds > 0 && seconds <= LONGEST_WAIT_SECONDS) || waits === MOST_WAITS) return response;
    await response.text();
    init.signal?.throwIfAborted();
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        init.signal?.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, seconds * 1000);
      init.signal?.addEventListener("abort", wake);
    });
    init.signal?.throwIfAborted();
  }
}

export function createClient({ url, key, fetch: send = (...args) => fetch(...args) }: ClientOptions): Client {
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

    const response = await sendInTurn(send, url.replace(/\/$/, "") + path + query, {
      ...init,
      method,
      // A page of another origin, where the runtime allows one, is known by its cookies too.
      ...(!key && { credentials: "include" }),
      headers: { ...init?.headers, "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: method === "GET" ? undefined : JSON.stringify(rest),
    });
    const body = await response.json().catch(() => undefined);
    if (response.ok && body) return body;
    const { code, message, field } = body?.error ?? {};
    if (typeof code === "string") throw new OverruleError(response.status, code, message, field);
    // A proxy, a firewall or another program answered. Its status still tells the caller what to do: 413, send less.
    const { status } = response;
    const answered = `${url} answered ${status}, and not as Overrule does. Check the address and any proxy.`;
    if (status >= 400 && status < 500) throw new OverruleError(status, "unexpected_response", answered);
    throw new OverruleError(status >= 500 ? status : 502, "unreachable", answered);
  };
}
