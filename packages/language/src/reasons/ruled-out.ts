import { CONTRAST, type Pick, type Vocabulary } from "../reading/vocabulary.ts";

const NEXT: Pick = ({ rulesOutNext }) => rulesOutNext;
const LAST: Pick = ({ rulesOutLast }) => rulesOutLast;

/**
 * Splits a normalized reason into what it gives as the cause, and what it says is not the cause. In "nothing to do with
 * gold tier; the parcel was lost", those are "the parcel was lost" and "gold tier".
 */
export function splitRuledOut(vocabulary: Vocabulary, text: string, hasContent: (part: string) => boolean) {
  if (!vocabulary.has(NEXT, text) && !vocabulary.has(LAST, text)) return { given: text, ruledOut: "" };
  const given: string[] = [];
  const ruledOut: string[] = [];
  for (const clause of vocabulary.without(CONTRAST, text).split(",")) {
    const [next, last] = [NEXT, LAST].map((pick) => vocabulary.find(pick, clause.trim())[0]);
    const around = ({ start, end }: { start: number; end: number }) =>
      [clause.trim().slice(0, start), clause.trim().slice(end)] as const;
    if (next && hasContent(around(next)[1])) {
      given.push(around(next)[0]);
      ruledOut.push(around(next)[1]);
    } else if (last) {
      const [before, after] = around(last);
      // "Gold tier, but that is not why" rules out the clause before.
      ruledOut.push(hasContent(before) ? before : (given.pop() ?? ""));
      given.push(after);
    } else if (clause.trim()) given.push(clause);
  }
  const joined = (parts: string[]) => parts.map((part) => part.trim()).join(" , ");
  return { given: joined(given), ruledOut: joined(ruledOut) };
}
