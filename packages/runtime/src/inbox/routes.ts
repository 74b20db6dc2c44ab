import type { InboxItem } from "@overrule/client";
import { isReplayed } from "@overrule/core";
import { kinds, lessonVersions } from "@overrule/db";
import { and, eq, getTableColumns, inArray, isNotNull, ne, or } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { openFlags } from "../flags/routes.ts";
import { restoreText } from "../forms/index.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { viewLessons } from "../lessons/view.ts";

/**
 * One version for each lesson that needs review. A proposal is listed instead of the version that
 * it would replace.
 */
export async function waitingVersions(context: Context) {
  const { tenant, kind, kindVersion, status, doubt } = lessonVersions;
  const rows = await context.db
    .select(getTableColumns(lessonVersions))
    .from(lessonVersions)
    .innerJoin(kinds, and(eq(kinds.tenant, tenant), eq(kinds.name, kind), eq(kinds.current, true)))
    .where(
      and(
        eq(tenant, context.tenant),
        or(
          inArray(status, ["proposed", "stale", "suspended"]),
          and(eq(status, "active"), or(isNotNull(doubt), ne(kindVersion, kinds.version))),
        ),
      ),
    )
    .orderBy(lessonVersions.proposedAt, lessonVersions.id);
  const specAt = await kindVersions(context);
  const revised = new Set(rows.flatMap((row) => (row.status === "proposed" ? row.id : [])));
  return rows.map(restoreText).filter((row) => {
    if (revised.has(row.id)) return row.status === "proposed";
    return (
      row.status !== "active" ||
      row.doubt ||
      incompatibilityOf(specAt(row.kind, row.kindVersion), specAt(row.kind), row.content)
    );
  });
}

/**
 * Estimates how many corrections an item would fix: half for a disagreement, since one side
 * changes. Unexplained corrections have no known fix and sort last.
 */
const gainOf = ({ type, count }: InboxItem) =>
  type === "ambiguous" ? -1 : type === "disagreement" ? count / 2 : count;

export const inboxRoutes: Handlers<"inbox"> = {
  "GET /v1/inbox": async (context) => {
    const lessons = await viewLessons(context, await waitingVersions(context));
    const flags = await openFlags(context);
    const items: InboxItem[] = [
      ...lessons.map(({ id, version, kind, status, sentences, replay }) => ({
        type: status === "proposed" || status === "stale" || status === "suspended" ? status : ("flagged" as const),
        id,
        version,
        kind,
        title: sentences.title,
        count: replay.recurrence?.conversations ?? replay.fixed,
        verdict: replay.verdict,
        replayed: isReplayed(replay),
        ...(replay.recurrence && { isNote: true as const }),
        comparedWith: replay.comparedWith,
      })),
      ...flags.map(({ type, id, kind, message, count }) => ({ type, id, kind, title: message, count })),
    ];
    return { items: items.sort((a, b) => gainOf(b) - gainOf(a)) };
  },

  "GET /v1/inbox/count": async (context) => ({
    count: (await waitingVersions(context)).length + (await openFlags(context)).length,
  }),
};
