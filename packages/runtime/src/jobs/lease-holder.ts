import { LEASE_HEADER, leaseIn } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { hasRole } from "../access/roles.ts";
import type { Caller } from "../context.ts";
import type { Store } from "../store/store.ts";
import { DISTILL } from "./distill.ts";
import { leasesOf, tenantScopeOf } from "./leases.ts";

/**
 * Resolves a request that carries a lease to a distiller in that job's tenant, while the lease is
 * valid. An all-tenants key therefore never chooses a tenant, and a distiller with an expired lease
 * cannot write.
 */
export async function leaseHolder(store: () => Promise<Store>, caller: Caller, header: string): Promise<Caller> {
  if (!hasRole(caller, ["distiller"])) throw new OverruleError(403, "wrong_role", "Only a distiller holds a lease.");
  const lease = leaseIn(header);
  if (!lease) throw new OverruleError(400, "invalid_lease", `Send the header ${LEASE_HEADER} as ID/ATTEMPT.`);
  const { data } = await leasesOf(await store(), DISTILL, tenantScopeOf(caller)).renew(lease);
  return { tenant: data.tenant, roles: ["distiller"], server: caller.server, key: caller.key };
}
