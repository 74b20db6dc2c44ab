import { OverruleError } from "@overrule/core";
import { schedules } from "@overrule/db";
import { listed } from "@overrule/language";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Handlers } from "../context.ts";
import { checkedTiming, describeTiming, nextAfter } from "./cron.ts";
import { FAILING_AFTER } from "./failing.ts";
import { previewTiming } from "./preview.ts";
import { isRow, type ScheduleRow, storedSchedules } from "./stored.ts";
import { tickTenants } from "./tick-tenants.ts";

const view = ({ name, cron, timeZone, dueAt, retryAt, succeededAt, failures, failedAt }: ScheduleRow) => ({
  name,
  cron,
  timeZone,
  words: describeTiming({ cron, timeZone }),
  nextAt: (retryAt && retryAt < dueAt ? retryAt : dueAt).toISOString(),
  succeededAt: succeededAt?.toISOString() ?? null,
  failures,
  failedAt: failedAt?.toISOString() ?? null,
  failing: failures >= FAILING_AFTER,
});

export const scheduleRoutes: Handlers<"schedules"> = {
  "GET /v1/schedules": async (context) => ({ schedules: (await storedSchedules(context)).map(view) }),

  "POST /v1/schedules": async (context, { name, cron, timeZone }) => {
    const all = await storedSchedules(context);
    const row = all.find((stored) => stored.name === name);
    if (!row) {
      const names = all.map((stored) => stored.name);
      const message = `There is no schedule "${name}". The schedules are ${listed(names, "and")}.`;
      throw new OverruleError(404, "unknown_schedule", message, "name");
    }
    const timing = checkedTiming({ cron: cron ?? row.cron, timeZone: timeZone ?? row.timeZone }, context.now);
    const change = { ...timing, dueAt: nextAfter(timing, context.now) };
    await context.db.transaction(async (db) => {
      const within = { ...context, db };
      await db.update(schedules).set(change).where(isRow(row));
      await record(within, "schedule.changed", { schedule: name, ...timing }, await reviewerOf(within));
    });
    return view({ ...row, ...change });
  },

  "GET /v1/schedules/preview": async ({ now }, input) => previewTiming(input, now),

  "POST /v1/schedules/tick": tickTenants,
  "GET /v1/schedules/tick": tickTenants,
};
