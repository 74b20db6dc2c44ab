import { fold } from "../reading/normalize.ts";
import { vocabularyFor } from "../reading/vocabulary.ts";
import { saysOneOff } from "../reasons/one-off.ts";
import { traitInSentence } from "../traits/find.ts";
import { ALSO_NAMES } from "../traits/names.ts";
import { hide, type Span } from "./spans.ts";

/** How many characters on either side of a name can belong to the same phrase. */
const CONTEXT_LENGTH = 40;
const MAX_NAME_LENGTH = 80;

/** A text's classification: whether it is a one-off, and which protected trait it cites. */
export const classificationOf = (text: string) =>
  `${saysOneOff(vocabularyFor(), text)} ${traitInSentence(vocabularyFor(), text)}`;

/**
 * Removes from detected names the words that make a reason a one-off or cite a protected trait.
 * "Nur" is a given name, but "[name] dieses Mal" would be learned as a rule. A word that is often a
 * name, such as "Gay", is still redacted.
 */
export function sparingSignalWords(text: string, names: readonly Span[]): Span[] {
  return names.flatMap((span) => {
    if (span.end - span.start > MAX_NAME_LENGTH) return span;
    const from = Math.max(0, span.start - CONTEXT_LENGTH);
    const without = (words: string, { start, end }: Span) =>
      words.slice(0, start - from) + hide(text.slice(start, end)) + words.slice(end - from);
    let around = text.slice(from, span.end + CONTEXT_LENGTH);
    const reading = classificationOf(around);
    if (reading === "false undefined" || classificationOf(without(around, span)) === reading) return span;

    const redacted: Span[] = [];
    let joinsLast = false;
    for (const { 0: word, index } of text.slice(span.start, span.end).matchAll(/\S+/g)) {
      const part = { ...span, start: span.start + index, end: span.start + index + word.length };
      const isName =
        vocabularyFor().has(ALSO_NAMES, fold(word), "whole") || classificationOf(without(around, part)) === reading;
      if (isName) {
        around = without(around, part);
        redacted.push(joinsLast ? { ...part, start: (redacted.pop() as Span).start } : part);
      }
      joinsLast = isName;
    }
    return redacted;
  });
}
