import { LEASE_HEADER, leaseIn } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { hasRole } from "../access/roles.ts";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { renew } from "./leases.ts";

/**
 * A request that a job makes is a distiller's in that job's tenant, for as long as its lease is held. So a distiller
 * of every tenant never names one, and a distiller that answers late changes nothing.
 */
export async function underLease(store: () => Promise<Store>, caller: Caller, header: string): Promise<Caller> {
  if (!hasRole(caller, ["distiller"])) throw new OverruleError(403, "wrong_role", "Only a distiller holds a lease.");
  const lease = leaseIn(header);
  if (!lease) throw new OverruleError(400, "invalid_lease", `Send the header ${LEASE_HEADER} as ID/ATTEMPT.`);
  const { data } = await renew(await store(), caller, lease);
  return { tenant: data.tenant, roles: ["distiller"], server: caller.server, key: caller.key };
}
