import { DAY_MS, type Recall } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { and, eq, inArray, lt } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { NoteFinder } from "./note-finder.ts";

const confirmedAt = new WeakMap<NoteFinder, Map<string, number>>();

/**
 * Keeps the notes that an agent is given from going stale, with at most one write a day for each. Nobody has to say a
 * note again while it works, so waiting for that would stop exactly the notes that do.
 */
export async function confirmNotes({ db, tenant, now }: Context, finder: NoteFinder, { lessons, leftOut }: Recall) {
  const known = confirmedAt.get(finder) ?? new Map<string, number>();
  confirmedAt.set(finder, known);
  const yesterday = now.getTime() - DAY_MS;
  const isDue = (id: string) => (known.get(id) ?? 0) < yesterday && !leftOut.some((absent) => absent.id === id);
  const due = lessons.flatMap(({ id, form }) => (form === "note" && isDue(id) ? id : []));
  if (due.length === 0) return;
  for (const id of due) known.set(id, now.getTime());
  const { id, status } = lessonVersions;
  const isOld = lt(lessonVersions.confirmedAt, new Date(yesterday));
  await db
    .update(lessonVersions)
    .set({ confirmedAt: now })
    .where(and(eq(lessonVersions.tenant, tenant), inArray(id, due), eq(status, "active"), isOld));
}
