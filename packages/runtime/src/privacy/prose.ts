import type { Change } from "@overrule/language";
import type { Context } from "../context.ts";
import { trialFor } from "../lessons/trial.ts";
import { findVersions, type VersionRow } from "../lessons/versions.ts";
import { clearGuidance } from "./lessons.ts";
import type { TraceRow } from "./remove.ts";

export type ErasedEdit = Pick<TraceRow, "edit" | "receivedAt">;

const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const changedIn = (edits: Iterable<{ changes: readonly Change[] } | null>) =>
  new Set(
    [...edits].flatMap((edit) => edit?.changes.flatMap(({ removed, added }) => wordsOf(`${removed} ${added}`)) ?? []),
  );

/**
 * A model's prose has no evidence to lose, but may copy a phrase that it was shown. It is cleared once it holds a word
 * that only erased edits had, or no edit is left that it could have been made from.
 */
export async function clearProse(context: Context, kind: string, erased: readonly ErasedEdit[]) {
  const isModels = (row: VersionRow) => row.kind === kind && row.origin === "distiller" && !!row.guidance?.prose;
  if (erased.length === 0 || !(await findVersions(context, { kind })).some(isModels)) return [];
  const { history } = await trialFor(context, kind);
  const others = changedIn([...history.rows].map((row) => history.treatments.get(row) ?? null));
  return clearGuidance(context, (row) => {
    if (!isModels(row)) return false;
    const theirs = changedIn(erased.flatMap(({ edit, receivedAt }) => (receivedAt <= row.proposedAt ? edit : [])));
    const isTheirs = (word: string) => theirs.has(word) && !others.has(word);
    return theirs.size > 0 && (others.size === 0 || wordsOf(row.guidance?.prose ?? "").some(isTheirs));
  });
}
