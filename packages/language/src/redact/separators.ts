import { HIDDEN } from "./spans.ts";

/** Anything short that is no letter or digit. A comma with a space after it parts the items of a list instead. */
const SEPARATOR = String.raw`(?!, |\n)[^\p{L}\d\p{Sc}%()${HIDDEN}]{1,3}`;
const grouped = (first: string, ...rest: string[]) => `(?:${first})(${SEPARATOR})(?:${rest.join(String.raw`)\1(?:`)})`;

/** How cards, social security numbers and phone numbers are grouped. Each has one separator throughout. */
const SHAPES = [
  grouped(String.raw`\d{4}`, String.raw`\d{4}`, String.raw`\d{4}`, String.raw`\d{4}`),
  grouped(String.raw`\d{4}`, String.raw`\d{6}`, String.raw`\d{4,5}`),
  grouped(String.raw`\d{3}`, String.raw`\d{2,3}`, String.raw`\d{4}`),
  grouped(String.raw`0\d{1,4}`, String.raw`\d{3,4}`, String.raw`\d{3,4}`),
  String.raw`\+\d{1,3}(${SEPARATOR})\d{1,5}(?:\1\d{2,7}){1,4}`,
].map((shape) => new RegExp(String.raw`(?<!\d[^\s\d]?)${shape}(?![^\s\d]?\d)`, "gu"));
/** "4 1 1 1 …", as a number is dictated. */
const SPELLED_OUT = /(?<!\d[ .-]?)\d([ .-])\d(?:\1\d){7,17}(?![ .-]?\d)/g;

/**
 * The text with such numbers written in the usual way, with dashes, and the position in `text` of each character of
 * that. Undefined where no number has unusual separators.
 */
export function withUsualSeparators(text: string) {
  if (!/\d(?:\D{0,3}\d){8}/.test(text)) return undefined;
  const changes = new Map<number, string>();
  const rewrite = (shape: RegExp, usual: (separator: string) => string) => {
    for (const { 0: number, 1: separator = "", index } of text.matchAll(shape)) {
      if (usual(separator) === separator) continue;
      for (const gap of number.matchAll(/(?<=\d)\D+/g))
        for (let at = 0; at < gap[0].length; at++)
          changes.set(index + gap.index + at, at === 0 ? usual(separator) : "");
    }
  };
  for (const shape of SHAPES) rewrite(shape, (separator) => (separator === " " ? " " : "-"));
  rewrite(SPELLED_OUT, () => "");
  if (changes.size === 0) return undefined;
  const positions = Array.from({ length: text.length }, (_, at) => at).filter((at) => changes.get(at) !== "");
  return { text: positions.map((at) => changes.get(at) ?? text[at]).join(""), positions };
}
