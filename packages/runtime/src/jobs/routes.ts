import type { RouteOutput } from "@overrule/client";
import type { Context, Handlers } from "../context.ts";
import { currentKinds, pickKind } from "../kinds/kinds.ts";
import { refresh } from "../lessons/refresh.ts";
import { logFailure } from "../log.ts";
import { sight } from "../preflight/sightings.ts";
import { requireRoom } from "../store/disk.ts";
import { keepStatistics } from "../store/statistics.ts";
import { leaseNext, reachOf, renew, settle } from "./leases.ts";
import { job, ofTenant } from "./table.ts";
import { tickWithinReach } from "./tick-within-reach.ts";

type Leased = NonNullable<RouteOutput<"POST /v1/jobs/lease">["job"]>;

/** The runtime's own part of a job. It comes first, so that the distiller finds a failing lesson suspended, and revises it. */
async function prepare(context: Context, leased: Leased) {
  const keep = () => renew(context, context.caller, leased);
  const renewing = setInterval(() => keep().catch(() => {}), (leased.seconds * 1000) / 3);
  try {
    await keepStatistics(context);
    await refresh(await context.inTenant(leased.tenant), leased.kind);
    return true;
  } catch (error) {
    logFailure("A kind's lessons could not be replayed", error, { job: leased.id });
    await settle(context, await keep(), "error");
    return false;
  } finally {
    clearInterval(renewing);
  }
}

export const jobRoutes: Handlers<"jobs"> = {
  "POST /v1/jobs/lease": async (context) => {
    await requireRoom(context);
    await sight(context, "distiller", reachOf(context.caller));
    await tickWithinReach(context);
    const next = await leaseNext(context);
    return next.job && !(await prepare(context, next.job)) ? { job: null, busy: true } : next;
  },

  "POST /v1/jobs/{id}/renew": async (context, lease) => {
    await renew(context, context.caller, lease);
    return {};
  },

  "POST /v1/jobs/{id}/finish": async (context, { failed, ...lease }) => {
    await settle(context, await renew(context, context.caller, lease), failed ? "error" : "done");
    return {};
  },

  "GET /v1/jobs": async ({ db, caller }) => {
    const rows = await db
      .select()
      .from(job)
      .where(ofTenant(reachOf(caller)))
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
