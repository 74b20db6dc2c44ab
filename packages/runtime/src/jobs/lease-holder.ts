import { LEASE_HEADER, leaseIn } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { hasRole } from "../access/roles.ts";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { DISTILL } from "./distill.ts";
import { leasesOf, tenantScopeOf } from "./leases.ts";

/**
 * The caller of a request that carries a lease: a distiller in that job's tenant, for as long as the lease is held.
 * So a key for every tenant never names a tenant, and a distiller whose lease has expired changes nothing.
 */
export async function leaseHolder(store: () => Promise<Store>, caller: Caller, header: string): Promise<Caller> {
  if (!hasRole(caller, ["distiller"])) throw new OverruleError(403, "wrong_role", "Only a distiller holds a lease.");
  const lease = leaseIn(header);
  if (!lease) throw new OverruleError(400, "invalid_lease", `Send the header ${LEASE_HEADER} as ID/ATTEMPT.`);
  const { data } = await leasesOf(await store(), DISTILL, tenantScopeOf(caller)).renew(lease);
  return { tenant: data.tenant, roles: ["distiller"], server: caller.server, key: caller.key };
}
