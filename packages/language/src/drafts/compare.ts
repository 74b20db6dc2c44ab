import { diffArrays } from "diff";
import { type Change, type Edit, MAX_CHANGES, MAX_PASSAGE_LENGTH } from "./edit.ts";
import { isTypo } from "./typo.ts";
import { bare, isSignificant, markOf, tokensOf } from "./words.ts";

/** Limits, in words. At most `kept` words, or half of a text if that is fewer, are ever stored. */
const LIMITS = { kept: 60, inChange: 24, context: 3, between: 2, changed: 400, compared: 5000 };
/** An edit of this size or more is a rewrite, and none of its text is stored. */
export const REWRITTEN = 0.6;
/** Within quotation marks, on a line of a reply's history, or the rest of a sentence that begins like “You said”. */
const QUOTATION =
  /"[^"\n]{0,2000}"|“[^“”]{0,2000}”|«[^«»]{0,2000}»|„[^„“]{0,2000}“|^[ \t]*>.*$|(?<!\S)['‘](?:[^'‘’\n]|\b['’]\b){1,2000}['’]\B|(?<=(?:^|[.!?] )(?:as )?you (?:wrote|said|put it|told us|asked us)\b[,:]? )[^.!?\n"“«„]+/gim;

type Word = { written: string; bare: string; isQuoted: boolean };
type Span = { from: number; to: number };
type Hunk = { removed: Span; added: Span };

/**
 * This many consecutive words from the customer's text count as a quotation, even without quotation
 * marks.
 */
const MIN_QUOTED_RUN = 4;
const runAt = (words: readonly Word[], at: number) => bareIn(words, { from: at, to: at + MIN_QUOTED_RUN }).join(" ");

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
  for (let at = 0; theirRuns?.size && at + MIN_QUOTED_RUN <= words.length; at++)
    if (theirRuns.has(runAt(words, at))) for (const word of words.slice(at, at + MIN_QUOTED_RUN)) word.isQuoted = true;
  return words;
}

const lengthOf = ({ from, to }: Span) => to - from;
const bareIn = (words: readonly Word[], span?: Span) => words.slice(span?.from, span?.to).map((word) => word.bare);

/**
 * The hunks in which two texts differ by more than a typo. Undefined if they differ too much to
 * align.
 */
function hunksOf(draft: readonly Word[], final: readonly Word[]) {
  if (Math.max(draft.length, final.length) > LIMITS.compared) return undefined;
  const parts = diffArrays(bareIn(draft), bareIn(final), { maxEditLength: LIMITS.changed });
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
    return (
      lengthOf(removed) === 1 && lengthOf(added) === 0 && !isSignificant(word) && (word === before || word === after)
    );
  };
  return hunks.filter((hunk) => !isStutter(hunk) && !isTypo(bareIn(draft, hunk.removed), bareIn(final, hunk.added)));
}

/**
 * Merges nearby hunks. Two wordings of a sentence share the odd small word, which would fragment
 * their phrases.
 */
function joinNear(hunks: readonly Hunk[]) {
  const joined: Hunk[] = [];
  for (const hunk of structuredClone(hunks)) {
    const last = joined.at(-1);
    if (!last || hunk.removed.from - last.removed.to > LIMITS.between) joined.push(hunk);
    else [last.removed.to, last.added.to] = [hunk.removed.to, hunk.added.to];
  }
  return joined;
}

/** Quoted words are most often the customer's, so they are never kept. */
const passageOf = (words: readonly Word[], from: number, to: number) =>
  words
    .slice(from, to)
    .map(({ written, isQuoted }) => (isQuoted ? "[quoted]" : written.length > MAX_PASSAGE_LENGTH / 4 ? "…" : written))
    .filter((word, at, all) => word !== "[quoted]" || all[at - 1] !== word)
    .join(" ");

/** The changed words, and then the words around them, as far as there is room. */
function excerpts(draft: readonly Word[], final: readonly Word[], hunks: readonly Hunk[]) {
  const roomIn = (words: readonly Word[]) => Math.min(LIMITS.kept, Math.floor(words.length / 2));
  const room = { removed: roomIn(draft), added: roomIn(final) };
  let partial = hunks.length > MAX_CHANGES;
  function changed(words: readonly Word[], hunk: Hunk, side: keyof Hunk) {
    const { from, to } = hunk[side];
    let count = Math.min(to - from, room[side], LIMITS.inChange);
    while (passageOf(words, from, from + count).length > MAX_PASSAGE_LENGTH - 2) count--;
    room[side] -= count;
    partial ||= from + count < to;
    return `${passageOf(words, from, from + count)}${from + count < to ? " …" : ""}`.trim();
  }
  const kept = hunks
    .slice(0, MAX_CHANGES)
    .map((hunk) => ({ hunk, removed: changed(draft, hunk, "removed"), added: changed(final, hunk, "added") }));
  const reach = Math.min(LIMITS.context, Math.floor(Math.min(room.removed, room.added) / kept.length / 2));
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

/**
 * What a person changed in a draft, with too little of either text to reconstruct it. Not yet
 * redacted.
 */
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
  // The words between merged hunks are in both texts, so one side could reveal what the other
  // truncated. Fall back to unmerged hunks.
  return { mark, of, size, ...(joined.partial ? excerpts(draft, final, hunks) : joined) };
}
