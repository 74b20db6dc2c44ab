import { audit, lessonVersions } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { erasedLessons } from "../privacy/lessons.ts";

export const numberIn = (id: string) => Number(/^L(\d{1,9})$/.exec(id)?.[1] ?? 0);

/** Every id that a lesson has had, erased ones included, since the audit log still names those. */
export async function usedLessonIds({ db, tenant }: Context) {
  const stored = await db
    .selectDistinct({ id: lessonVersions.id })
    .from(lessonVersions)
    .where(eq(lessonVersions.tenant, tenant));
  const erased = await db
    .selectDistinct({ id: sql<string>`${audit.details} ->> 'lesson'` })
    .from(audit)
    .where(and(eq(audit.tenant, tenant), eq(audit.event, "lesson.erased")));
  return [...stored, ...erased].map(({ id }) => id);
}

/** The highest number in a lesson's id. A push keeps its files' ids, so the numbers can have gaps. */
export async function lastLessonNumber(context: Context) {
  const { db, tenant } = context;
  if ((await erasedLessons(context)) > 0)
    return (await usedLessonIds(context)).reduce((last, id) => Math.max(last, numberIn(id)), 0);
  const [row] = await db
    .select({
      last: sql`coalesce(max(substring(${lessonVersions.id} from '^L([0-9]{1,9})$')::int), 0)`.mapWith(Number),
    })
    .from(lessonVersions)
    .where(eq(lessonVersions.tenant, tenant));
  return row?.last ?? 0;
}
