import { randomBytes } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { advisesTheSame, contrastOf, type History, habitOf, restsOn } from "@overrule/core";
import { flags } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Context } from "../context.ts";
import { activeIn, replayDraft, replayOn, type Trial, trialFor } from "../lessons/trial.ts";
import { changingLessons, setStatus } from "../lessons/versions.ts";
import { findPerson, peopleById } from "../privacy/people.ts";
import { admitHabit } from "./admit.ts";
import { addPreference, findPreferences, type PreferenceRow, statusOf } from "./stored.ts";

/**
 * The decisions that earlier preferences already cover. After a decline, only later decisions count
 * as new evidence.
 */
function decisionsCoveredBy(history: History, earlier: readonly PreferenceRow[]) {
  return new Set(
    earlier.flatMap((preference) =>
      [...history.select(habitOf(preference.content)), ...history.select(preference.proposal)].filter(
        (row) => statusOf(preference) !== "declined" || history.timeOf(row) <= preference.changedAt.getTime(),
      ),
    ),
  );
}

/**
 * Removes proposals and disagreement flags that these corrections raised before they were
 * recognized as one person's preference.
 */
async function clearInbox(context: Context, trial: Trial, evidence: ReadonlySet<number>) {
  const { db, tenant } = context;
  for (const row of trial.versions) {
    if (row.status !== "proposed" || row.origin !== "distiller") continue;
    const replayed = replayOn(trial, row);
    if (replayed.summary.verdict !== "pass" && restsOn(replayed.evidence, evidence))
      await setStatus(context, row, "rejected", "preference", null);
  }
  const ofKind = and(eq(flags.tenant, tenant), eq(flags.kind, trial.kind.spec.name), eq(flags.type, "disagreement"));
  for (const { id, lesson } of await db.select().from(flags).where(ofKind)) {
    const side = lesson && replayDraft(trial, lesson);
    if (side && restsOn(side.evidence, evidence)) await db.delete(flags).where(and(ofKind, eq(flags.id, id)));
  }
}

/**
 * Stores a preference as proposed, if the runtime's own history supports it. Idempotent, since a
 * job may run twice.
 */
export function proposePreference(outer: Context, { kind, actor, habit }: ParsedInput<"POST /v1/preferences">) {
  return changingLessons(outer, async (context) => {
    const trial = await trialFor(context, kind);
    if (admitHabit(trial.kind.spec, habit)) return { outcome: "blocked" as const, id: null };
    const byRandomId = z.uuid().safeParse(actor).success && (await peopleById(context, [actor])).get(actor);
    const person = (byRandomId || (await findPerson(context, actor)))?.id;
    if (!person) return { outcome: "unconfirmed" as const, id: null };

    const earlier = (await findPreferences(context, { owner: person, kind })).filter((row) =>
      [row.content, row.proposal].some((known) => advisesTheSame(known, habit, "aim")),
    );
    const found = contrastOf(trial.history, person, habit, activeIn(trial), decisionsCoveredBy(trial.history, earlier));
    if (!found)
      return { outcome: earlier[0] ? ("known" as const) : ("unconfirmed" as const), id: earlier[0]?.id ?? null };

    // Random, since erasure deletes rows and the audit log keeps their ids.
    const id = `P${randomBytes(5).toString("hex")}`;
    await addPreference(context, trial.kind, { id, owner: person, habit, contrast: found.contrast });
    await clearInbox(context, trial, new Set(found.evidence));
    return { outcome: "proposed" as const, id };
  });
}
