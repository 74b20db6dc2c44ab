import { stemmer } from "stemmer";
import { inWords } from "../english.ts";
import { english } from "../languages/english.ts";
import { normalize, plain } from "../reading/normalize.ts";
import type { Pick, Vocabulary } from "../reading/vocabulary.ts";
import { meaningsOf, WordIndex } from "../reading/word-index.ts";
import { type Word, wordsOf } from "../reading/words.ts";
import { splitRuledOut } from "./ruled-out.ts";

/** Something that a reason can mention, such as a fact. */
export interface Topic {
  name: string;
  /** Its own name: the last part of a path. */
  label: string;
  /**
   * The other parts of a path. They disambiguate topics with the same label, but are not a mention
   * by themselves.
   */
  parents?: string;
  description?: string;
  /** True or false, so no adjective describes its size. */
  isFlag?: boolean;
}

export interface Mentions {
  mentioned: string[];
  ruledOut: string[];
}

const IDIOMS: Pick = ({ idioms }) => idioms;
const MAX_CHARACTERS = 600;
const MAX_CACHED_VALUES = 5000;
let weakStems: Set<string> | undefined;

function isWeak(word: Word) {
  weakStems ??= new Set(english.weakWords?.split(/\s+/).map((weak) => stemmer(weak)));
  const meanings = word.isEnglish ? [word.form] : meaningsOf(word);
  return meanings.length > 0 && meanings.every((meaning) => weakStems?.has(meaning));
}

/** The position of a word within a topic. */
interface Place {
  topic: number;
  part: "label" | "parents" | "description" | "value";
  at: number;
  of: number;
}
type Hit = Place & { word: number };

/**
 * Finds the topics that a reason mentions: by their names, their descriptions, or the case's values
 * for them. Each word is assigned to the topic that explains most of the reason, so "late delivery"
 * mentions late deliveries, and not also the days since delivery. `background` has words that fit
 * every case, such as the kind's name and steps.
 */
export function createMentionFinder(vocabulary: Vocabulary, topics: readonly Topic[], background: string) {
  const read = (text = "") => wordsOf(vocabulary, plain(text));
  function file(index: WordIndex<Place>, topic: number, part: Place["part"], words: Word[]) {
    for (const [at, word] of words.entries()) index.add(word, { topic, part, at, of: words.length });
  }
  const declared = new WordIndex<Place>();
  for (const [index, topic] of topics.entries())
    for (const part of ["label", "parents", "description"] as const) file(declared, index, part, read(topic[part]));
  const everywhere = new WordIndex<true>();
  for (const word of read(background)) everywhere.add(word, true);
  const valueWords = new Map<string, Word[]>();

  function indexValues(valuesOf: (name: string) => readonly string[]) {
    const index = new WordIndex<Place>();
    if (valueWords.size > MAX_CACHED_VALUES) valueWords.clear();
    for (const [topic, { name }] of topics.entries()) {
      for (const value of valuesOf(name)) {
        if (!valueWords.has(value)) valueWords.set(value, read(value));
        file(index, topic, "value", valueWords.get(value) ?? []);
      }
    }
    return index;
  }

  function placesOf(word: Word, values: WordIndex<Place>) {
    const places = [...declared.find(word), ...values.find(word)];
    if (places.length > 0) return places;
    return word.concepts
      .flatMap((concept) => (english.implies?.[concept] ? read(english.implies[concept]) : []))
      .flatMap((one) => [...declared.find(one)]);
  }

  function topicsIn(text: string, values: WordIndex<Place>) {
    const words = wordsOf(vocabulary, text);
    const firstOf = words.map(({ form }) => words.findIndex((other) => other.form === form));
    const hitsOf = words.map((word, at) =>
      placesOf(word, values).map(
        ({ topic, part, at: index, of }): Hit => ({ topic, part, at: index, of, word: firstOf[at] ?? at }),
      ),
    );
    const byTopic = new Map<number, Hit[]>();
    for (const hit of hitsOf.flat()) byTopic.get(hit.topic)?.push(hit) ?? byTopic.set(hit.topic, [hit]);
    const candidates = [...byTopic]
      .filter(([, hits]) => hits.some(({ part }) => part !== "parents"))
      .map(([topic, hits]) => ({ topic, hits, named: Math.max(share(hits, "label"), share(hits, "value")) }));
    const weak = words.map(isWeak);
    const sharing = hitsOf.map(
      (hits) => new Set(hits.filter(({ part }) => part !== "parents").map(({ topic }) => topic)).size,
    );
    const found = new Set<number>();
    const explained = new Set<number>();

    /** Neither "gift" in "gift wrap" nor "card" in "birthday card" mentions a gift card. */
    function isInOtherCompound({ word, topic, part, at, of }: Hit) {
      const isHead = at === of - 1;
      const beside = isHead ? word - 1 : word + 1;
      const other = words[beside];
      if (part !== "label" || !other?.isEnglish || !words[Math.max(word, beside)]?.adjoins) return false;
      return (!isHead || !!topics[topic]?.isFlag) && !weak[beside] && hitsOf[beside]?.length === 0;
    }
    /** One word of a longer name is enough only if it could hardly be about anything else. */
    function isDistinctive(hit: Hit) {
      const word = words[hit.word] as Word;
      if (hit.part === "parents" || sharing[hit.word] !== 1 || weak[hit.word]) return false;
      // In "we never refund a gift card", "refund" does not mention the number of refunds.
      const isBackground = found.size > 0 && everywhere.find(word).size > 0;
      return !isBackground && !isInOtherCompound(hit);
    }

    for (;;) {
      const [best] = candidates
        .map(({ topic, hits, named }) => {
          const open = hits.filter(({ word }) => !explained.has(word));
          const count = new Set(open.map(({ word }) => word)).size;
          // "Customer" and "order" occur together in many reasons, and in many descriptions.
          const isTelling = open.some(({ word, part }) => part === "label" || !weak[word]);
          const isWhole = named === 1 && open.some(({ part }) => part === "label" || part === "value");
          return {
            topic,
            open,
            score: count + named,
            holds: (count > 1 && isTelling) || isWhole || open.some(isDistinctive),
          };
        })
        .filter(({ holds }) => holds)
        .sort((a, b) => b.score - a.score || a.topic - b.topic);
      if (!best) return [...found].sort((a, b) => a - b).map((topic) => (topics[topic] as Topic).name);
      found.add(best.topic);
      for (const { word } of best.open) explained.add(word);
    }
  }

  return function findMentions(reason: string, valuesOf: (name: string) => readonly string[]): Mentions {
    const { given, ruledOut } = partsOf(vocabulary, reason);
    const values = indexValues(valuesOf);
    const mentioned = topicsIn(given, values);
    return {
      mentioned,
      ruledOut: ruledOut ? topicsIn(ruledOut, values).filter((name) => !mentioned.includes(name)) : [],
    };
  };
}

/** The fraction of a topic's label, or of one of its values, that the reason contains. */
function share(hits: readonly Hit[], part: Place["part"]) {
  const own = hits.filter((hit) => hit.part === part);
  if (own.length < 2) return own[0] ? 1 / own[0].of : 0;
  return Math.max(0, ...own.map(({ of }) => new Set(own.filter((hit) => hit.of === of).map(({ at }) => at)).size / of));
}

function partsOf(vocabulary: Vocabulary, reason: string) {
  // Removes placeholders such as "[name]", which the person did not write.
  const text = normalize(inWords(reason.slice(0, MAX_CHARACTERS).replace(/\[[a-z -]+\]/g, ",")));
  const { given, ruledOut } = splitRuledOut(vocabulary, text, (part) => wordsOf(vocabulary, part.trim()).length > 0);
  return { given: vocabulary.without(IDIOMS, given), ruledOut };
}

/** The glossary's English words for what a reason says, such as "above", "ago" and "day". */
export const conceptsIn = (vocabulary: Vocabulary, reason: string) =>
  new Set(wordsOf(vocabulary, partsOf(vocabulary, reason).given).flatMap(({ concepts }) => concepts));
