import type { Context, Handlers } from "../context.ts";
import { currentKinds, pickKind } from "../kinds/kinds.ts";
import { refresh } from "../lessons/refresh.ts";
import { logFailure } from "../log.ts";
import { recordLastSeen } from "../preflight/last-seen.ts";
import { tickTenants } from "../schedules/tick-tenants.ts";
import { requireDiskSpace } from "../store/disk.ts";
import { analyzeIfGrown } from "../store/statistics.ts";
import { DISTILL } from "./distill.ts";
import { type Leased, leasesOf, tenantScopeOf } from "./leases.ts";
import { job, jobsOf } from "./table.ts";

const distillLeases = (context: Context) => leasesOf(context, DISTILL, tenantScopeOf(context.caller));

/**
 * Refreshes the kind's lessons before the job is handed out, so that the distiller sees a failing
 * lesson as suspended and revises it.
 */
async function prepare(context: Context, leased: Leased) {
  const leases = distillLeases(context);
  try {
    await leases.renewDuring(leased, async () => {
      await analyzeIfGrown(context);
      await refresh(await context.inTenant(leased.tenant), leased.kind);
    });
    return true;
  } catch (error) {
    logFailure("A kind's lessons could not be replayed", error, { job: leased.id });
    await leases.finish(leased, "error");
    return false;
  }
}

export const jobRoutes: Handlers<"jobs"> = {
  "POST /v1/jobs/lease": async (context) => {
    await requireDiskSpace(context);
    await recordLastSeen(context, "distiller", tenantScopeOf(context.caller));
    await tickTenants(context);
    const next = await distillLeases(context).next();
    return next.job && !(await prepare(context, next.job)) ? { job: null, busy: true } : next;
  },

  "POST /v1/jobs/{id}/renew": async (context, lease) => {
    await distillLeases(context).renew(lease);
    return {};
  },

  "POST /v1/jobs/{id}/finish": async (context, { failed, ...lease }) => {
    await distillLeases(context).finish(lease, failed ? "error" : "done");
    return {};
  },

  "GET /v1/jobs": async ({ db, caller }) => {
    const rows = await db
      .select()
      .from(job)
      .where(jobsOf(DISTILL, tenantScopeOf(caller)))
      .orderBy(job.createdOn);
    return {
      jobs: rows.map(({ id, data, state, retryCount, startedOn, output, createdOn }) => ({
        id,
        ...data,
        status: state === "failed" ? state : state === "active" ? "running" : "waiting",
        attempts: startedOn ? retryCount + 1 : 0,
        cause: output?.cause ?? null,
        createdAt: createdOn.toISOString(),
      })),
    };
  },

  "POST /v1/jobs": async (context, { kind }) => {
    await context.jobs.enqueue(context.db, pickKind(await currentKinds(context), kind).spec.name);
    return {};
  },
};
