import { binomialTestBits } from "@overrule/core";
import { holdsPhrase } from "@overrule/language";
import { type Alteration, type Recurring, rowsOf } from "./recurring.ts";

/** How unlikely it is that edits of these sizes, made anywhere in a draft, would hit one phrase so often. */
function overAnywhere(found: readonly Alteration[], among: readonly Alteration[]) {
  const [hits, edits] = [rowsOf(found).size, rowsOf(among).size];
  // A size is a share of both texts, so an edit that only removes covers twice that share of the draft.
  const covered = (2 * among.reduce((sum, { size }) => sum + size, 0)) / edits;
  return binomialTestBits({ for: hits, against: edits - hits }, Math.min(0.9, Math.max(0.05, covered)));
}

/**
 * The same for a phrase that only some drafts hold. The words beside it were in those drafts too, so edits at random
 * would remove them at least as often. Words that were seen beside it only once may be in no other draft.
 */
function overNeighbours(found: readonly Alteration[], words: number, all: readonly Alteration[]) {
  const hits = new Set<number>();
  const removals = (["before", "after"] as const).map((side) => {
    const beside = new Map<string, number[]>();
    for (const { row, removed, [side]: context } of found) {
      const neighbour = (side === "before" ? context.slice(-words) : context.slice(0, words)).join(" ");
      if (neighbour && removed.length > 0 && !beside.get(neighbour)?.push(row)) beside.set(neighbour, [row]);
    }
    const recurring = [...beside].filter(([, rows]) => rows.length > 1);
    for (const [, rows] of recurring) for (const row of rows) hits.add(row);
    const holdsOne = (text: string) => recurring.some(([neighbour]) => holdsPhrase(text, neighbour));
    return all.filter(({ removed }) => removed.some((stretch) => holdsOne(` ${stretch.join(" ")} `))).length;
  });
  return binomialTestBits({ for: hits.size, against: Math.max(...removals) });
}

/** Whether chance would hit a phrase so often less than once in 2^`bits` histories. */
export const isSurprising = (
  { found, side, words }: Recurring,
  { unexplained, all }: Record<"unexplained" | "all", readonly Alteration[]>,
  bits: number,
) => overAnywhere(found, unexplained) >= bits || overNeighbours(found, side === "removed" ? words : 1, all) >= bits;
