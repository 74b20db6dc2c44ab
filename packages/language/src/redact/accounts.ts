import isIBAN from "validator/lib/isIBAN.js";
import isLuhnNumber from "validator/lib/isLuhnNumber.js";
import { withoutFigures } from "./figures.ts";
import { anyOf, before, digitsOf, isReference, LINK } from "./nearby.ts";
import { type Span, spansOf } from "./spans.ts";

// The package is CommonJS, and loaders differ on whether this one function arrives wrapped in its module.
const isIban = "default" in isIBAN ? (isIBAN.default as typeof isIBAN) : isIBAN;

const IBAN_START = /(?<![A-Z\d])[A-Z]{2} ?\d\d(?=((?:(?:\s{1,2}|[-._/·])?[A-Z\d]){11,30}))/gi;
const CALLED_IBAN = new RegExp(
  String.raw`\biban${LINK}([A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z]{4})?(?: (?=[A-Z]{0,3}\d)[A-Z\d]{1,4}\b){2,8}))`,
  "gi",
);

/** IBANs whose check digits are right, and mistyped ones that the text calls an IBAN. */
export function findIbans(text: string) {
  const spans: Span[] = [];
  for (const { 0: head, 1: rest = "", index: start } of text.matchAll(IBAN_START)) {
    // The words after an IBAN look like more of it, so try each place where it could end.
    const ends = [...rest.matchAll(/[A-Z\d]+/gi)].map((group) => start + head.length + group.index + group[0].length);
    const end = ends.findLast((end) => end - start >= 15 && isIban(text.slice(start, end).replace(/[._/·]/g, "")));
    if (end) spans.push({ start, end, label: "iban" });
  }
  const starts = new Set(spans.map(({ start }) => start));
  return [...spans, ...spansOf(text, CALLED_IBAN, "iban", (_, start) => !starts.has(start))];
}

const BRANCH = anyOf(String.raw`sort\s?code s/c routing transit aba bsb blz bankleitzahl`);
const ACCOUNT = anyOf(String.raw`accounts? acct?\.? a/c konto(?:nummer)? compte cuenta`);
const ACCOUNT_NUMBER = String.raw`(\d(?:[ -]?\d){5,19})(?![a-z\d])`;
const BRANCH_CODE = new RegExp(String.raw`\b${BRANCH}${LINK}${ACCOUNT_NUMBER}`, "gi");
const CALLED_ACCOUNT = new RegExp(String.raw`\b${ACCOUNT}${LINK}${ACCOUNT_NUMBER}`, "gi");
const OF_A_BANK = /\b(?:bank|checking|chequing|savings|kontonummer)\b|bancai?r/i;

/** An account's number is a ledger's or a customer's unless the text speaks of a bank, or gives a branch's code. */
export function findBankAccounts(text: string) {
  if (text.search(BRANCH_CODE) < 0 && !OF_A_BANK.test(text)) return [];
  const view = withoutFigures(text);
  // A sort code looks like a date.
  return [...spansOf(text, BRANCH_CODE, "account"), ...spansOf(view, CALLED_ACCOUNT, "account")];
}

const DIGIT_GROUPS = /(?<!\d)(?:\d{12,}|\d{4,8}(?:(?: {1,2}| - |[-.\n])\d{1,15}(?!\d))+)/g;
const CARD_WORD = /\b(?:cards?|cc|ccn|pan|visa|master ?card|amex|maestro|debit|\w*karte|carte|tarjeta|cartão)\b/i;
const CALLED_CARD = new RegExp(`(?<!(?:gift|loyalty|sim) )${CARD_WORD.source}${LINK}$`, "i");
// Broader than validator's `isCreditCard`, which knows no Maestro or Mir, and few of Discover's ranges.
const ISSUED =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[06-8]|6\d|06)\d{10,17}|(?:2[2-7]|5\d|8[126])\d{14}|3\d{13,15}|(?:1800|2131)\d{11})$/;
const PRINTED = /^\d{4}\D+(?:\d{4}\D+\d{4}\D+\d{4}|\d{6}\D+\d{4,5})$/;
const CONTINUED = /(?:[\w#+\p{Sc}]|\w-|\b\d{1,9}\.)$/u;
const CONTINUES = /^(?:\w|-[A-Z\d](?![a-z]))/;
const POSTAL_TRACKING = /^9[1-5]\d{18,}$/;

export function findCards(text: string) {
  const spans: Span[] = [];
  for (const { 0: run, index } of text.matchAll(DIGIT_GROUPS)) {
    if (run.length < 12 || POSTAL_TRACKING.test(digitsOf(run))) continue;
    const groups = [...run.matchAll(/\d+/g)].map((group) => ({ start: index + group.index, size: group[0].length }));
    // A run may hold more than the card: a year before it, its expiry after it, or a second card.
    let done = index;
    groups.forEach(({ start, size }, first) => {
      if (start < done || size < 4) return;
      const ends = groups.slice(first, first + 5).map((group) => group.start + group.size);
      const fits = ends.filter((end) => isCard(text, start, end, start === index && end === index + run.length));
      const end =
        fits.find((end) => PRINTED.test(text.slice(start, end)) && end < index + run.length - 4) ?? fits.at(-1);
      if (!end) return;
      spans.push({ start, end, label: "card" });
      done = end;
    });
  }
  return spans;
}

function isCard(text: string, start: number, end: number, isWholeRun: boolean) {
  const value = text.slice(start, end);
  const digits = digitsOf(value);
  if (digits.length < 12 || digits.length > 19 || !/^(?:\d{4,}\D+)*\d+$/.test(value)) return false;
  const lead = before(text, start);
  const isPrinted = PRINTED.test(value);
  const isValid = isLuhnNumber(digits);
  // A card number with one mistyped digit fails its checksum, but still reveals the card.
  if ((isValid || (isWholeRun && (isPrinted || value === digits))) && CALLED_CARD.test(lead)) return true;
  if (!isValid) return false;
  if (isPrinted && ISSUED.test(digits)) return isWholeRun || !isReference(text, start, end);
  const isPartOfMore = CONTINUED.test(lead) || CONTINUES.test(text.slice(end, end + 3));
  if (isPartOfMore || !(isWholeRun || value === digits)) return false;
  return !isReference(text, start, end) && (ISSUED.test(digits) || CARD_WORD.test(lead));
}
