import { OverruleError } from "@overrule/core";
import type { Handlers } from "../context.ts";
import { refreshReplays } from "../lessons/refresh.ts";

export const jobRoutes: Handlers<"jobs"> = {
  "POST /v1/jobs/lease": async ({ jobs, now }) => ({ job: await jobs.lease(now) }),

  "POST /v1/jobs/{id}/finish": async (context, { id, failed }) => {
    const kind = await context.jobs.kindOf(id);
    if (kind === undefined) throw new OverruleError(404, "unknown_job", `There is no job ${id}.`, "id");
    if (!failed) await refreshReplays(context, kind);
    await context.jobs.finish(id, failed);
    return {};
  },
};
