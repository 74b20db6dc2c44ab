import { diffArrays } from "diff";
import { type Change, type Edit, LONGEST_PASSAGE, MOST_CHANGES } from "./edit.ts";
import { isTypo } from "./typo.ts";
import { bare, isWeighty, markOf, tokensOf } from "./words.ts";

/** In words. Of either text, the lesser of `kept` and a half is ever kept. */
const MOST = { kept: 60, inChange: 24, context: 3, between: 2, changed: 400, compared: 5000 };
/** From this size on, the person has written a text of their own, and none of it is kept. */
export const REWRITTEN = 0.6;
/** Within quotation marks, on a line of a reply's history, or the rest of a sentence that begins like “You said”. */
const QUOTATION =
  /"[^"\n]{0,2000}"|“[^“”]{0,2000}”|«[^«»]{0,2000}»|„[^„“]{0,2000}“|^[ \t]*>.*$|(?<!\S)['‘](?:[^'‘’\n]|\b['’]\b){1,2000}['’]\B|(?<=(?:^|[.!?] )(?:as )?you (?:wrote|said|put it|told us|asked us)\b[,:]? )[^.!?\n"“«„]+/gim;

type Word = { written: string; bare: string; isQuoted: boolean };
type Span = { from: number; to: number };
type Hunk = { removed: Span; added: Span };

/** This many words in a row that the customer also wrote are theirs, with or without quotation marks. */
const ECHO = 4;
const runAt = (words: readonly Word[], at: number) => bareIn(words, { from: at, to: at + ECHO }).join(" ");

function wordsOf(text: string, theirRuns?: ReadonlySet<string>): Word[] {
  const quotations = [...text.matchAll(QUOTATION)].map(
    ({ index, 0: quotation }) => [index, index + quotation.length] as const,
  );
  let [end, next] = [0, 0];
  const words = tokensOf(text).flatMap((written) => {
    const start = text.indexOf(written, end);
    end = start + written.length;
    while ((quotations[next]?.[1] ?? Infinity) <= start) next++;
    const word = { written, bare: bare(written), isQuoted: (quotations[next]?.[0] ?? Infinity) < end };
    return word.bare ? word : [];
  });
  for (let at = 0; theirRuns?.size && at + ECHO <= words.length; at++)
    if (theirRuns.has(runAt(words, at))) for (const word of words.slice(at, at + ECHO)) word.isQuoted = true;
  return words;
}

const lengthOf = ({ from, to }: Span) => to - from;
const bareIn = (words: readonly Word[], span?: Span) => words.slice(span?.from, span?.to).map((word) => word.bare);

/** Where two texts differ by more than a typo. Undefined where they differ too much to line up. */
function hunksOf(draft: readonly Word[], final: readonly Word[]) {
  if (Math.max(draft.length, final.length) > MOST.compared) return undefined;
  const parts = diffArrays(bareIn(draft), bareIn(final), { maxEditLength: MOST.changed });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let [inDraft, inFinal] = [0, 0];
  for (const { added, removed, count } of parts) {
    const start = { removed: { from: inDraft, to: inDraft }, added: { from: inFinal, to: inFinal } };
    if (!added) inDraft += count;
    if (!removed) inFinal += count;
    if (!added && !removed) continue;
    if (hunks.at(-1)?.removed.to !== start.removed.from) hunks.push(start);
    const hunk = hunks.at(-1) as Hunk;
    [hunk.removed.to, hunk.added.to] = [inDraft, inFinal];
  }
  const isStutter = ({ removed, added }: Hunk) => {
    const [before, word = "", after] = [-1, 0, 1].map((shift) => draft[removed.from + shift]?.bare);
    return lengthOf(removed) === 1 && lengthOf(added) === 0 && !isWeighty(word) && (word === before || word === after);
  };
  return hunks.filter((hunk) => !isStutter(hunk) && !isTypo(bareIn(draft, hunk.removed), bareIn(final, hunk.added)));
}

/** Two wordings of one sentence share a small word here and there, which would cut their phrases up. */
function joinNear(hunks: readonly Hunk[]) {
  const joined: Hunk[] = [];
  for (const hunk of structuredClone(hunks)) {
    const last = joined.at(-1);
    if (!last || hunk.removed.from - last.removed.to > MOST.between) joined.push(hunk);
    else [last.removed.to, last.added.to] = [hunk.removed.to, hunk.added.to];
  }
  return joined;
}

/** Quoted words are most often the customer's, so they are never kept. */
const passageOf = (words: readonly Word[], from: number, to: number) =>
  words
    .slice(from, to)
    .map(({ written, isQuoted }) => (isQuoted ? "[quoted]" : written.length > LONGEST_PASSAGE / 4 ? "…" : written))
    .filter((word, at, all) => word !== "[quoted]" || all[at - 1] !== word)
    .join(" ");

/** The changed words, and then the words around them, as far as there is room. */
function excerpts(draft: readonly Word[], final: readonly Word[], hunks: readonly Hunk[]) {
  const roomIn = (words: readonly Word[]) => Math.min(MOST.kept, Math.floor(words.length / 2));
  const room = { removed: roomIn(draft), added: roomIn(final) };
  let partial = hunks.length > MOST_CHANGES;
  function changed(words: readonly Word[], hunk: Hunk, side: keyof Hunk) {
    const { from, to } = hunk[side];
    let count = Math.min(to - from, room[side], MOST.inChange);
    while (passageOf(words, from, from + count).length > LONGEST_PASSAGE - 2) count--;
    room[side] -= count;
    partial ||= from + count < to;
    return `${passageOf(words, from, from + count)}${from + count < to ? " …" : ""}`.trim();
  }
  const kept = hunks
    .slice(0, MOST_CHANGES)
    .map((hunk) => ({ hunk, removed: changed(draft, hunk, "removed"), added: changed(final, hunk, "added") }));
  const reach = Math.min(MOST.context, Math.floor(Math.min(room.removed, room.added) / kept.length / 2));
  const changes = kept.map(({ hunk, ...words }, at): Change => {
    const { from, to } = hunk.removed;
    return {
      before: passageOf(draft, Math.max(from - reach, hunks[at - 1]?.removed.to ?? 0), from),
      ...words,
      after: passageOf(draft, to, Math.min(to + reach, hunks[at + 1]?.removed.from ?? Infinity)),
    };
  });
  return { changes, ...(partial && { partial }) };
}

/** What a person changed in a draft, with too little of either text to make it whole again. Not yet redacted. */
export function compare(draftText: string | undefined, finalText: string, customersText = ""): Edit {
  const mark = markOf(finalText);
  if (draftText === undefined) return { mark, changes: [] };
  const of = markOf(draftText);
  const theirs = wordsOf(customersText);
  const theirRuns = new Set(theirs.map((_, at) => runAt(theirs, at)));
  const [draft, final] = [wordsOf(draftText, theirRuns), wordsOf(finalText, theirRuns)];
  const hunks = draftText === finalText ? [] : hunksOf(draft, final);
  if (hunks?.length === 0) return { mark, of, size: 0, changes: [] };
  const changed = hunks?.reduce((sum, { removed, added }) => sum + lengthOf(removed) + lengthOf(added), 0);
  const size = changed ? Math.ceil((1000 * changed) / (draft.length + final.length)) / 1000 : 1;
  if (!hunks || size >= REWRITTEN) return { mark, of, size, changes: [], partial: true };
  const joined = excerpts(draft, final, joinNear(hunks));
  // The words between joined changes are in both texts, so one side would show what the other had no room for.
  return { mark, of, size, ...(joined.partial ? excerpts(draft, final, hunks) : joined) };
}
