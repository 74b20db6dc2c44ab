import { z } from "zod";
import { nothing, route } from "../route.ts";

export const jobsApi = {
  "POST /v1/jobs/lease": route(
    "Lease the next distil job, if one is waiting",
    ["distiller"],
    nothing,
    z.object({
      job: z.object({ id: z.uuid(), kind: z.string() }).nullable(),
      /** Some job is leased and not finished. */
      busy: z.boolean(),
    }),
  ),
  "POST /v1/jobs/{id}/finish": route(
    "Finish a leased job. A failed one is tried again",
    ["distiller"],
    z.object({ id: z.uuid(), failed: z.boolean().default(false) }),
    nothing,
  ),
};
