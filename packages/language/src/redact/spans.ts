const LABELS = [
  "e-mail",
  "phone",
  "card",
  "iban",
  "account",
  "national id",
  "ip",
  "secret",
  "name",
  "address",
  "birthdate",
  "redacted",
] as const;

export type Span = { start: number; end: number; label: (typeof LABELS)[number] };
export type Finder = (text: string) => Span[];

/**
 * Masks placeholders in the searchable text. It cannot occur in the input, because NUL is replaced
 * first.
 */
export const HIDDEN = "\0";

const PLACEHOLDER = new RegExp(`\\[(?:${LABELS.join("|")})\\]`, "g");

/**
 * The text as finders read it, with every offset unchanged. Typographic spaces, dashes and digits become plain ones,
 * and placeholders are hidden, so that "[phone]" is not taken for the word.
 */
export function searchable(text: string) {
  const view = text.replace(PLACEHOLDER, hide);
  if (!/[\u0080-\uFFFF]/.test(view)) return view;
  return view
    .replace(/\p{Zs}/gu, " ")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/\u2019/g, "'")
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u0660-\u0669\u06F0-\u06F9]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

export function hide(stretch: string) {
  return HIDDEN.repeat(stretch.length);
}

/** The matches that `accept` agrees to. Where `pattern` captures, its last group is the value and must end the match. */
export function spansOf(
  text: string,
  pattern: RegExp,
  label: Span["label"],
  accept: (value: string, start: number, end: number) => boolean = () => true,
) {
  const spans: Span[] = [];
  // Not `matchAll`, which copies the pattern: that would be most of the time spent on a short text.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const value = match.at(-1) ?? match[0];
    const end = match.index + match[0].length;
    const start = end - value.length;
    if (accept(value, start, end)) spans.push({ start, end, label });
  }
  return spans;
}

/** Spans that overlap become one placeholder, so that no part of either is left. */
export function replaceSpans(text: string, spans: readonly Span[]) {
  let result = "";
  let done = 0;
  for (const { start, end, label } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) result += `${text.slice(done, start)}[${label}]`;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
