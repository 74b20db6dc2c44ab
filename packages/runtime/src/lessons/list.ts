import { MAX_LESSONS_PER_PAGE, type ParsedInput } from "@overrule/client";
import type { Lesson } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { fitPage } from "../http/page-size.ts";
import { listVersions } from "./versions.ts";
import { viewLessons } from "./view.ts";

type Query = ParsedInput<"GET /v1/lessons">;

/** The ids of the lessons after the cursor, in the order of `listVersions`. */
async function idsAfter({ db, tenant }: Context, { cursor, ...filter }: Query, count: number) {
  const { id, kind, status } = lessonVersions;
  const rows = await db
    .select({ id })
    .from(lessonVersions)
    .where(
      and(
        eq(lessonVersions.tenant, tenant),
        filter.id === undefined ? undefined : eq(id, filter.id),
        filter.kind === undefined ? undefined : eq(kind, filter.kind),
        filter.status && eq(status, filter.status),
        cursor === undefined ? undefined : sql`(length(${id}), ${id}) > (length(${cursor}::text), ${cursor}::text)`,
      ),
    )
    .groupBy(id)
    .orderBy(sql`length(${id})`, id)
    .limit(count);
  return rows.map((row) => row.id);
}

/**
 * A page holds whole lessons, so an approval between two pages cannot show one with two active versions. A caller that
 * asks for no page gets the whole list: it would not know to look for `next`.
 */
export async function listLessons(context: Context, query: Query) {
  const { cursor, limit = MAX_LESSONS_PER_PAGE, ...filter } = query;
  if (cursor === undefined && query.limit === undefined)
    return { lessons: await viewLessons(context, await listVersions(context, filter)) };

  const found = await idsAfter(context, query, limit + 1);
  const ids = found.slice(0, limit);
  const rows = await listVersions(context, { ...filter, where: inArray(lessonVersions.id, ids) });
  const versionsOf = new Map(ids.map((id): [string, Lesson[]] => [id, []]));
  for (const lesson of await viewLessons(context, rows)) versionsOf.get(lesson.id)?.push(lesson);
  const page = fitPage([...versionsOf.values()]);
  return { lessons: page.flat(), next: (found.length > page.length && ids[page.length - 1]) || null };
}
