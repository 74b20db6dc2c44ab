import { stemmer } from "stemmer";
import type { Language } from "../languages/language.ts";
import { fold, plain, UNSPACED } from "./normalize.ts";

/** A shorter word inside a compound is more likely there by accident. */
const MIN_PART_LENGTH = 4;

/** One language's stop words and glossary, indexed for lookup. */
export class Glossary {
  readonly stopWords: ReadonlySet<string>;
  /** By the word, or by the word and `*`. */
  readonly #concepts = new Map<string, string[]>();
  #longest = 0;

  constructor(
    readonly language: Language,
    readonly isEnglish: boolean,
  ) {
    this.stopWords = new Set(fold(language.stopWords).split(/\s+/));
    const numbers = (language.numbers?.split(" ") ?? []).map((forms, index) => [
      String(index + 2),
      forms.replaceAll("|", " "),
    ]);
    for (const [concept = "", words = ""] of [...Object.entries(language.glossary), ...numbers]) {
      for (const word of [...words.split(" "), ...(isEnglish ? [concept] : [])].filter(Boolean)) {
        for (const spelling of new Set([word, word.replace(/[äöü]/g, "$&e")])) this.#add(spelling, concept);
      }
    }
  }

  #add(word: string, concept: string) {
    const isPrefix = word.endsWith("*") || UNSPACED.test(word);
    const letters = plain(word);
    if (!letters) return;
    const key = isPrefix ? `${letters}*` : this.isEnglish ? stemmer(letters) : letters;
    this.#concepts.set(key, [...new Set([...(this.#concepts.get(key) ?? []), concept])]);
    this.#longest = Math.max(this.#longest, letters.length);
  }

  /** The longest entry that starts at a place in normalized text. */
  entryAt(text: string, start: number) {
    for (let end = Math.min(text.length, start + Math.max(this.#longest, 20)); end > start; end--) {
      const letters = text.slice(start, end);
      const isWordEnd = end === text.length || text[end] === " ";
      const whole = isWordEnd && (this.isEnglish ? !letters.includes(" ") && stemmer(letters) : letters);
      const concepts = (whole && this.#concepts.get(whole)) || this.#concepts.get(`${letters}*`);
      if (concepts) return { end, concepts };
    }
  }

  /** The concepts of each entry inside a compound: "Restbudget" holds "remaining" and "budget". */
  partsOf(word: string) {
    const parts: string[][] = [];
    for (let start = 0; start + MIN_PART_LENGTH <= word.length; start++) {
      for (let end = Math.min(word.length, start + this.#longest); end >= start + MIN_PART_LENGTH; end--) {
        const letters = word.slice(start, end);
        const isEdge = start === 0 || end === word.length;
        const concepts = this.#concepts.get(`${letters}*`) ?? (isEdge ? this.#concepts.get(letters) : undefined);
        if (!concepts) continue;
        parts.push(concepts);
        start = end - 1;
        break;
      }
    }
    return parts;
  }
}
