import type { LessonEffect } from "@overrule/client";
import { obedienceIn, situationOf, whyNoAdapter } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { keyOf } from "../lessons/version-key.ts";
import type { VersionRow } from "../lessons/versions.ts";
import { recallDataOf } from "../recall/cache.ts";

/** Obedience changes with the model and the prompt, so only this many of a kind's newest traces are read. */
const WINDOW = 2000;
/** A remedy is suggested for a lesson that is ignored at least this often, and in more than this share of its cases. */
const MIN_IGNORED = 3;
const MAX_IGNORED_SHARE = 0.1;

type Obedience = NonNullable<LessonEffect["obedience"]>;

function recentProposals({ db, tenant }: Context, kind: string) {
  const { facts, proposed, steps, recalled, checked, decidedAt, receivedAt } = traces;
  const newest = db
    .select({ facts, proposed, steps, recalled, checked, decidedAt, receivedAt })
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind)))
    .orderBy(desc(traces.seq))
    .limit(WINDOW)
    .as("newest");
  return db.select().from(newest).where(sql`${newest.proposed} is not null and ${newest.recalled} <> '[]'`);
}

function suggestionsFor(level: string, { obeyed, ignored, corrected }: Obedience, canAdapt: boolean) {
  const isOften = (count: number) => count >= MIN_IGNORED && count > MAX_IGNORED_SHARE * ((obeyed ?? 0) + ignored);
  const suggestions: Obedience["suggestions"] = [];
  if (level === "advise" && isOften(ignored)) suggestions.push("verify");
  if (level === "verify" && isOften(ignored - corrected)) suggestions.push("gate");
  if (canAdapt && isOften(ignored)) suggestions.push("adapter");
  return suggestions;
}

/** How often the agent followed each of these versions that is active, by `keyOf`. */
export async function obedienceOf(context: Context, rows: readonly VersionRow[]) {
  const wanted = new Set(rows.map(keyOf));
  const results = new Map<string, Obedience>();
  for (const { spec, lessons } of (await recallDataOf(context)).kinds) {
    const counters = new Map(
      lessons.flatMap((lesson) => {
        const judging = wanted.has(keyOf(lesson)) && obedienceIn(spec, lesson);
        return judging ? [[keyOf(lesson), { ...judging, lesson, obeyed: 0, ignored: 0, corrected: 0 }] as const] : [];
      }),
    );
    if (counters.size === 0) continue;
    for (const { decidedAt, receivedAt, ...trace } of await recentProposals(context, spec.name)) {
      const situation = situationOf({
        ...trace,
        decidedAt: decidedAt?.toISOString(),
        receivedAt: receivedAt.toISOString(),
      });
      for (const ref of trace.recalled ?? []) {
        const counter = counters.get(keyOf(ref));
        const verdict = counter?.judge(situation, trace.checked);
        if (counter && verdict) Object.assign(counter, { [verdict]: counter[verdict] + 1 });
      }
    }
    for (const [key, { lesson, showsObeying, obeyed, ignored, corrected }] of counters) {
      const counts = { obeyed: showsObeying ? obeyed : null, ignored: ignored + corrected, corrected, suggestions: [] };
      results.set(key, { ...counts, suggestions: suggestionsFor(lesson.level, counts, !whyNoAdapter(spec, lesson)) });
    }
  }
  return results;
}
