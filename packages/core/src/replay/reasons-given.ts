import { counted, listed } from "@overrule/language";
import { factLabel } from "../condition/describe.ts";
import type { Replayed } from "../forms/form.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import type { Draft } from "../lesson/lesson.ts";
import { factsRuledOut } from "./ruled-out-facts.ts";
import { unreadableAmong } from "./unreadable-reasons.ts";

/**
 * Downgrades a verdict to `thin` if the lesson rests on a fact that its reasons rule out, or on reasons in an
 * unsupported language, since those may say "just this once" or cite a protected trait.
 */
export function downgradeByReasons(
  history: History,
  lesson: Draft,
  replayed: Replayed,
  passesWithout: (rows: Rows) => boolean,
): Replayed {
  const { summary, evidence } = replayed;
  if (summary.verdict === "fail") return replayed;
  const doubts: string[] = [];
  const remarks: string[] = [];

  const { ruledOut } = factsRuledOut(history, lesson, evidence);
  if (ruledOut.length > 0) {
    const labels = ruledOut.map((fact) => factLabel(history.kind, fact));
    doubts.push(`Most of the reasons given say that it is not about ${listed(labels, "or")}.`);
  }

  const unread = unreadableAmong(history, evidence);
  if (unread.length > 0) {
    const stands = summary.verdict === "pass" && unread.length * 2 < evidence.length && passesWithout(unread);
    const which = `${counted(unread.length, "correction has a reason", "corrections have reasons")} in a language that Overrule cannot read`;
    if (stands) remarks.push(`${which}. It passes without ${unread.length === 1 ? "that one" : "them"}.`);
    else
      doubts.push(
        `${which}, so a one-off or a protected trait would go unseen. Read them before you approve it, or add the language to the kind's "languages".`,
      );
  }

  if (doubts.length + remarks.length === 0) return replayed;
  const verdict = doubts.length > 0 ? "thin" : summary.verdict;
  return { ...replayed, summary: { ...summary, verdict, notes: [...doubts, ...summary.notes, ...remarks] } };
}
