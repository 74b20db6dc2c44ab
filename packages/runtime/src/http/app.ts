import { type Route, routes } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import { type AuthOptions, authenticate } from "../access/authenticate.ts";
import type { Credentials } from "../access/credentials.ts";
import { checkOrigins } from "../access/cross-site.ts";
import { createRateLimit } from "../access/rate-limit.ts";
import { requireRole } from "../access/roles.ts";
import type { Caller, Context } from "../context.ts";
import { answer, answerTo, errorResponse, refusal } from "./answer.ts";
import { handlerOf } from "./handlers.ts";
import { inputOf } from "./input.ts";
import { openApiDocument } from "./openapi.ts";
import { signInRoutes } from "./sign-in.ts";

export interface Wiring {
  access: AuthOptions;
  credentials: Credentials;
  contextOf(caller: Caller, request?: Request): Promise<Context>;
  ready(): Promise<void>;
  onFailure(error: Error): Promise<void>;
}

/** The request path without the prefix at which the host mounted the handler. */
function ownPath({ url }: Request) {
  const query = url.indexOf("?");
  const path = url.slice(url.indexOf("/", "https://".length), query < 0 ? undefined : query);
  const api = path.lastIndexOf("/v1/");
  return path.slice(api < 0 ? path.lastIndexOf("/") : api);
}

export function createApp({ access, credentials, contextOf, ready, onFailure }: Wiring) {
  const app = new Hono<{ Bindings: { caller?: Caller } }>({ getPath: ownPath });
  const countRequest = createRateLimit(access.rateLimit);

  if (access.origins?.length) {
    checkOrigins(access.origins);
    const allowed = {
      allowMethods: ["GET", "POST"],
      allowHeaders: ["authorization", "content-type", "content-encoding"],
    };
    app.use(
      "/v1/*",
      cors({ ...allowed, origin: access.origins, credentials: true, exposeHeaders: ["retry-after"], maxAge: 600 }),
    );
  }
  app.get("/healthz", () => answer({ ok: true }));
  app.get("/readyz", () => ready().then(() => answer({ ok: true })));
  app.get("/v1/openapi.json", (c) => answer(openApiDocument(new URL(c.req.url).pathname.slice(0, -c.req.path.length))));
  if (access.signIn) app.route("/", signInRoutes({ credentials, count: countRequest, contextOf }));

  for (const name of Object.keys(routes) as Route[]) {
    const [method = "", path = ""] = name.split(" ");
    const hasPathParameters = path.includes("{");
    const { input } = routes[name];
    const handle = handlerOf(name);
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const caller = c.env.caller ?? (await authenticate(credentials, access, c.req.raw));
      if (!c.env.caller) await countRequest(caller, name);
      requireRole(caller, name);
      const parsed = await inputOf(c.req, input, hasPathParameters);
      return answerTo(c.req.raw, await handle(await contextOf(caller, c.req.raw), parsed));
    });
  }

  app.notFound(({ req: { method, path } }) => {
    const isRouted = (other: string) => app.router.match(other, path)[0].some(([[, route]]) => route.method === other);
    const allow = ["GET", "POST"].filter(isRouted).join(", ");
    const message = `There is no route ${method} ${path}. GET /v1/openapi.json lists them.`;
    if (allow) return refusal(new OverruleError(405, "wrong_method", message), { allow });
    return refusal(new OverruleError(404, "unknown_route", message));
  });
  app.onError(async (error, c) => {
    await onFailure(error);
    return errorResponse(error, `${c.req.method} ${routePath(c)}`);
  });
  return app;
}
