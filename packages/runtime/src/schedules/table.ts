import type { Context } from "../context.ts";
import { recheck } from "../lessons/refresh.ts";
import { enforceRetention } from "../privacy/retention.ts";

export interface Schedule {
  /** Until an admin changes it. In UTC. */
  cron: string;
  /** May run twice after a crash. If it gives "unfinished", the next tick calls it again. */
  work(context: Context): Promise<unknown>;
}

export const SCHEDULES = new Map<string, Schedule>([
  ["recheck", { cron: "0 * * * *", work: recheck }],
  ["retention", { cron: "30 3 * * *", work: enforceRetention }],
]);
