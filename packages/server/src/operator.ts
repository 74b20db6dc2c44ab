import { DEFAULT_TENANT } from "@overrule/core";
import type { Caller } from "@overrule/runtime";

/** A caller with direct database access. */
export const OPERATOR: Caller = {
  tenant: DEFAULT_TENANT,
  roles: ["admin"],
  server: true,
  operator: true,
  key: "operator",
};
