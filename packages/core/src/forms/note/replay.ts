import { counted } from "@overrule/language";
import type { History } from "../../history/history.ts";
import { keep, type Rows } from "../../history/rows.ts";
import { tally } from "../../history/tally.ts";
import type { Version } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";
import type { Replayed } from "../form.ts";
import type { NoteFields } from "./schema.ts";

/** What a note needs to pass. */
const RECURRING = { conversations: 3, people: 2 };

const BASIS = "A note cannot be replayed. Its verdict rests on how often it was said, and by how many people.";
const ERASED = "Its words were erased. Write a new version.";

/** Saying a thing three times in one conversation counts once. */
function recurrenceOf(history: History, rows: Rows) {
  const conversationOf = (row: number) => history.instructions.get(row)?.conversation ?? history.idOf(row);
  return {
    conversations: tally(rows, conversationOf).length,
    taught: keep(rows, (row) => !!history.instructions.get(row)?.taught).length,
  };
}

const acceptances = /* @__PURE__ */ new WeakMap<Rows, Map<string, number>>();

/** By lesson id. Cached until the history changes, so that 500 notes do not each read every decision. */
function lastAcceptedAfterReading(history: History) {
  const known = acceptances.get(history.rows);
  if (known) return known;
  const times = new Map<string, number>();
  for (const row of history.rows)
    for (const { id } of history.about(row).recalled)
      if (history.isAccepted(row)) times.set(id, Math.max(times.get(id) ?? 0, history.timeOf(row)));
  acceptances.set(history.rows, times);
  return times;
}

/** When a person last said the same, or accepted a proposal that the agent made after reading the note. */
function lastConfirmation(history: History, { id }: Version, evidence: Rows) {
  let last = evidence.length > 0 ? history.timeOf(evidence.at(-1) as number) : undefined;
  const accepted = lastAcceptedAfterReading(history).get(id);
  if (accepted !== undefined) last = Math.max(last ?? 0, accepted);
  return last;
}

/** `replay` for a note: it counts the instructions that are cited for it, as far as the history holds them. */
export function replayNote(history: History, lesson: Version & NoteFields): Replayed {
  const cited = new Set((lesson.cites ?? []).flatMap((id) => history.instructionRowOf(id) ?? []));
  const said = Int32Array.from([...cited].sort(history.byTime));
  const evidence = keep(said, history.counts);
  const recurrence = recurrenceOf(history, evidence);
  const people = tally(evidence, (row) => history.about(row).actor).length;
  const recurs = recurrence.conversations >= RECURRING.conversations && people >= RECURRING.people;
  const tooRare = `To pass, a note must be said in ${RECURRING.conversations} conversations, by ${counted(RECURRING.people, "person", "people")}.`;
  const summary: Replay = {
    fixed: 0,
    broken: 0,
    agrees: 0,
    missed: 0,
    decisions: 0,
    corrections: evidence.length,
    people,
    disputed: false,
    usuallyProposed: null,
    steps: [],
    latest: { right: 0, of: 0 },
    comparedWith: null,
    verdict: lesson.note.text ? (recurs ? "pass" : "thin") : "fail",
    notes: lesson.note.text ? [...(recurs ? [] : [tooRare]), BASIS] : [ERASED],
    recurrence,
  };
  return {
    summary,
    evidence,
    fixed: said,
    broken: new Int32Array(),
    turnedAgainstAt: undefined,
    confirmedAt: lastConfirmation(history, lesson, evidence),
  };
}
