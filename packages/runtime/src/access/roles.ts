import type { Role } from "@overrule/core";
import type { Caller } from "../context.ts";

/** An admin has every role. */
export const hasRole = (caller: Caller, roles: readonly Role[]) =>
  caller.roles.some((role) => role === "admin" || roles.includes(role));
