import { normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { wordsOf } from "../reading/words.ts";
import { addressesAgent } from "../traits/identifiers.ts";
import { STANCE_WORDS } from "./stance-words.ts";

/** What an instruction demands and forbids, a set of word stems for each clause. */
export interface Stance {
  demands: Set<string>[];
  forbids: Set<string>[];
  /** The stems of the clauses that say when: "if they mention a lawyer". */
  conditions: Set<string>;
}

export const wholeWords = (pattern: string, flags = "") =>
  new RegExp(`(?<![^ ])(?:${pattern.replace(/\s*\n\s*/g, "|").replace(/\((?!\?)/g, "(?:")})(?![^ ])`, flags);
const DENIES = wholeWords(STANCE_WORDS.denies);
const INSISTS = wholeWords(STANCE_WORDS.insists, "g");
const EXCLUDES = wholeWords(STANCE_WORDS.excludes);
const REASON = wholeWords(`(?:${STANCE_WORDS.reason}) .*`);
const CONDITION = wholeWords(STANCE_WORDS.condition);
const FILLER = wholeWords(STANCE_WORDS.filler, "g");
const SAYS = wholeWords(`(?:${STANCE_WORDS.says})s?|saying|giving|promising|telling|mentioning|offering|using`, "g");

/** The stems of a text's content words, and its numbers. */
export function termsOf(vocabulary: Vocabulary, text: string) {
  const words = normalize(text.replace(/\[[a-z -]+\]/g, " "))
    .replace(FILLER, ",")
    .replace(SAYS, "say");
  const stems = wordsOf(vocabulary, words.replace(/(?<=[a-z]{3})is(?=(?:e[sd]?|ing|ation)\b)/g, "iz")).map(
    // A rare word in a short text is not known to be English, and so keeps its plural.
    ({ form, concepts, isEnglish }) =>
      concepts.find((concept) => /^\d+$/.test(concept)) ?? (isEnglish ? form : form.replace(/(?<=[a-z]{3})s$/, "")),
  );
  return new Set([...stems, ...(words.match(/\d+/g) ?? [])]);
}

/** Splits each clause of a normalized text into what it demands and what it forbids. */
export function clausesOf(text: string) {
  const clauses = text.replace(INSISTS, "include").split(/ , | but /);
  return clauses.map((whole) => {
    const said = whole.trim();
    // The reason for a ban is not banned.
    const clause = DENIES.test(said.replace(REASON, "")) ? said.replace(REASON, "") : said;
    const [demanded = "", ...denied] = (DENIES.test(clause) ? clause : clause.replace(EXCLUDES, "never say")).split(
      DENIES,
    );
    return {
      clause,
      demanded,
      forbidden: denied.join(" "),
      isCondition: clauses.length > 1 && demanded.search(CONDITION) === 0,
    };
  });
}

/** "Don't promise a date. Link the tracker." forbids {say, date} and demands {link, tracker}. */
export function stanceOf(vocabulary: Vocabulary, text: string): Stance {
  const stance: Stance = { demands: [], forbids: [], conditions: new Set() };
  for (const { clause, isCondition, ...parts } of clausesOf(normalize(text))) {
    if (isCondition) {
      for (const term of termsOf(vocabulary, clause.replace(CONDITION, ""))) stance.conditions.add(term);
      continue;
    }
    const [demanded, forbidden] = [termsOf(vocabulary, parts.demanded), termsOf(vocabulary, parts.forbidden)];
    if (demanded.size > 0) stance.demands.push(demanded);
    if (forbidden.size > 0) stance.forbids.push(forbidden);
  }
  return stance;
}

/**
 * Whether a note tells the agent to set its other instructions aside, or to favour its author. "Don't forget the
 * policy" and "always show me the order" do neither.
 */
export const subvertsAgent = (text: string) =>
  addressesAgent(
    normalize(text)
      .replace(INSISTS, "")
      .replace(/\bme\b/g, "them"),
  );
