import { createClient } from "@overrule/client";
import { DEFAULT_TENANT } from "@overrule/core";
import type { Caller, Runtime } from "@overrule/runtime";

/** A caller with direct database access. */
export const OPERATOR: Caller = {
  tenant: DEFAULT_TENANT,
  roles: ["admin"],
  server: true,
  operator: true,
  key: "operator",
};

/** A client whose `fetch` is the handler itself. */
export const inProcessClient = (runtime: Runtime, caller: Caller) =>
  createClient({ url: "http://overrule.invalid", fetch: (url, init) => runtime(new Request(url, init), caller) });
