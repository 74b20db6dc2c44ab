import { inWords, stemOf, type Term, termsOf } from "@overrule/language";
import { traitInName } from "../guards/traits.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import { commonest, grouped } from "../history/tally.ts";
import { surprise } from "../replay/significance.ts";

export const MIN_MENTIONS = 5;
const MAX_REASONS_READ = 3000;
/** The margin on top of the Bonferroni correction for the number of terms. About one kind in 250 gets a false hint. */
const MARGIN_BITS = 8;
const MIN_FREQUENCY_RATIO = 3;
/** The minimum size of the comparison group for a significance test. */
const MIN_OTHER_REASONS = 10;
const MAX_HINTS = 3;

export interface Recurring {
  key: string;
  words: string;
  /** The unexplained corrections that mention it. */
  rows: number[];
}

const stemsOf = (texts: readonly string[]) =>
  new Set(texts.flatMap((text) => inWords(text).match(/\p{L}+/gu) ?? []).map(stemOf));

/** The stems of all that the kind declares. A reason that uses them speaks of nothing new. */
function declaredStems({ kind, columns }: History) {
  const values = [...columns.values()].flatMap((column) => ("values" in column ? column.values : []));
  const fields = [...kind.facts, ...kind.parameters].flatMap(({ name, title, description }) => [
    name,
    title,
    description,
  ]);
  const steps = kind.steps.flatMap(({ name, description }) => [name, description]);
  const texts = [kind.name, ...kind.decisions, ...fields, ...steps, ...values].filter(
    (text) => typeof text === "string",
  );
  return stemsOf(texts);
}

/**
 * The terms that are far commoner in the reasons of unexplained corrections than in other reasons, and that are no
 * declared fact, protected trait or likely name. The most mentioned come first.
 */
export function recurringTerms(history: History, isUnexplained: (row: number) => boolean): Recurring[] {
  const told = history.rows.filter((row) => history.about(row).reason !== null);
  const own = told.filter((row) => isUnexplained(row) && history.counts(row)).subarray(-MAX_REASONS_READ);
  if (own.length < MIN_MENTIONS) return [];
  const others = told.filter((row) => !isUnexplained(row)).subarray(-MAX_REASONS_READ);
  const [here, elsewhere] = [sightingsIn(history, own), sightingsIn(history, others)];
  const tested = [...here].filter(([key, { length }]) => length + (elsewhere.get(key)?.length ?? 0) >= MIN_MENTIONS);
  const declared = declaredStems(history);
  const factStems = [...stemsOf(history.kind.facts.map(({ name }) => name))];

  function standsOut(count: number, outside: number) {
    if (count < MIN_MENTIONS) return false;
    if (others.length < MIN_OTHER_REASONS) return outside === 0 && count * 2 >= own.length;
    const whole = { for: count + outside, against: own.length + others.length - count - outside };
    return (
      count / own.length >= (MIN_FREQUENCY_RATIO * outside) / others.length &&
      surprise({ for: count, against: own.length - count }, whole) >= Math.log2(tested.length) + MARGIN_BITS
    );
  }
  function mayBeName(stem: string) {
    const seen = [here, elsewhere].flatMap((sightings) => sightings.get(stem) ?? []);
    return (
      seen.filter(({ isName }) => isName).length * 4 >= seen.length || !seen.some(({ isName }) => isName === false)
    );
  }

  /** "Small" in "small amount" only qualifies a declared fact. */
  function qualifiesFact({ key, rows }: Recurring) {
    const beside = factStems.reduce((sum, stem) => sum + (here.get(`${key} ${stem}`)?.length ?? 0), 0);
    return beside * 2 > rows.length;
  }

  return tested
    .filter(([key, { length }]) => standsOut(length, elsewhere.get(key)?.length ?? 0))
    .map(([key, seen]) => ({ key, words: wordsFor(seen), rows: seen.map(({ row }) => row) }))
    .filter(({ key }) => key.split(" ").every((stem) => !declared.has(stem) && !mayBeName(stem)))
    .filter((term) => !traitInName(history.kind, term.words) && !qualifiesFact(term))
    .sort((a, b) => weightOf(b) - weightOf(a));
}

export const wordsFor = (seen: readonly Term[]) => commonest(seen, ({ words }) => words) ?? "";

/** "Store credit" says more than "store", even where a few reasons have only the one word. */
const weightOf = ({ key, rows }: Recurring) => rows.length * (key.includes(" ") ? 1.2 : 1);

function sightingsIn(history: History, rows: Rows) {
  const terms = [...rows].flatMap((row) => termsOf(history.about(row).reason ?? "").map((term) => ({ ...term, row })));
  return grouped(terms, ({ key }) => key);
}

/** Removes near-duplicate terms: those that occur in mostly the same corrections as an earlier one. */
export function distinctTerms(terms: readonly Recurring[]) {
  const covered = new Set<number>();
  return terms
    .filter(({ rows }) => {
      const isNew = rows.filter((row) => covered.has(row)).length * 2 < rows.length;
      if (isNew) for (const row of rows) covered.add(row);
      return isNew;
    })
    .slice(0, MAX_HINTS);
}
