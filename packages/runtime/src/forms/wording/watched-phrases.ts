import type { KindSpec } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { phraseOf } from "@overrule/language";
import { and, desc, eq, isNotNull, notInArray, sql } from "drizzle-orm";
import type { Context } from "../../context.ts";

const MAX_WATCHED_LESSONS = 250;

/**
 * The phrases in each kind's wording lessons. Drafts are searched for them at ingest, because
 * drafts are not stored.
 */
export async function watchedPhrases({ db, tenant }: Context, kinds: readonly { spec: KindSpec }[]) {
  const watched = new Map<string, string[]>();
  const { kind, content, erasableText, status, proposedAt } = lessonVersions;
  for (const { spec } of kinds.filter(({ spec }) => spec.editable !== undefined)) {
    const rows = await db
      .select({ guidance: erasableText })
      .from(lessonVersions)
      .where(
        and(
          eq(lessonVersions.tenant, tenant),
          eq(kind, spec.name),
          isNotNull(erasableText),
          isNotNull(sql`${content}->'guidance'`),
          notInArray(status, ["rejected", "retired"]),
        ),
      )
      .orderBy(desc(proposedAt))
      .limit(MAX_WATCHED_LESSONS);
    const phrases = rows.flatMap(({ guidance }) => [guidance?.avoid ?? [], guidance?.use ?? []].flat());
    watched.set(spec.name, [...new Set(phrases.map(phraseOf))]);
  }
  return watched;
}
