import { counted } from "@overrule/language";
import { binomialTestBits, type Split } from "../../replay/significance.ts";
import { COMMON } from "./common.ts";

interface Findings {
  /** The edits that support the lesson, and the drafts that are known to contradict it. */
  all: Split;
  /** The same counts among drafts that were searched for the phrase. This sample has no selection bias. */
  searched: Split;
  unknown: number;
  /** Drafts that had the phrase because the agent read the lesson, and kept it. */
  echoes: number;
  turnedAgainst: number;
  disputed: boolean;
  isCommon: boolean;
}

const MIN_AGAINST = 3;
/**
 * How far a lesson must beat chance, in bits. The edits that a phrase was picked from suffer from selection bias, so
 * they need a wider margin. Drafts that came afterwards do not, and need a margin only for being tested repeatedly.
 */
const BITS = { picked: 12, searched: 8 };

/** A phrase passes only if it fixes more than it breaks, even in the worst case for the drafts that were not kept. */
export function judgePhrases({ all, searched, unknown, echoes, turnedAgainst, disputed, isCommon }: Findings) {
  const thin = (note: string) => ({ verdict: "thin" as const, note });
  const fail = (note: string) => ({ verdict: "fail" as const, note });
  const loses = (split: Split, fewest: number) => split.against >= Math.max(fewest, split.for + echoes);

  if (turnedAgainst > 0) return fail(`Most of the newest ${turnedAgainst} matching drafts go against it.`);
  if (loses(all, 1)) return fail("It does not fix more past drafts than it breaks.");
  if (loses(searched, MIN_AGAINST) && !disputed)
    return fail(
      `People let the agent’s wording stand in ${searched.against} of the ${searched.for + searched.against} drafts that it would have changed since it was proposed.`,
    );
  if (all.for === 0) return thin("No edit supports it.");
  if (disputed) return thin("People disagree: at least one person usually words these another way. Settle that first.");
  if (!isCommon) return thin(`Its edits come from fewer than ${COMMON.subjects} subjects or ${COMMON.people} people.`);
  const atWorst = { for: all.for, against: all.against + unknown };
  if (binomialTestBits(atWorst) >= BITS.picked || binomialTestBits(searched) >= BITS.searched)
    return { verdict: "pass" as const };
  if (unknown === 0) return thin("It has too few edits to rule out chance.");
  return thin(
    `It could break up to ${counted(atWorst.against, "draft")}. New drafts are searched for the phrase, which will settle it.`,
  );
}
