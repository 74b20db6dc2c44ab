import type { LessonEffect } from "@overrule/client";
import { DAY_MS, tally } from "@overrule/core";
import { dayTallies } from "@overrule/db";
import { and, eq, gte, sum } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { IN_FORCE, listVersions, requireVersion } from "../lessons/versions.ts";
import { effectsOf } from "./effects.ts";
import { freshnessOf, lifetimesOf, validityOf } from "./lifetimes.ts";

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);
const mondayOf = (time: number) => dayOf(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY_MS);

async function countDays({ db, tenant }: Context, kind: string | undefined, days: readonly string[]) {
  const rows = await db
    .select({
      day: dayTallies.day,
      attempts: sum(dayTallies.attempts).mapWith(Number),
      accepted: sum(dayTallies.accepted).mapWith(Number),
      corrections: sum(dayTallies.corrections).mapWith(Number),
    })
    .from(dayTallies)
    .where(
      and(
        eq(dayTallies.tenant, tenant),
        kind === undefined ? undefined : eq(dayTallies.kind, kind),
        gte(dayTallies.day, days[0] as string),
      ),
    )
    .groupBy(dayTallies.day);
  const counted = new Map(rows.map((row) => [row.day, row]));
  return days.map((day) => counted.get(day) ?? { day, attempts: 0, accepted: 0, corrections: 0 });
}

export const resultRoutes: Handlers<"results" | `lessons/${string}/effect`> = {
  "GET /v1/results": async (context, { kind, days }) => {
    const { now } = context;
    if (kind !== undefined) await currentKind(context, kind);
    const times = Array.from({ length: days }, (_, index) => now.getTime() - (days - 1 - index) * DAY_MS);
    const versions = await listVersions(context, { kind });
    const lifetimes = await lifetimesOf(context, versions);
    const learned = new Map(tally(lifetimes, ({ approvedAt }) => mondayOf(approvedAt)));
    const approved = versions.filter(({ status }) => status === "retired" || IN_FORCE.includes(status));
    return {
      days: await countDays(context, kind, times.map(dayOf)),
      weeks: [...new Set(times.map(mondayOf))].map((week) => ({ week, learned: learned.get(week) ?? 0 })),
      validity: validityOf(lifetimes, now),
      freshness: freshnessOf(versions, now),
      effects: (await effectsOf(context, approved)).filter(({ status, holdout }) => status !== "retired" || holdout),
    };
  },

  "GET /v1/lessons/{id}/versions/{version}/effect": async (context, ref) =>
    (await effectsOf(context, [await requireVersion(context, ref)]))[0] as LessonEffect,
};
