import { holdsPhrase, phraseOf } from "@overrule/language";
import type { History } from "../../history/history.ts";
import { keep } from "../../history/rows.ts";
import type { Guidance } from "./schema.ts";

export const COMMON = { subjects: 5, people: 2 };

/**
 * Whether these edits come from enough different subjects and people to be the team's wording. Otherwise one customer
 * could inject words through drafts about them, or one clerk through their edits. Cases with no subject could all be
 * one customer's, so they count as one. Unnamed actors count separately, as they do everywhere.
 */
export function isCommon(history: History, rows: Iterable<number>) {
  const [subjects, people] = [new Set(), new Set()];
  for (const row of rows) {
    subjects.add(history.treatments.get(row)?.subject);
    people.add(history.about(row).actor ?? row);
    if (subjects.size >= COMMON.subjects && people.size >= COMMON.people) return true;
  }
  return false;
}

/** Whether each of a lesson's phrases is common in the kind's edits. */
export const hasCommonPhrases = (history: History, { avoid, use }: Guidance) =>
  (
    [
      [avoid, "removed"],
      [use, "added"],
    ] as const
  ).every(([given, side]) => {
    const phrase = given && phraseOf(given);
    return (
      !phrase ||
      isCommon(
        history,
        keep(history.rows, (row) => holdsPhrase(history.treatments.get(row)?.[side] ?? "", phrase)),
      )
    );
  });
