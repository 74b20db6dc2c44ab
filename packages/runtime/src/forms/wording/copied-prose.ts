import type { Change } from "@overrule/language";
import type { VersionRow } from "../../lessons/versions.ts";
import type { TraceRow } from "../../privacy/remove.ts";
import type { CopyFinder } from "../form.ts";

const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const changedIn = (edits: Iterable<{ changes: readonly Change[] } | null>) =>
  new Set(
    [...edits].flatMap((edit) => edit?.changes.flatMap(({ removed, added }) => wordsOf(`${removed} ${added}`)) ?? []),
  );

const modelsProse = ({ origin, content }: VersionRow) => (origin === "distiller" && content.guidance?.prose) || "";

/**
 * Model-written prose has no evidence rows, but may copy a phrase from the edits in its prompt. It
 * counts as copied if it contains a word found only in erased edits, or if no edit remains that it
 * could be based on.
 */
export function findCopiedProse(): CopyFinder {
  const erased: Pick<TraceRow, "edit" | "receivedAt">[] = [];
  return {
    add(traces) {
      for (const { edit, receivedAt } of traces) if (edit) erased.push({ edit, receivedAt });
    },
    async copiesAmong(versions, historyLeft) {
      const written = versions.filter(modelsProse);
      if (erased.length === 0 || written.length === 0) return [];
      const history = await historyLeft();
      const others = changedIn([...history.rows].map((row) => history.treatments.get(row) ?? null));
      return written.filter((row) => {
        const theirs = changedIn(erased.flatMap(({ edit, receivedAt }) => (receivedAt <= row.proposedAt ? edit : [])));
        const isTheirs = (word: string) => theirs.has(word) && !others.has(word);
        return theirs.size > 0 && (others.size === 0 || wordsOf(modelsProse(row)).some(isTheirs));
      });
    },
  };
}
