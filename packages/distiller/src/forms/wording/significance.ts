import { binomialTestBits } from "@overrule/core";
import { holdsPhrase } from "@overrule/language";
import { type Alteration, type Recurring, rowsOf } from "./recurring.ts";

/** The significance in bits, under the null hypothesis that edits of these sizes fall anywhere in a draft. */
function bitsAgainstRandomEdits(found: readonly Alteration[], among: readonly Alteration[]) {
  const [hits, edits] = [rowsOf(found).size, rowsOf(among).size];
  // A size is a share of both texts, so an edit that only removes covers twice that share of the draft.
  const covered = (2 * among.reduce((sum, { size }) => sum + size, 0)) / edits;
  return binomialTestBits({ for: hits, against: edits - hits }, Math.min(0.9, Math.max(0.05, covered)));
}

/**
 * The significance for a phrase that only some drafts contain, with its neighbouring words as the control: random edits
 * would remove those at least as often. A neighbour seen only once is ignored, since it may be in no other draft.
 */
function bitsAgainstNeighbours(found: readonly Alteration[], words: number, all: readonly Alteration[]) {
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

/** Whether a phrase is edited significantly more often than by chance, with a p-value of at most 2^-`bits`. */
export const isSignificantPhrase = (
  { found, side, words }: Recurring,
  { unexplained, all }: Record<"unexplained" | "all", readonly Alteration[]>,
  bits: number,
) =>
  bitsAgainstRandomEdits(found, unexplained) >= bits ||
  bitsAgainstNeighbours(found, side === "removed" ? words : 1, all) >= bits;
