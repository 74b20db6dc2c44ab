import { schedules } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { nextAfter } from "./cron.ts";
import { schedulesOf } from "./table.ts";

export type ScheduleRow = typeof schedules.$inferSelect;

export const isRow = ({ tenant, name }: ScheduleRow) => and(eq(schedules.tenant, tenant), eq(schedules.name, name));

/** The tenant's schedules, in one query once each has been given its default. */
export async function storedSchedules(context: Context): Promise<ScheduleRow[]> {
  const { db, tenant, now } = context;
  const rows = await db.select().from(schedules).where(eq(schedules.tenant, tenant)).orderBy(schedules.name);
  const missing = [...schedulesOf(context)].filter(([name]) => !rows.some((row) => row.name === name));
  if (missing.length === 0) return rows;
  const defaults = missing.map(([name, { cron }]) => ({ tenant, name, cron, timeZone: "UTC" }));
  await db
    .insert(schedules)
    .values(defaults.map((row) => ({ ...row, dueAt: nextAfter(row, now) })))
    .onConflictDoNothing();
  return storedSchedules(context);
}
