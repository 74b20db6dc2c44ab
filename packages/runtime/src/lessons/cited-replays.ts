// A note's stored replay changes with its evidence and with the proposals around it, and not only with new decisions.
import { contradict } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { citationsOf } from "./citations.ts";
import { setDoubt } from "./refresh.ts";
import { isStillRepeated } from "./repeats.ts";
import { saveReplay } from "./replays.ts";
import { replayOn, type Trial, trialFor } from "./trial.ts";
import { keyOf } from "./version-key.ts";
import { listVersions, type VersionRow } from "./versions.ts";

/** Cites more instructions for a stored note, which makes no new version. */
export async function addEvidence(context: Context, trial: Trial, row: VersionRow, ids: readonly string[] = []) {
  const cited = new Set((await citationsOf(context, [row])).get(keyOf(row)));
  if (ids.every((id) => cited.has(id))) return;
  trial.citations.set(keyOf(row), [...cited, ...ids]);
  await saveReplay(context, row, "refresh", trial.history, replayOn(trial, row));
  if (row.status === "proposed") await replayContradicted(context, row);
  if (row.status === "active" && !row.doubt && (await isStillRepeated(context, row)))
    await setDoubt(context, row, "repeated");
}

/** Gives the proposed notes that a version contradicts their new verdicts, after it came, grew or ended. */
export async function replayContradicted(context: Context, row: VersionRow) {
  const where = sql`${lessonVersions.content}->'note' is not null`;
  const notes = await listVersions(context, { kind: row.kind, status: "proposed", where });
  if (notes.length === 0) return;
  const { spec } = await currentKind(context, row.kind);
  const affected = notes.filter(({ id, content }) => id !== row.id && contradict(spec, content, row.content));
  if (affected.length === 0) return;
  const trial = await trialFor(context, row.kind);
  for (const note of affected) await saveReplay(context, note, "refresh", trial.history, replayOn(trial, note));
}
