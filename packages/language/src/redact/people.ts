import { lookUp } from "./lexicon/lexicon.ts";
import { MONTHS, NAMES_THAT_ARE_WORDS, SURNAME_PARTICLES, TITLES } from "./ordinary-words.ts";
import * as cues from "./person-cues.ts";
import { type Span, spansOf } from "./spans.ts";
import { isEnglish, isForeign, isListedName, languageOf, type Word, wordsOf } from "./words.ts";

const MAX_NAME_PARTS = 5;
const SURNAME_FORM =
  /^(?:mc|o')\p{L}{3}|\p{L}{3}(?:ov|ova|ev|eva|ski|ska|sky|skaya|wicz|czyk|enko|chuk|vic|vich|sson|sen|dottir|nen|escu|poulos|shvili|oglu|ez)$|\p{L}{3}(?:ов|ова|ев|ева|енко|ский)$/u;
/** Japanese and Chinese have no capitals or spaces, so only an honorific marks a name. */
const BEFORE_HONORIFIC =
  /(?<!\p{sc=Han})\p{sc=Han}{1,5}(?<![客皆仕同模多奥])(?=さん|様)|\p{sc=Han}(?<![位的])(?=先生|女士)/gu;

/** Finds the names of people whom nobody listed. `isKept` says whether a phrase is one of the host's own terms. */
export function findPeople(text: string, isKept: (phrase: string) => boolean): Span[] {
  const words = wordsOf(text);
  const reader = new NameReader(text, words, isKept);
  const names: Word[][] = [];
  const others: Word[] = [];
  for (let at = 0; at < words.length; ) {
    const run = reader.runAt(at);
    const sort = reader.classify(run, names.at(-1)?.at(-1));
    if (sort === "person") names.push(run);
    if (!sort) others.push(run[0]);
    at += sort ? run.length : 1;
  }
  // "Mr Okonjo called. Okonjo wants …": once a word is known to be a name, it is one throughout.
  const known = new Set(names.flat().flatMap((word) => (reader.isOrdinary(word) || isJoint(word) ? [] : word.key)));
  for (const word of others) if (known.has(word.key)) names.push([word]);
  return [
    ...names.map((run): Span => ({ start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0, label: "name" })),
    ...spansOf(text, BEFORE_HONORIFIC, "name"),
  ];
}

type Run = [Word, ...Word[]];

const isInitial = ({ key }: Word) => key.length === 1;
/** Initials and particles, which join the parts of a name but are not names themselves. */
const isJoint = (word: Word) => isInitial(word) || SURNAME_PARTICLES.has(word.key);
const isStopWord = ({ entry }: Word) => entry.is("englishStopWord");
/** "Crm", "Rx" */
const isAbbreviation = (word: Word) => !isJoint(word) && /^[b-df-hj-np-tv-xz]+$/.test(word.key);
const isCalendarWord = ({ key }: Word) =>
  MONTHS.has(key) || /^(?:mon|tues|wednes|thurs|fri|satur|sun|to)day$/.test(key);

class NameReader {
  readonly #isEnglishText: boolean;
  readonly #isForeignText: boolean;

  constructor(
    readonly text: string,
    readonly words: readonly Word[],
    readonly isKept: (phrase: string) => boolean,
  ) {
    const language = languageOf(words);
    this.#isEnglishText = language === "english";
    this.#isForeignText = language === "foreign";
  }

  /** Whether it is an everyday word of the text's language. */
  isOrdinary({ entry, isCapitalized }: Word) {
    if (isEnglish(entry)) return true;
    if (!isForeign(entry)) return false;
    if (entry.is("usualGivenName")) return this.#isForeignText && !isCapitalized;
    return this.#isForeignText || !isCapitalized;
  }

  #isSurname(word: Word) {
    return word.entry.is("surname") || (!word.entry.flags && SURNAME_FORM.test(word.key));
  }

  #isName(word: Word) {
    return word.entry.is("givenName") || this.#isSurname(word);
  }

  /** The word at `at`, with those after it that could be more of the same name. */
  runAt(at: number): Run {
    const run: Run = [this.words[at] as Word];
    let parts = 1;
    let length = 1;
    for (const word of this.words.slice(at + 1, at + MAX_NAME_PARTS + 1)) {
      const last = run.at(-1) as Word;
      const gap = word.start - last.end > 2 ? "" : this.text.slice(last.end, word.start);
      if (gap !== " " && !(isInitial(last) && /^\. ?$/.test(gap))) break;
      if (!isJoint(word) && !this.#continues(run, word, parts)) break;
      run.push(word);
      if (isJoint(word)) continue;
      parts++;
      length = run.length;
    }
    // "Maria G." ends in an initial, where "told Maria I would" does not.
    const next = run[length];
    if (next && isInitial(next) && next.isUpperCase && !/[ia]/.test(next.key)) length++;
    run.length = length;
    return run;
  }

  #continues(run: Run, word: Word, parts: number) {
    const [first] = run;
    const last = run.at(-1) as Word;
    const { text } = this;
    if (isStopWord(word) || isCalendarWord(word) || TITLES.has(word.key) || cues.isCompanyWord(text, word.start))
      return false;
    if (word.entry.is("organization") && !(parts === 1 && isListedName(word.entry))) return false;
    if (word.isCapitalized) {
      if (!this.isOrdinary(word)) return parts === 1 || !this.#isForeignText || this.#isName(word);
      if (parts > 1) return word.entry.is("surname") && last.entry.is("givenName");
      return !cues.beforeThingNoun(text, word.end) && (isEnglish(word.entry) || this.#isName(word));
    }
    // "Maria asap" is one name and a word, and "maria okonjo" and "Jean DUPONT" are two names.
    if (first.isCapitalized && !word.isUpperCase) return this.#isName(word) && !this.isOrdinary(word);
    if (this.isOrdinary(word))
      return parts === 1 && word.entry.is("surname") && word.key !== "will" && isEnglish(word.entry);
    return (
      this.#isName(word) ||
      (parts === 1 && word.key.length > 3 && (word.isUpperCase || !this.#isForeignText || this.#isCued(first)))
    );
  }

  #isCued({ start }: Word) {
    return [cues.afterTitle, cues.afterNameLabel, cues.afterDoubtfulNameLabel].some((cue) => cue(this.text, start));
  }

  /** What the run names, if anything. `previous` is the last word of the name before it. */
  classify(run: Run, previous?: Word): "person" | "thing" | undefined {
    const [first, second] = run;
    const { text } = this;
    if (TITLES.has(first.key) || (isStopWord(first) && !isJoint(first))) return undefined;
    if (this.#hasTitle(run)) return "person";
    const isPlain = (word: Word) => this.isOrdinary(word) && !word.isCapitalized && !isListedName(word.entry);
    if (isJoint(first) ? !isInitial(first) && !first.isCapitalized : isPlain(first)) return undefined;
    if (this.#isTown(run)) return "thing";
    if (this.#isThing(run)) return second && this.isOrdinary(first) && !this.#isPhrase(run) ? undefined : "thing";
    const mayBeName = run.some((word) => !this.isOrdinary(word) || word.entry.is("givenName") || this.#isSurname(word));
    const hasLabel =
      cues.afterNameLabel(text, first.start) || (mayBeName && cues.afterDoubtfulNameLabel(text, first.start));
    const isLabelled = hasLabel && !isInitial(first) && (first.isCapitalized || !this.isOrdinary(first));
    const isPerson = isLabelled || (second ? this.#isFullName(run) : this.#isNameAlone(first, previous));
    return isPerson ? "person" : undefined;
  }

  #hasTitle([first, second]: Run) {
    if (isJoint(first) && second)
      return (
        cues.afterTitle(this.text, first.start) ||
        (!isInitial(first) && cues.afterDoubtfulTitle(this.text, first.start))
      );
    const isLikely = !this.isOrdinary(first) && first.key.length > 1;
    if (cues.afterTitle(this.text, first.start)) return isLikely || first.isCapitalized || this.#isName(first);
    if (!cues.afterDoubtfulTitle(this.text, first.start)) return false;
    return first.isCapitalized ? isLikely || this.#isName(first) : isLikely && this.#isName(first);
  }

  /** Whether its first two words are a company, a place or one of the host's terms. */
  #isPhrase([first, second]: Run) {
    return !!second && (lookUp(`${first.key} ${second.key}`).flags !== "" || this.isKept(`${first.key} ${second.key}`));
  }

  #isThing(run: Run) {
    const [first, second] = run;
    const { text } = this;
    const { end } = run.at(-1) as Word;
    if (cues.afterThingLabel(text, first.start) || cues.beforeCompanyWord(text, end) || this.#isInFirmName(run))
      return true;
    if (cues.beforeNamesake(text, end)) return true;
    if (text[end] === " " && cues.isCompanyWord(text, end + 1)) return true;
    if (first.entry.is("organization") && !(second && first.entry.is("givenName") && this.#isSurname(second)))
      return true;
    // "Murphy Catering": a surname, and a word that is none.
    const isTrade = second?.isCapitalized && isEnglish(second.entry) && !isListedName(second.entry);
    if (isTrade && first.entry.is("surname") && !first.entry.is("usualGivenName")) return true;
    return second ? this.#isPhrase(run) : this.isKept(first.key);
  }

  /** "In Torre del Greco" is a town, and "no trust in Maria Gonzalez" and "in May Gonzalez" are not. */
  #isTown([first, ...rest]: Run) {
    if (rest.length === 0 || isCalendarWord(first) || !cues.afterPlacePreposition(this.text, first.start)) return false;
    return !first.entry.is("usualGivenName") && !(first.entry.is("givenName") && this.#isSurname(rest[0] as Word));
  }

  /** "Johnson & Johnson" is a firm, and "Tom & Maria" two people. */
  #isInFirmName([word, second]: Run) {
    const isJoined = this.text.startsWith(" & ", word.end) || this.text.startsWith("& ", Math.max(0, word.start - 2));
    if (cues.afterFirstPartner(this.text, word.start)) return !second && word.entry.is("surname");
    return isJoined && !second && !word.entry.is("usualGivenName");
  }

  #isAddressed(first: Word, last: Word) {
    const { text } = this;
    return (
      cues.afterSpeaking(text, first.start) ||
      cues.afterRole(text, first.start) ||
      cues.afterAddressing(text, first.start) ||
      cues.beforePersonsVerb(text, last.end) ||
      cues.beforeDepartment(text, last.end)
    );
  }

  #isFullName(run: Run) {
    const [first, ...rest] = run;
    const last = run.at(-1) as Word;
    const { text } = this;
    const hasPlainName = rest.some((word) => this.#isName(word) && !this.isOrdinary(word) && !isJoint(word));
    if (isInitial(first)) {
      const isDotted = text[first.end] === "." && !/[\w.]/.test(text[first.start - 1] ?? "");
      if (isDotted && first.isUpperCase && last.isCapitalized) return this.#isSurname(last) || !this.isOrdinary(last);
      return (isDotted || !/[ia]/.test(first.key)) && hasPlainName && this.#isSurname(last);
    }
    if (isCalendarWord(first) && cues.afterDateWord(text, first.start)) return false;
    const hasMiddleInitial =
      first.isCapitalized &&
      last.isCapitalized &&
      rest.some((word) => isInitial(word) && word.isUpperCase && word !== last);
    if (this.isOrdinary(first)) {
      if (!first.entry.is("givenName")) return hasMiddleInitial && hasPlainName;
      const hasSurname = rest.some((word) => this.#isSurname(word));
      if (!first.isCapitalized)
        return (
          NAMES_THAT_ARE_WORDS.has(first.key) &&
          hasSurname &&
          (hasPlainName ? first.key !== "will" : this.#isAddressed(first, last))
        );
      if (hasSurname || hasMiddleInitial) return true;
      // "Bill Globex for it" is an order, and "ask Bill Okonjo" a person.
      const isUnusual = rest.some((word) => !this.isOrdinary(word));
      return (
        (isUnusual && !cues.startsSentence(text, first.start)) ||
        (NAMES_THAT_ARE_WORDS.has(first.key) && this.#isAddressed(first, last))
      );
    }
    if (!first.isCapitalized) {
      if (this.#isName(first) && hasPlainName) return true;
      if (first.entry.is("usualGivenName") && this.#isSurname(last)) return true;
      if (this.#isNameAlone(first)) return true;
      return (
        !this.#isForeignText &&
        (rest.some((word) => this.#isSurname(word) && !this.isOrdinary(word))
          ? first.key.length > 3
          : cues.afterSpeaking(text, first.start))
      );
    }
    if (first.entry.is("givenName"))
      return (
        hasPlainName || !(cues.afterArticle(text, first.start) || first.entry.is("place")) || this.#isSurname(last)
      );
    if (hasMiddleInitial) return true;
    if (hasPlainName) return this.#isEnglishText || this.#isName(first) || !rest[0]?.entry.is("givenName");
    if (rest.some((word) => this.isOrdinary(word) && !isJoint(word) && !this.#isSurname(word))) return false;
    if (this.#isSurname(first)) return true;
    // No list has every name, so in English two unknown capitalized words are taken for one.
    return (
      this.#isEnglishText &&
      !run.some(isAbbreviation) &&
      !cues.beforeMerchandise(text, last.end) &&
      !cues.afterArticle(text, first.start) &&
      !run.some(({ entry }) => entry.is("place")) &&
      last.isCapitalized
    );
  }

  #isNameAlone(word: Word, previous?: Word) {
    const { text } = this;
    const { key, start, end, entry, isCapitalized } = word;
    if (key.length < 2 || isJoint(word)) return false;
    if (cues.afterArticle(text, start))
      return this.#isName(word) && !this.isOrdinary(word) && !entry.is("place") && cues.beforeBelonging(text, end);
    if (this.isOrdinary(word)) {
      if (isCalendarWord(word))
        return (
          isCapitalized &&
          (cues.afterSpeaking(text, start) || (cues.beforePersonsVerb(text, end) && !cues.afterDateWord(text, start)))
        );
      if (!NAMES_THAT_ARE_WORDS.has(key) && !(isCapitalized && this.#isName(word) && isEnglish(entry))) return false;
      if (cues.beforeThingNoun(text, end)) return false;
      if (cues.afterSpeaking(text, start)) return true;
      if (!isCapitalized) return key !== "will" && cues.beforeSaying(text, end);
      if (!NAMES_THAT_ARE_WORDS.has(key)) return cues.beforeSaying(text, end);
      return this.#isAddressed(word, word) || cues.beforeWorkplace(text, end);
    }
    if (!this.#isName(word)) {
      if (entry.is("place") || key.length < 3) return false;
      if (!isCapitalized)
        return !word.isUpperCase && key.length > 4 && !this.#isForeignText && cues.afterSpeaking(text, start);
      const isInList = previous && start - previous.end < 7 && /^,? (?:and|or) $/.test(text.slice(previous.end, start));
      const isColleague = this.#isEnglishText && (cues.afterRole(text, start) || cues.beforeDepartment(text, end));
      const actsAsPerson =
        !this.#isForeignText && (cues.beforeGettingInTouch(text, end) || cues.afterSigning(text, start));
      return !!isInList || cues.afterSpeaking(text, start) || isColleague || actsAsPerson;
    }
    if (this.#isAddressed(word, word)) return !word.isUpperCase || key.length > 3;
    if (entry.is("place") || cues.beforeThingNoun(text, end) || cues.afterPlacePreposition(text, start)) return false;
    if (isCapitalized) return key.length > 2 && (entry.is("givenName") || !this.#isForeignText);
    if (entry.is("usualGivenName"))
      return !entry.is("rarerEnglish") && key.length > (word.isUpperCase || this.#isForeignText ? 3 : 2);
    return key.length > 4 && !this.#isForeignText;
  }
}
