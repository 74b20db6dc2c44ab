import type { Handlers } from "../context.ts";
import { refresh } from "../lessons/refresh.ts";
import { tick } from "../schedules/tick.ts";
import { sight } from "../preflight/sightings.ts";
import { keepStatistics } from "../store/statistics.ts";

export const jobRoutes: Handlers<"jobs"> = {
  "POST /v1/jobs/lease": async (context) => {
    await tick(context);
    await sight(context, "distiller");
    const job = await context.jobs.lease(context.now);
    if (job) await keepStatistics(context.db);
    // First, so that the distiller finds a failing lesson suspended, and revises it.
    if (job) await refresh(context, job.kind);
    return { job, busy: job !== null || (await context.jobs.isBusy(context.db)) };
  },

  "POST /v1/jobs/{id}/finish": async ({ jobs }, { id, failed }) => {
    await jobs.finish(id, failed);
    return {};
  },
};
