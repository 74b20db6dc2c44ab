import { DEFAULT_TENANT, type Identity, OverruleError } from "@overrule/core";
import { parse } from "hono/utils/cookie";
import type { Caller } from "../context.ts";
import type { ConfiguredKey, Credentials } from "./credentials.ts";
import { refuseCrossSite } from "./cross-site.ts";
import { KEY_PREFIX, KEY_REFUSED } from "./keys.ts";
import type { RateLimit } from "./rate-limit.ts";

export type Identify = (request: Request) => Identity | null | undefined | Promise<Identity | null | undefined>;

export interface Access {
  identify?: Identify;
  /** Keys that come from configuration, and are not stored. */
  keys?: ConfiguredKey[];
  /** Other origins whose pages may call the API, with their cookies, such as "https://shop.example". */
  origins?: string[];
  rateLimit?: RateLimit;
}

/** Whether people may sign in by key, as they do where there is no host to identify them. */
export type AuthOptions = Access & { signIn?: boolean };

export const SESSION_COOKIE = "overrule_session";

export const sessionTokenOf = (request: Request) =>
  parse(request.headers.get("cookie") ?? "", SESSION_COOKIE)[SESSION_COOKIE];

async function signedIn(credentials: Credentials, access: AuthOptions, request: Request): Promise<Caller | undefined> {
  const token = access.signIn && sessionTokenOf(request);
  if (token) return credentials.ofSession(token);
  const session = await access.identify?.(request);
  if (!session) return undefined;
  return { tenant: session.tenant ?? DEFAULT_TENANT, roles: session.roles, server: false, session };
}

export async function authenticate(credentials: Credentials, access: AuthOptions, request: Request): Promise<Caller> {
  const bearer = request.headers.get("authorization")?.match(/^Bearer (.+)$/i)?.[1];
  const holder = bearer && (await credentials.ofKey(bearer));
  if (holder) return holder;
  // A bearer token without our key prefix may be the host's own session token.
  const caller = bearer?.startsWith(KEY_PREFIX) ? undefined : await signedIn(credentials, access, request);
  if (!caller) {
    const message = bearer ? KEY_REFUSED : "Sign in, or send a key as `Authorization: Bearer KEY`.";
    throw new OverruleError(401, "unauthenticated", message);
  }
  refuseCrossSite(request, access.origins);
  return caller;
}
