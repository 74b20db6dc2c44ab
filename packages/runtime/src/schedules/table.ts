import type { Context } from "../context.ts";
import { recheck } from "../lessons/refresh.ts";
import { markDigestsDue, sendNudges } from "../nudges/send.ts";
import { enforceRetention } from "../privacy/retention.ts";

export interface Schedule {
  /** The default, in UTC. An admin can change it. */
  cron: string;
  needsChannels?: boolean;
  /** May run twice after a crash. If it gives "unfinished", the next tick calls it again. */
  work(context: Context): Promise<unknown>;
}

export const SCHEDULES = new Map<string, Schedule>([
  ["digest", { cron: "0 9 * * 1-5", work: markDigestsDue, needsChannels: true }],
  ["nudges", { cron: "*/5 * * * *", work: sendNudges, needsChannels: true }],
  ["recheck", { cron: "0 * * * *", work: recheck }],
  ["retention", { cron: "30 3 * * *", work: enforceRetention }],
]);

/**
 * The schedules that this runtime can run. Without channels, it leaves nudges to another runtime on
 * the same database.
 */
export const schedulesOf = ({ nudging }: Context) =>
  new Map([...SCHEDULES].filter(([, { needsChannels }]) => nudging || !needsChannels));
