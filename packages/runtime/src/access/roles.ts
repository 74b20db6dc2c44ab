import { type Route, routes } from "@overrule/client";
import { OverruleError, type Role } from "@overrule/core";
import { listed } from "@overrule/language";
import type { Caller } from "../context.ts";

/** An admin has every role. */
export const hasRole = (caller: Caller, roles: readonly Role[]) =>
  caller.roles.some((role) => role === "admin" || roles.includes(role));

export function requireRole(caller: Caller, route: Route) {
  const { roles } = routes[route];
  if (!hasRole(caller, roles))
    throw new OverruleError(403, "wrong_role", `${route} needs the role ${listed(roles, "or")}.`);
}
