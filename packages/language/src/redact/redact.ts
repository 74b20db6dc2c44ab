import { findBankAccounts, findCards, findIbans } from "./accounts.ts";
import { findBirthDates } from "./birth-dates.ts";
import { findEmails, findHandles, findIps } from "./internet.ts";
import { findJoinedNames } from "./joined-names.ts";
import { type KeptPhrase, keptPhrases } from "./kept.ts";
import { nameFinder } from "./listed-names.ts";
import { findNationalIds } from "./national-ids.ts";
import { findPeople } from "./people.ts";
import { findPhones } from "./phones.ts";
import { findSecrets } from "./secrets.ts";
import { withUsualSeparators } from "./separators.ts";
import { classificationOf, sparingSignalWords } from "./signal-words.ts";
import { type Finder, replaceSpans, type Span, searchable } from "./spans.ts";
import { findStreets } from "./streets.ts";

const MAX_ROUNDS = 6;

/**
 * Redacts free text for storage. Personal values and `names` become placeholders, and characters
 * that Postgres rejects (NUL, lone surrogates) become U+FFFD. A phrase in `keep`, such as a
 * vendor's name, is never treated as a person or a street. Idempotent.
 */
export function redact(text: string, names: readonly string[] = [], keep: () => readonly KeptPhrase[] = () => []) {
  const isKept = keptPhrases(keep);
  return replaceAll(text, names, (view) => {
    const streets = findStreets(view).filter(({ start, end }) => !isKept(view.slice(start, end)));
    const [birthDates, accounts] = /\d/.test(view) ? [findBirthDates(view), findBankAccounts(view)] : [[], []];
    const people = [...sparingSignalWords(view, findPeople(view, isKept)), ...findJoinedNames(view, isKept)];
    return [...birthDates, ...findValues(view), ...accounts, ...streets, ...people];
  });
}

/**
 * Like `redact`, for a value that is matched exactly, such as a choice or a tool's name. It skips
 * the detection of names and streets, which would merge the vendors "Ada Foods" and "Maria Rossi"
 * into one value.
 */
export const redactIdentifier = (text: string, names: readonly string[] = []) => replaceAll(text, names, findValues);

const SAMPLE =
  "Spoke to Mrs Ada Gonzalez of 12 High Street, born 3 May 1980, tel +44 20 7946 0958, card 4111.1111.1111.1111";
let compiled: Promise<void> | undefined;

/**
 * Warms up the regular expressions one finder at a time, so that the first texts with a number do
 * not block other requests. V8 compiles a pattern on its first and second use, and again for text
 * beyond Latin-1.
 */
export function compilePatterns(yieldToEventLoop: () => Promise<void>) {
  compiled ??= (async () => {
    for (const text of [SAMPLE, SAMPLE, `“${SAMPLE}”`])
      for (const find of [findPeople, findStreets, findBirthDates, findNumbers, findValues, classificationOf]) {
        await yieldToEventLoop();
        find(text, () => false);
      }
  })();
  return compiled;
}

function replaceAll(text: string, names: readonly string[], find: Finder) {
  const findNames = names.length ? nameFinder(names) : undefined;
  let current = text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
  // Taking a value out can uncover one that was run together with it, so look again until nothing is found.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const view = searchable(current);
    const spans = [...find(view), ...(findNames?.(view) ?? [])];
    if (!spans.length) return current;
    current = replaceSpans(current, spans);
  }
  // Only crafted input keeps uncovering values, and following it to the end would take quadratic
  // time.
  return "[redacted]";
}

/** Finds values by their format. If two finders match the same span, the earlier one labels it. */
function findValues(text: string) {
  const spans = [...findSecrets(text), ...findEmails(text), ...findHandles(text)];
  return /\d/.test(text) ? [...spans, ...findOddlySeparated(text), ...findNumbers(text)] : spans;
}

const findNumbers: Finder = (text) =>
  [findIbans, findNationalIds, findCards, findIps, findPhones].flatMap((find) => find(text));

function findOddlySeparated(original: string): Span[] {
  const usual = withUsualSeparators(original);
  if (!usual) return [];
  const positionOf = (at: number) => usual.positions[at] as number;
  return findNumbers(usual.text).map(({ start, end, label }) => ({
    start: positionOf(start),
    end: positionOf(end - 1) + 1,
    label,
  }));
}
