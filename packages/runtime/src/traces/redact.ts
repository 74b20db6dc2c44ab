import { findCards, findIbans } from "./redact/accounts.ts";
import { findEmails, findIps } from "./redact/addresses.ts";
import { nameFinder } from "./redact/names.ts";
import { findNationalIds } from "./redact/national-ids.ts";
import { findPhones } from "./redact/phones.ts";
import { findSecrets } from "./redact/secrets.ts";
import { type Finder, replaceSpans, searchable } from "./redact/spans.ts";

// Where two find the same stretch, the earlier one names it.
const FINDERS = [findSecrets, findEmails, findIbans, findNationalIds, findCards, findIps, findPhones];
/** The others find only values with a digit. */
const FINDERS_OF_WORDS = [findSecrets, findEmails];
/** As many a step's id or name is. Too short for a key, it can only be a name. */
const ONE_WORD = /^[a-z_]{1,19}$/i;
const MAX_ROUNDS = 6;

/**
 * Free text as it may be stored: personal values and `names` give way to placeholders, and what Postgres refuses (NUL,
 * half a surrogate pair) to U+FFFD. Redacting the result again changes nothing.
 */
export function redact(text: string, names: readonly string[] = []) {
  if (names.length === 0 && ONE_WORD.test(text)) return text;
  const findNames = names.length ? nameFinder(names) : undefined;
  let current = text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
  // Taking a value out can uncover one that was run together with it, so look again until nothing is found.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const view = searchable(current);
    const finders: Finder[] = /\d/.test(view) ? FINDERS : FINDERS_OF_WORDS;
    const spans = [...finders.flatMap((find) => find(view)), ...(findNames?.(view) ?? [])];
    if (!spans.length) return current;
    current = replaceSpans(current, spans);
  }
  // Only a text built for it uncovers one value after another, and following it to the end would be quadratic.
  return "[redacted]";
}
