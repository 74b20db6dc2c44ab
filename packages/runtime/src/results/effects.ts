import { type Attempts, type LessonEffect, MIN_COMPARED } from "@overrule/client";
import { audit, lessonTallies } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { citedInstructions } from "../lessons/citations.ts";
import { repeatsOf } from "../lessons/repeats.ts";
import { titleOf } from "../lessons/title.ts";
import { keyOf } from "../lessons/version-key.ts";
import type { VersionRow } from "../lessons/versions.ts";
import { differenceOf } from "./interval.ts";
import { obedienceOf } from "./obedience.ts";

const total = (rows: readonly Attempts[]) => ({
  attempts: rows.reduce((sum, row) => sum + row.attempts, 0),
  accepted: rows.reduce((sum, row) => sum + row.accepted, 0),
});

/** Each version's most recent non-zero holdout share. */
async function latestShares({ db, tenant }: Context) {
  const rows = await db
    .select({ details: audit.details })
    .from(audit)
    .where(and(eq(audit.tenant, tenant), eq(audit.event, "lesson.holdout")))
    .orderBy(audit.id);
  return new Map(
    rows
      .filter(({ details }) => details.share)
      .map(({ details }) => [
        keyOf({ id: String(details.lesson), version: Number(details.version) }),
        Number(details.share),
      ]),
  );
}

export async function effectsOf(context: Context, rows: readonly VersionRow[]): Promise<LessonEffect[]> {
  const shares = await latestShares(context);
  const specAt = await kindVersions(context);
  const obedience = await obedienceOf(context, rows);
  const tallies = new Map<string, (typeof lessonTallies.$inferSelect)[]>();
  for (const tally of await context.db.select().from(lessonTallies).where(eq(lessonTallies.tenant, context.tenant))) {
    const key = keyOf({ id: tally.lessonId, version: tally.version });
    tallies.set(key, [...(tallies.get(key) ?? []), tally]);
  }
  const active = rows.filter(({ status }) => status === "active");
  const cited = await citedInstructions(context, active);

  return rows.map((row) => {
    const instructions = cited.get(keyOf(row));
    const { id, version, status } = row;
    const own = tallies.get(keyOf(row)) ?? [];
    const share = shares.get(keyOf(row));
    // Only cases from the latest holdout share count. Pooling shares could make a change in the
    // case mix look like an effect.
    const side = (heldOut: boolean) => total(own.filter((tally) => tally.share === share && tally.heldOut === heldOut));
    const [given, heldOut] = [side(false), side(true)];
    const effect = Math.min(given.attempts, heldOut.attempts) < MIN_COMPARED ? null : differenceOf(given, heldOut);
    return {
      id,
      version,
      status,
      title: titleOf(specAt, row),
      recalled: total(own.filter((tally) => !tally.heldOut)),
      obedience: obedience.get(keyOf(row)) ?? null,
      ...(instructions && { repeats: repeatsOf(row, instructions, context.now) }),
      holdout: share ? { share, running: status === "active" && row.holdoutShare > 0, given, heldOut, effect } : null,
    };
  });
}
