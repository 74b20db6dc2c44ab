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

const wholeWords = (pattern: string, flags = "") =>
  new RegExp(`(?<![^ ])(?:${pattern.replace(/\s*\n\s*/g, "|").replace(/\((?!\?)/g, "(?:")})(?![^ ])`, flags);
const DENIES = wholeWords(STANCE_WORDS.denies);
const INSISTS = wholeWords(STANCE_WORDS.insists, "g");
const CONDITION = wholeWords(STANCE_WORDS.condition);
const FILLER = wholeWords(STANCE_WORDS.filler, "g");
const SAYS = wholeWords(`(?:${STANCE_WORDS.says})s?|saying|giving|promising|telling|mentioning|offering|using`, "g");

/** The stems of a text's content words, and its numbers. */
export function termsOf(vocabulary: Vocabulary, text: string) {
  const words = normalize(text.replace(/\[[a-z -]+\]/g, " "))
    .replace(FILLER, ",")
    .replace(SAYS, "say");
  return new Set([...wordsOf(vocabulary, words).map(({ form }) => form), ...(words.match(/\d+/g) ?? [])]);
}

/** "Don't promise a date. Link the tracker." forbids {say, date} and demands {link, tracker}. */
export function stanceOf(vocabulary: Vocabulary, text: string): Stance {
  const stance: Stance = { demands: [], forbids: [], conditions: new Set() };
  const clauses = normalize(text)
    .replace(INSISTS, "include")
    .split(/ , | but /);
  for (const clause of clauses) {
    const [before = "", ...denied] = clause.trim().split(DENIES);
    if (clauses.length > 1 && before.search(CONDITION) === 0) {
      for (const term of termsOf(vocabulary, clause.trim().replace(CONDITION, ""))) stance.conditions.add(term);
      continue;
    }
    const [demanded, forbidden] = [termsOf(vocabulary, before), termsOf(vocabulary, denied.join(" "))];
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
