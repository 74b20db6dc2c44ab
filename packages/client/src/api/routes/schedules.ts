import { nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

const schedule = z.object({
  name: z.string(),
  cron: z.string(),
  timeZone: z.string(),
  /** "At 03:00 (UTC)". */
  words: z.string(),
  nextAt: z.string(),
  succeededAt: z.string().nullable(),
  /** Consecutive failures since the last successful run. */
  failures: z.int(),
  failedAt: z.string().nullable(),
  /** It has failed so often that an admin should look at the server's log. */
  failing: z.boolean(),
});

const ticked = z.object({
  ran: z.array(z.object({ name: z.string(), outcome: z.enum(["done", "unfinished", "failed"]) })),
});

export const schedulesApi = {
  "GET /v1/schedules": route("List the schedules", ["admin"], nothing, z.object({ schedules: z.array(schedule) })),
  "POST /v1/schedules": route(
    "Change when a schedule runs",
    ["admin"],
    z.object({ name: nameSchema, cron: nameSchema.optional(), timeZone: nameSchema.optional() }),
    schedule,
  ),
  "GET /v1/schedules/preview": route(
    'Read a schedule in plain words, such as "weekdays at 9", or in cron, and say it back. It saves nothing',
    ["capture", "reviewer"],
    z.object({
      when: z.string().min(1, "Say when.").max(256, "That is too long for a schedule."),
      timeZone: nameSchema.default("UTC"),
    }),
    schedule.pick({ cron: true, timeZone: true, words: true }).extend({
      /** The next three runs. */
      next: z.array(z.string()),
    }),
  ),
  "POST /v1/schedules/tick": route("Run the schedules that are due", ["distiller"], nothing, ticked),
  "GET /v1/schedules/tick": route(
    "Run the schedules that are due, for a cron service that sends only GET",
    ["distiller"],
    nothing,
    ticked,
  ),
};
