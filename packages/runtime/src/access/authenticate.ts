import { DEFAULT_TENANT, type Identity, OverruleError, type Role } from "@overrule/core";
import type { Caller } from "../context.ts";
import type { Database } from "../store/store.ts";
import { callerOfKey, hashOfKey } from "./keys.ts";

export type Identify = (request: Request) => Identity | null | undefined | Promise<Identity | null | undefined>;

export interface Access {
  identify?: Identify;
  /** Keys that come from configuration, and are not stored. */
  keys?: { key: string; role: Role; tenant?: string }[];
}

export async function authenticate(db: Database, access: Access, request: Request): Promise<Caller> {
  const bearer = request.headers.get("authorization")?.match(/^Bearer (.+)$/i)?.[1];
  if (bearer) {
    const configured = access.keys?.find(({ key }) => hashOfKey(key) === hashOfKey(bearer));
    if (configured) {
      return { tenant: configured.tenant ?? DEFAULT_TENANT, roles: [configured.role], server: true, key: "configured" };
    }
    const caller = await callerOfKey(db, bearer);
    if (caller) return caller;
  }
  // A bearer token that is no key of ours may be the host's own session token.
  const session = await access.identify?.(request);
  if (!session) {
    const message = bearer
      ? "That key is unknown or revoked."
      : "Sign in, or send a key as `Authorization: Bearer KEY`.";
    throw new OverruleError(401, "unauthenticated", message);
  }
  refuseCrossSite(request);
  return { tenant: session.tenant ?? DEFAULT_TENANT, roles: session.roles, server: false, session };
}

/** Another site can make a browser send its cookies, but not as JSON without a CORS preflight. */
function refuseCrossSite(request: Request) {
  if (request.method !== "GET" && !request.headers.get("content-type")?.startsWith("application/json")) {
    throw new OverruleError(415, "not_json", "Send the body with `Content-Type: application/json`.");
  }
}

export const hasRole = (caller: Caller, roles: readonly Role[]) =>
  caller.roles.some((role) => role === "admin" || roles.includes(role));
