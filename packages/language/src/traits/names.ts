import { fold } from "../reading/normalize.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";

export const ALSO_NAMES: Pick = ({ alsoNames }) => alsoNames;
const NO_NAMES: Pick = ({ people, notInNames }) => [people, notInNames].filter(Boolean).join("|");
const CAPITALIZED_RUN = /(?<![\p{L}\p{M}])(?:\p{Lu}\p{Ll}+|\[name\])(?: (?:\p{Lu}\p{Ll}+|\[name\])){1,3}/gu;

/**
 * Removes the names of people and organizations that contain a trait word: "Gay Peterson" and
 * "Catholic Charities", but not "Muslim Customer".
 */
export function withoutNames(vocabulary: Vocabulary, sentence: string) {
  return sentence.replace(CAPITALIZED_RUN, (run: string, index: number) => {
    const words = run.split(" ");
    const isAlsoName = words.map((word) => vocabulary.has(ALSO_NAMES, fold(word), "whole"));
    const couldBeName = (at: number) =>
      at in words && !isAlsoName[at] && !vocabulary.has(NO_NAMES, fold(words[at] as string));
    // A sentence starts with a capital anyway, and in Title Case all words do.
    if (words.length > 3) return run;
    const firstName = /(?:^|[.!?]\s*)$/.test(sentence.slice(Math.max(0, index - 3), index)) ? 1 : 0;
    const isInName = (at: number) =>
      couldBeName(at + 1) || (at > firstName && !(at + 1 in words) && couldBeName(at - 1));
    return words.map((word, at) => (isAlsoName[at] && isInName(at) ? "," : word)).join(" ");
  });
}
