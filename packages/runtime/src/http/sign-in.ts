import { nameSchema, OverruleError } from "@overrule/core";
import { Hono } from "hono";
import { serialize } from "hono/utils/cookie";
import { z } from "zod";
import { SESSION_COOKIE, sessionTokenOf } from "../access/authenticate.ts";
import type { Credentials } from "../access/credentials.ts";
import { refuseCrossSite } from "../access/cross-site.ts";
import { KEY_REFUSED } from "../access/keys.ts";
import { reviewerOf } from "../access/reviewer.ts";
import { hasRole } from "../access/roles.ts";
import { endSession, SESSION_SECONDS, startSession } from "../access/sessions.ts";
import type { Caller, Context } from "../context.ts";
import { answer } from "./answer.ts";
import { inputOf } from "./input.ts";

const signInSchema = z.object({ key: z.string().trim().max(1000), name: nameSchema.optional() });

interface Wiring {
  credentials: Credentials;
  count(caller: Caller): Promise<unknown>;
  contextOf(caller: Caller): Promise<Context>;
}

/** Behind a proxy the server sees plain HTTP. The browser's Origin says what the browser sees. */
function cookieFor({ headers, url }: Request, token: string, maxAge: number) {
  const secure = [headers.get("origin"), headers.get("x-forwarded-proto"), url].some((one) => one?.startsWith("https"));
  const cookie = serialize(SESSION_COOKIE, token, { path: "/", httpOnly: true, sameSite: "Strict", secure, maxAge });
  return { "set-cookie": cookie };
}

/**
 * The routes with which the page of `overrule serve` exchanges a key for a session cookie.
 * Same-origin only.
 */
export function signInRoutes({ credentials, count, contextOf }: Wiring) {
  async function signedIn(request: Request) {
    refuseCrossSite(request);
    const token = sessionTokenOf(request);
    const caller = token && (await credentials.ofSession(token));
    return caller ? { token, caller } : undefined;
  }

  return new Hono()
    .get("/session", async (c) => {
      const who = (await signedIn(c.req.raw))?.caller.session;
      return answer({ session: who ? { name: who.name ?? who.person, tenant: who.tenant } : null });
    })

    .post("/sign-in", async (c) => {
      refuseCrossSite(c.req.raw);
      const { key, name } = await inputOf(c.req, signInSchema);
      const caller = await credentials.ofKey(key);
      if (!caller?.key) throw new OverruleError(401, "unauthenticated", KEY_REFUSED, "key");
      await count(caller);
      if (!hasRole(caller, ["reviewer"])) {
        const message = `That key has the role ${caller.roles[0]}. The console needs a reviewer's or an admin's.`;
        throw new OverruleError(403, "wrong_role", message, "key");
      }
      const context = await contextOf(caller);
      const person = await reviewerOf(context, name);
      if (!person) throw new OverruleError(422, "no_person", "This key stands for nobody. Give your name.", "name");
      return answer({}, 200, cookieFor(c.req.raw, await startSession(context, caller.key, person), SESSION_SECONDS));
    })

    .post("/sign-out", async (c) => {
      const session = await signedIn(c.req.raw);
      if (session) await endSession(await contextOf(session.caller), session.token);
      return answer({}, 200, cookieFor(c.req.raw, "", 0));
    });
}
