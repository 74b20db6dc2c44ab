import { nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

/** A job's id and attempt number. Requests with an earlier attempt are refused. */
const lease = z.object({ id: z.uuid(), attempt: z.int().min(1).max(1000) });
export type Lease = z.infer<typeof lease>;

/**
 * Sent with each request that a job makes, as `ID/ATTEMPT`. The request is accepted only while that
 * lease is valid.
 */
export const LEASE_HEADER = "overrule-lease";

export function leaseIn(header: string) {
  const [id, attempt] = header.split("/");
  return lease.safeParse({ id, attempt: Number(attempt) }).data;
}

export const jobsApi = {
  "POST /v1/jobs/lease": route(
    `Lease the next distil job, if one is waiting. Send \`${LEASE_HEADER}: ID/ATTEMPT\` with the requests that it makes`,
    ["distiller"],
    nothing,
    z.object({
      /** The lease runs out `seconds` after it was last renewed. */
      job: lease.extend({ tenant: z.string(), kind: z.string(), seconds: z.number() }).nullable(),
      /** Some job is leased and not finished. */
      busy: z.boolean(),
    }),
  ),
  "POST /v1/jobs/{id}/renew": route("Keep a lease from running out", ["distiller"], lease, nothing),
  "POST /v1/jobs/{id}/finish": route(
    "Finish a leased job. A failed one is tried again",
    ["distiller"],
    lease.extend({ failed: z.boolean().default(false) }),
    nothing,
  ),
  "GET /v1/jobs": route(
    "List the distil jobs that wait, run or have failed",
    ["admin"],
    nothing,
    z.object({
      jobs: z.array(
        z.object({
          id: z.uuid(),
          tenant: z.string(),
          kind: z.string(),
          status: z.enum(["waiting", "running", "failed"]),
          attempts: z.int(),
          /** How the last attempt ended. */
          cause: z.enum(["error", "lease_lost"]).nullable(),
          createdAt: z.iso.datetime(),
        }),
      ),
    }),
  ),
  "POST /v1/jobs": route("Distil a kind again", ["admin"], z.object({ kind: nameSchema }), nothing),
};
