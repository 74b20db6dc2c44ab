import { CONNECTIVES } from "../languages/instructions/connectives.ts";
import { plain } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { WordIndex } from "../reading/word-index.ts";
import { type Word, wordsOf } from "../reading/words.ts";
import { stemOf } from "../reasons/terms.ts";
import type { Phrase } from "./phrases.ts";

/** The verbs in `get_order` and `hasPhoto`, which nobody says. */
const NAME_VERBS = /\b(?:get|fetch|find|list|look ?up|check|read|search|has|is|issue|create|process|do)\b/g;
/** These are stop words, so `noReceipt` would be taken for "receipt". */
const NEGATED_NAME = /\b(?:no|not|non|never|without)\b/;
let fillers: Set<string> | undefined;

function isFiller({ form, concepts }: Word) {
  fillers ??= new Set(CONNECTIVES.filler.split("|").map((word) => stemOf(word.replace("s?", ""))));
  return [form, ...concepts.map(stemOf)].some((stem) => fillers?.has(stem));
}

/** Finds the tools, facts and values that an instruction's phrases name. Each word is taken by one of them. */
export function createNameFinder(vocabulary: Vocabulary) {
  const taken = new Set<Word>();

  const partsOf = (name: string) => wordsOf(vocabulary, plain(name).replace(NAME_VERBS, "").trim() || plain(name));

  /** For each word of a name, the words among `words` that say it. */
  function saying(name: string, words: readonly Word[]) {
    const index = new WordIndex<Word>();
    for (const word of words) index.add(word, word);
    // A rare word on its own is not known to be English, and so was not stemmed.
    const hasSameStem = (a: Word, b: Word) => stemOf(a.form) === b.form || a.form === stemOf(b.form);
    return partsOf(name).map((part) => [
      ...new Set([...index.find(part), ...words.filter((word) => hasSameStem(word, part))]),
    ]);
  }

  return {
    /**
     * The item that the phrase names best, unless two fit equally. `part` accepts half of a name, and `gist` all but its
     * filler: "photo" names `photoAttached`, and not `photoMissing`.
     */
    take<Item>(
      phrase: Phrase,
      items: readonly Item[],
      nameOf: (item: Item) => string,
      needed: "whole" | "gist" | "part",
    ) {
      const open = phrase.words.filter((word) => !taken.has(word));
      const [best, second] = items
        .filter((item) => !NEGATED_NAME.test(plain(nameOf(item))))
        .map((item) => {
          const parts = saying(nameOf(item), open);
          const share = parts.filter((words) => words.length > 0).length / Math.max(1, parts.length);
          const hasGist = share > 0 && partsOf(nameOf(item)).every((part, at) => parts[at]?.length || isFiller(part));
          return { item, words: parts.flat(), share, hasGist, score: parts.flat().length + share };
        })
        // "Order" alone does not name `cancel_order`, although it does name `get_order_details`.
        .filter(
          ({ share, hasGist, words }) =>
            share === 1 ||
            ({ whole: false, gist: hasGist, part: share >= 0.5 }[needed] && (phrase.isCheck || !words.every(isFiller))),
        )
        .sort((a, b) => b.score - a.score);
      if (!best || best.score === second?.score) return undefined;
      for (const word of best.words) taken.add(word);
      return best.item;
    },

    /** Whether every word was taken, narrows nothing, or is in one of the `background` names. */
    isAllTaken(phrases: readonly Phrase[], background: readonly string[]) {
      const open = phrases.flatMap(({ words }) => words).filter((word) => !taken.has(word) && !isFiller(word));
      return new Set(background.flatMap((name) => saying(name, open).flat())).size === open.length;
    },
  };
}

export type NameFinder = ReturnType<typeof createNameFinder>;
