import type { Context } from "../context.ts";
import { recheck } from "../lessons/refresh.ts";
import { oweDigests, sendNudges } from "../nudges/send.ts";
import { enforceRetention } from "../privacy/retention.ts";

export interface Schedule {
  /** Until an admin changes it. In UTC. */
  cron: string;
  needsChannels?: boolean;
  /** May run twice after a crash. If it gives "unfinished", the next tick calls it again. */
  work(context: Context): Promise<unknown>;
}

export const SCHEDULES = new Map<string, Schedule>([
  ["digest", { cron: "0 9 * * 1-5", work: oweDigests, needsChannels: true }],
  ["nudges", { cron: "*/5 * * * *", work: sendNudges, needsChannels: true }],
  ["recheck", { cron: "0 * * * *", work: recheck }],
  ["retention", { cron: "30 3 * * *", work: enforceRetention }],
]);

/** Those that this runtime can run. One without channels leaves the nudges to another on the same database. */
export const schedulesOf = ({ nudging }: Context) =>
  new Map([...SCHEDULES].filter(([, { needsChannels }]) => nudging || !needsChannels));
