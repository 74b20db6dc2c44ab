import { listed, OverruleError, type Route, routes } from "@overrule/core";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { hasRole } from "../access/authenticate.ts";
import type { Caller, Context } from "../context.ts";
import { logFailure } from "../log.ts";
import { handlers } from "./handlers.ts";
import { inputOf } from "./input.ts";
import { openApiDocument } from "./openapi.ts";

const LARGEST_BODY_MB = 16;

interface Wiring {
  callerOf(request: Request): Promise<Caller>;
  contextOf(caller: Caller): Promise<Context>;
}

/** The part of a path that is ours, wherever the host has mounted the handler. */
const ownPath = (pathname: string) => pathname.match(/.*(\/v1\/.*|\/healthz)$/)?.[1] ?? pathname;

export function createApp({ callerOf, contextOf }: Wiring) {
  const app = new Hono<{ Bindings: { caller?: Caller } }>({
    getPath: (request) => ownPath(new URL(request.url).pathname),
  });

  app.use(
    bodyLimit({
      maxSize: LARGEST_BODY_MB * 2 ** 20,
      onError: () =>
        refusal(
          new OverruleError(
            413,
            "too_large",
            `The body is over the limit of ${LARGEST_BODY_MB} MB. Send smaller batches.`,
          ),
        ),
    }),
  );
  app.get("/healthz", (c) => c.json({ ok: true }));
  app.get("/v1/openapi.json", (c) => c.json(openApiDocument(new URL(c.req.url).pathname.slice(0, -c.req.path.length))));

  for (const name of Object.keys(routes) as Route[]) {
    const [method = "", path = ""] = name.split(" ");
    const { roles, input } = routes[name];
    const handle = handlers[name] as (context: Context, input: unknown) => Promise<unknown>;
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const caller = c.env.caller ?? (await callerOf(c.req.raw));
      if (!hasRole(caller, roles))
        throw new OverruleError(403, "wrong_role", `${name} needs the role ${listed(roles, "or")}.`);
      const parsed = await inputOf(c.req, input);
      return Response.json(await handle(await contextOf(caller), parsed), { headers: { "cache-control": "no-store" } });
    });
  }

  app.notFound((c) =>
    refusal(
      new OverruleError(
        404,
        "unknown_route",
        `There is no route ${c.req.method} ${c.req.path}. GET /v1/openapi.json lists them.`,
      ),
    ),
  );
  app.onError((error) => {
    if (OverruleError.is(error)) return refusal(error);
    logFailure("A request failed", error);
    return refusal(
      new OverruleError(500, "internal", "Overrule failed on this request. The server's log has the cause."),
    );
  });
  return app;
}

const refusal = ({ status, code, message, field }: OverruleError) =>
  Response.json({ error: { code, message, field } }, { status });
