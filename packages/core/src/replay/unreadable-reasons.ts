import { isUnreadable, vocabularyFor } from "@overrule/language/reading";
import type { DecisionContext } from "../history/decision-context.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";

/** Where this many of the newest reasons can all be read, older ones cannot change a verdict. */
const MAX_REASONS_READ = 300;
const answers = new WeakMap<DecisionContext, boolean>();

/** The rows whose reasons are in a language that the kind has no vocabulary for. */
export function unreadableAmong(history: History, rows: Rows) {
  const vocabulary = vocabularyFor(history.kind.languages);
  const byReason = new Map<string, boolean>();
  function isUnread(row: number) {
    const about = history.about(row);
    if (about.reason === null) return false;
    const answer = answers.get(about) ?? byReason.get(about.reason) ?? isUnreadable(vocabulary, about.reason);
    answers.set(about, answer);
    byReason.set(about.reason, answer);
    return answer;
  }
  const told = rows.filter((row) => history.about(row).reason !== null);
  return told.subarray(-MAX_REASONS_READ).some(isUnread) ? told.filter(isUnread) : new Int32Array();
}
