// The audit log says who changed a lesson and how, so a push needs no state of its own to detect drift.
import type { PullRecord } from "@overrule/client";
import { audit, lessonVersions } from "@overrule/db";
import { and, eq, inArray, min, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { RENAMED } from "../kinds/renames.ts";

export type Entry = Pick<typeof audit.$inferSelect, "id" | "at" | "event" | "person" | "details">;

/** Recorded for each lesson that a push changes: `{ lesson, version, file, hasText, forced }`. */
export const PUSHED = "lesson.pushed";
export const VIA_PUSH = { via: "push" };

const CHANGES = ["lesson.active", "lesson.retired", "lesson.suspended", "lesson.holdout", "lesson.proposed"];
const columns = { id: audit.id, at: audit.at, event: audit.event, person: audit.person, details: audit.details };

/** The time makes the mark unique to this installation. */
export const markOf = ({ id, at }: Pick<Entry, "id" | "at">) => `${id}-${at.getTime()}`;

/** The pushes and other changes of a kind's lessons, oldest first. The distiller's proposals are not changes. */
export async function trailOf({ db, tenant }: Context, kind: string): Promise<Entry[]> {
  const ofKind = db
    .select({ id: lessonVersions.id })
    .from(lessonVersions)
    .where(and(eq(lessonVersions.tenant, tenant), eq(lessonVersions.kind, kind)));
  const entries = await db
    .select(columns)
    .from(audit)
    .where(
      and(
        eq(audit.tenant, tenant),
        inArray(audit.event, [PUSHED, ...CHANGES]),
        inArray(sql`${audit.details} ->> 'lesson'`, ofKind),
        sql`(${audit.event} <> 'lesson.proposed' or ${audit.person} is not null)`,
      ),
    )
    .orderBy(audit.id);
  return entries.filter(({ event, details }) => event === PUSHED || (!details.via && details.cause !== RENAMED));
}

/** The mark for a kind whose lessons have never changed. */
export async function firstMark({ db, tenant }: Context) {
  const first = db
    .select({ id: min(audit.id) })
    .from(audit)
    .where(eq(audit.tenant, tenant));
  const [entry] = await db.select(columns).from(audit).where(inArray(audit.id, first));
  return entry ? markOf(entry) : "0-0";
}

/** Those of a folder's records that were pulled from this installation, newest first. */
export async function pulledHere({ db, tenant }: Context, pulls: readonly PullRecord[]) {
  const positionOf = ({ mark }: PullRecord) => Number.parseInt(mark, 10);
  const entries = await db
    .select(columns)
    .from(audit)
    .where(and(eq(audit.tenant, tenant), inArray(audit.id, pulls.map(positionOf))));
  const marks = new Set(entries.map(markOf));
  return pulls
    .filter(({ mark }) => marks.has(mark))
    .map((record) => ({ record, position: positionOf(record) }))
    .sort((a, b) => b.position - a.position);
}

/** One lesson's changes since a pull that no push made, and that no forced push has overwritten. */
export function driftSince(entries: readonly Entry[], position: number) {
  const forced = entries.findLast(({ event, details }) => event === PUSHED && details.forced)?.id ?? 0;
  return entries.filter(({ id, event }) => event !== PUSHED && id > Math.max(position, forced));
}

/** What happened, with no person's name, since a plan is often printed in a public log. */
export function describeDrift({ event, details, at }: Entry) {
  const what: Record<string, string> = {
    "lesson.active": `version ${details.version} was ${details.cause}`,
    "lesson.retired": "it was withdrawn",
    "lesson.suspended": "it was suspended",
    "lesson.holdout": "its holdout was changed",
    "lesson.proposed": `a reviewer wrote version ${details.version}`,
  };
  return `${what[event]} on ${at.toISOString().slice(0, 16).replace("T", " at ")} UTC`;
}
