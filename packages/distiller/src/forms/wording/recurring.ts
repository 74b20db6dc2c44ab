import {
  adds,
  grouped,
  type History,
  isCommon,
  MAX_PHRASE_WORDS,
  type Rows,
  removes,
  type Treatment,
} from "@overrule/core";
import { ANY_DATE, stretchesOf } from "@overrule/language";

const SIDES = ["removed", "added"] as const;
export type Side = (typeof SIDES)[number];

/** One change in one draft. */
export interface Alteration extends Record<Side, string[][]> {
  row: number;
  /** Its part of the edit's size. */
  size: number;
  /** The nearest words that stayed. */
  before: string[];
  after: string[];
}

export interface Recurring {
  side: Side;
  phrase: string;
  words: number;
  found: Alteration[];
}

const SMALL_WORDS = new Set(
  `a an and are as at be been but by can do for from had has have i if in is it its me of on or our so that the their
   them they this to us was we were will with you your [date] [number]`.split(/\s+/),
);

export function alterationsIn(history: History, rows: Rows): Alteration[] {
  return [...rows].flatMap((row) => {
    const { size, changes } = history.treatments.get(row) as Treatment;
    const lengthOf = ({ removed, added }: Record<Side, string>) => removed.length + added.length;
    const total = changes.reduce((sum, change) => sum + lengthOf(change), 0) || 1;
    return changes.map((change) => ({
      row,
      size: (size * lengthOf(change)) / total,
      removed: stretchesOf(change.removed),
      added: stretchesOf(change.added),
      before: stretchesOf(change.before).at(-1) ?? [],
      after: stretchesOf(change.after)[0] ?? [],
    }));
  });
}

export const rowsOf = (alterations: readonly Alteration[]) => new Set(alterations.map(({ row }) => row));

/** Mines the phrases that are frequent enough not to be any one person's words. No other text of an edit is used. */
export function recurringIn(history: History, alterations: readonly Alteration[]): Recurring[] {
  const recurring: Recurring[] = [];
  for (const side of SIDES) {
    const isNet = side === "removed" ? removes : adds;
    // Apriori: a phrase is at most as frequent as its prefix, so each round extends only the frequent ones.
    let places = alterations.flatMap((alteration) =>
      alteration[side].flatMap((stretch) => stretch.map((_, at) => ({ alteration, stretch, at }))),
    );
    for (let words = 1; words <= MAX_PHRASE_WORDS && places.length > 0; words++) {
      const byPhrase = grouped(
        places.filter(({ stretch, at }) => at + words <= stretch.length),
        ({ stretch, at }) => stretch.slice(at, at + words).join(" "),
      );
      const common = [...byPhrase].filter(([, own]) =>
        isCommon(
          history,
          own.map(({ alteration }) => alteration.row),
        ),
      );
      places = common.flatMap(([, own]) => own);
      for (const [phrase, own] of common) {
        // Promises of a date are worded in many ways, and the date is all that they share.
        const isDate = side === "removed" && phrase === ANY_DATE;
        if (!isDate && phrase.split(" ").every((word) => SMALL_WORDS.has(word))) continue;
        const found = [...new Set(own.map(({ alteration }) => alteration))].filter(({ row }) =>
          isNet(history.treatments.get(row) as Treatment, phrase),
        );
        if (isCommon(history, rowsOf(found))) recurring.push({ side, phrase, words, found });
      }
    }
  }
  return recurring;
}

/** The phrase that best summarizes some changes, scored by support times the square root of its length. */
export function strongest(recurring: readonly Recurring[], among: ReadonlySet<Alteration>) {
  let best: (Recurring & { score: number }) | undefined;
  for (const one of recurring) {
    if (one.found.length * Math.sqrt(one.words) <= (best?.score ?? 0)) continue;
    const found = one.found.filter((alteration) => among.has(alteration));
    const score = found.length * Math.sqrt(one.words);
    if (score > (best?.score ?? 0)) best = { ...one, found, score };
  }
  return best;
}
