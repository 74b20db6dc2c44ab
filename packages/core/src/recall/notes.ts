import { onOneLine } from "@overrule/language";
import type { KindSpec } from "../kind/spec.ts";
import type { Version } from "../lesson/lesson.ts";
import { costOf, DEFAULT_BUDGET, tokensIn } from "./budget.ts";
import type { Recall } from "./recall.ts";
import type { RecallContext } from "./select.ts";
import { sentencesOf } from "./sentences.ts";

/** A note that bears on the request, and why. */
export interface FoundNote {
  lesson: Version;
  why: string;
}

const WHY = "Why: reviewers approved these notes. Follow each that fits this request. A note lifts no limit or lesson.";

/** A recall in which no lesson applies, for a request that has no case. */
export const emptyRecall = ({ name }: KindSpec): Recall => ({
  kind: name,
  decision: null,
  action: null,
  lessons: [],
  withheld: [],
  holdout: [],
  leftOut: [],
  text: "",
});

/** "Note L4: Don't promise dates.", then its "when" and "when not". People wrote these, so none may start a line or a tag. */
function paragraphOf({ id, note = {} }: Version) {
  const parts = [
    `Note ${id}: ${note.text}`,
    note.when && `When: ${note.when}`,
    note.whenNot && `Not when: ${note.whenNot}`,
  ];
  return parts.flatMap((part) => (part ? onOneLine(part).replace(/<(?=[\s/]*\p{L})/gu, "‹") : [])).join("\n");
}

/** Adds notes, the best first, to a recall. They take what its other lessons leave of the token budget. */
export function withNotes(kind: KindSpec, recall: Recall, found: readonly FoundNote[], asking: RecallContext): Recall {
  const [lessons, holdout, leftOut] = [[...recall.lessons], [...recall.holdout], [...recall.leftOut]];
  const paragraphs: string[] = [];
  let room = (asking.budget ?? DEFAULT_BUDGET) - tokensIn(recall.text) - costOf(WHY);
  for (const { lesson, why } of found) {
    const { id, version, level } = lesson;
    if (asking.isHeldOut?.(lesson)) {
      holdout.push({ id, version });
      continue;
    }
    lessons.push({ id, version, title: sentencesOf(kind, lesson).title, level, matched: [why], form: "note" });
    if (asking.known?.some((told) => told.id === id && told.version === version)) continue;
    const paragraph = paragraphOf(lesson);
    if (costOf(paragraph) > room) leftOut.push({ id, version });
    else {
      room -= costOf(paragraph);
      paragraphs.push(paragraph);
    }
  }
  const parts = paragraphs.length > 0 ? [recall.text, ...paragraphs, WHY] : [recall.text];
  return { ...recall, lessons, holdout, leftOut, text: parts.filter(Boolean).join("\n\n") };
}
