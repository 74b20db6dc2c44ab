import { isUnreadable, vocabularyFor } from "@overrule/language/reading";
import type { Circumstances } from "../history/circumstances.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";

/** Where this many of the newest reasons can all be read, older ones cannot change a verdict. */
const NEWEST_READ = 300;
const answers = new WeakMap<Circumstances, boolean>();

/** Those of some decisions whose reasons are in a language that the kind has no words for. */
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
  return told.subarray(-NEWEST_READ).some(isUnread) ? told.filter(isUnread) : new Int32Array();
}
