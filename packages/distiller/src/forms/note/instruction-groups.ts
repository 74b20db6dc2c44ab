import type { History, Instruction } from "@overrule/core";
import { isForThisCaseOnly, vocabularyFor } from "@overrule/language/reading";
import type { Wording } from "./clearest-wording.ts";
import { groupMessages, type Message } from "./grouping/group.ts";
import type { KnownNote } from "./known-notes.ts";
import { type ReadMessage, readMessages, type TextEmbedder } from "./read-messages.ts";

/** This many of a note's latest instructions stand for it, so that a restart does not embed all that was ever said. */
const EVIDENCE_COMPARED = 12;

/** An instruction, or with no row, the text of a known note. */
export type Member = Message & Wording & { row: number | undefined };

interface Remembered {
  message: ReadMessage;
  wasCompared: boolean;
}

/** What one job leaves for the next. A vector is held only as long as the history holds its instruction. */
interface Memory {
  model: string | undefined;
  byInstruction: WeakMap<Instruction, Remembered>;
  byNoteText: Map<string, Remembered>;
}
const memories = new WeakMap<History, Memory>();

/** The instructions that are evidence of no note, and the latest of each note. */
function rowsToCompare(history: History, known: ReadonlyMap<string, KnownNote>) {
  const vocabulary = vocabularyFor(history.kind.languages);
  const cited = new Set<number>();
  const ofNotes = [...known].flatMap(([note, { evidence }]) => {
    const rows = [...evidence].flatMap((id) => history.instructionRowOf(id) ?? []).sort(history.byTime);
    for (const row of rows) cited.add(row);
    return rows.slice(-EVIDENCE_COMPARED).map((row) => ({ row, note }));
  });
  const others = [...history.instructions]
    .filter(([row, { text, taught }]) => !cited.has(row) && (taught || !isForThisCaseOnly(vocabulary, text)))
    .map(([row]) => ({ row, note: undefined }));
  return [...ofNotes, ...others].map((one) => ({ ...one, said: history.instructions.get(one.row) as Instruction }));
}

/**
 * Groups a history's instructions with each other and with the known notes. Call `done` once the groups have been acted
 * on, and the next job compares only what is new.
 */
export async function groupInstructions(
  history: History,
  known: ReadonlyMap<string, KnownNote>,
  embedder: TextEmbedder | undefined,
) {
  const vocabulary = vocabularyFor(history.kind.languages);
  const last = memories.get(history);
  const memory: Memory =
    last && last.model === embedder?.id
      ? last
      : { model: embedder?.id, byInstruction: new WeakMap(), byNoteText: new Map() };

  const rows = rowsToCompare(history, known);
  const notes = [...known].flatMap(([note, { lesson }]) => (lesson.note?.text ? { note, text: lesson.note.text } : []));
  const all = rows.map(({ said }) => said);
  const unread = all.filter((said) => !memory.byInstruction.has(said));
  const unreadNotes = notes.filter(({ text }) => !memory.byNoteText.has(text));
  const read = await readMessages(vocabulary, [...unread, ...unreadNotes], embedder, all);
  const remembered = (index: number) => ({ message: read[index] as ReadMessage, wasCompared: false });
  for (const [index, said] of unread.entries()) memory.byInstruction.set(said, remembered(index));
  for (const [index, { text }] of unreadNotes.entries()) memory.byNoteText.set(text, remembered(unread.length + index));
  memory.byNoteText = new Map(notes.map(({ text }) => [text, memory.byNoteText.get(text) as Remembered]));
  memories.set(history, memory);

  const entries = [
    ...notes.map(({ note, text }) => ({ note, row: undefined, taught: false, held: memory.byNoteText.get(text) })),
    ...rows.map(({ note, row, said }) => ({ note, row, taught: said.taught, held: memory.byInstruction.get(said) })),
  ].map((entry) => ({ ...entry, held: entry.held as Remembered }));
  const members = entries.map(
    ({ held, ...rest }): Member => ({ ...held.message, ...rest, isFresh: !held.wasCompared }),
  );
  return {
    ...groupMessages(vocabulary, members, embedder),
    done() {
      for (const { held } of entries) held.wasCompared = true;
    },
  };
}
