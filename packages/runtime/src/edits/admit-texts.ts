import { type KindSpec, type TraceInput, withoutTexts } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { holdsPhrase, markOf, phraseOf, searchableOf } from "@overrule/language";
import { and, desc, eq, isNotNull, notInArray } from "drizzle-orm";
import type { Context } from "../context.ts";

const MOST_WATCHED_LESSONS = 250;

/** The phrases that each kind's lessons speak of. A draft is searched for them on its way in, since it is not kept. */
export async function watchedPhrases({ db, tenant }: Context, kinds: readonly { spec: KindSpec }[]) {
  const watched = new Map<string, string[]>();
  const { kind, guidance, status, proposedAt } = lessonVersions;
  for (const { spec } of kinds.filter(({ spec }) => spec.editable !== undefined)) {
    const rows = await db
      .select({ guidance })
      .from(lessonVersions)
      .where(
        and(
          eq(lessonVersions.tenant, tenant),
          eq(kind, spec.name),
          isNotNull(guidance),
          notInArray(status, ["rejected", "retired"]),
        ),
      )
      .orderBy(desc(proposedAt))
      .limit(MOST_WATCHED_LESSONS);
    const phrases = rows.flatMap((row) => [row.guidance?.avoid ?? [], row.guidance?.use ?? []].flat());
    watched.set(spec.name, [...new Set(phrases.map(phraseOf))]);
  }
  return watched;
}

/** A trace that came in, with no whole text left in it. Only a server's word on what a draft held is taken. */
export function admitTexts(
  kind: KindSpec,
  input: TraceInput,
  isFromServer: boolean,
  watched: readonly string[] = [],
): TraceInput {
  if (kind.editable === undefined) return input.drafted || input.edit ? { ...input, drafted: null, edit: null } : input;
  const kept = withoutTexts(kind.editable, input);
  const draft = input.proposed?.[kind.editable];
  if (!kept.drafted) return kept;
  const { mark } = kept.drafted;
  if (!isFromServer) return { ...kept, drafted: { mark } };
  if (typeof draft !== "string" || watched.length === 0) return kept;
  const searchable = searchableOf(draft);
  const phrases = Object.fromEntries(watched.map((phrase) => [markOf(phrase), holdsPhrase(searchable, phrase)]));
  return { ...kept, drafted: { mark, phrases } };
}
