import type { Trait } from "../traits/trait.ts";

/**
 * A regular expression over normalized text: lower case, no accents, one space between words, and " , " for the end of
 * a clause. Accents may be written, and are dropped when it is compiled. It matches whole words, and has four shorthands:
 *
 * - A line break separates alternatives.
 * - `*` is the rest of a word, and not a quantifier.
 * - `#` is a number.
 * - `…` is up to three words, or up to eight characters in a language that is written without spaces.
 */
export type Pattern = string;

export interface TraitWords {
  /** What a fact that holds the trait is called. */
  names?: Pattern;
  /** How a sentence speaks of it. */
  wording?: Pattern;
  /** Whole values that give it away, though the same word in a sentence may not: "Christian". */
  values?: Pattern;
  /** How the question of a judged fact asks after it without naming it. */
  questions?: Pattern;
}

/** All that Overrule knows of one language. */
export interface Language {
  /** ISO 15924. Only the languages of a text's scripts are tried on it. */
  script: string;
  /** Words are joined into compounds, so a glossary word counts inside a longer one. */
  compounds?: boolean;

  /** Says that a decision is no rule: "just this once". */
  oneOff: Pattern;
  /** In such a phrase, a word that ties it to this very case. A rule that is named beside it was not followed. */
  thisCase?: Pattern;
  /** Directly before such a phrase, turns it round: "not just this once". */
  deniedBefore?: Pattern;
  /** The same, directly after it. */
  deniedAfter?: Pattern;
  /** States a rule: "we always make an exception". */
  always?: Pattern;
  /** States a habit, which a person may be departing from: "normally we refuse". */
  usually?: Pattern;
  /** "but" */
  contrast?: Pattern;

  /** Rules out what follows, to the end of the clause: "nothing to do with". */
  rulesOutNext?: Pattern;
  /** Rules out what came before: "is irrelevant". */
  rulesOutLast?: Pattern;

  traits: Partial<Record<Trait, TraitWords>>;
  /** Harmless uses of a trait's or a one-off's word. They are removed first. */
  innocent?: Pattern;
  /** Traits' words that are also names, or parts of names. */
  alsoNames?: Pattern;
  /** Capitalized beside such a word, these show that it is no name: "Jewish Holiday". Words for people do too. */
  notInNames?: Pattern;
  /** Values of a column of sexes. A column must hold one of each. */
  sexes?: { female: Pattern; male: Pattern };
  /** Values of a column of races. A colour alone could be a product's. */
  races?: { colours: Pattern; peoples: Pattern };
  /** Names of facts whose letter codes are no sexes, such as W and M for a period. */
  scales?: Pattern;
  /** Values that say nothing: "other", "unknown". */
  unspecified?: Pattern;
  /** What has an age or an origin that is nobody's trait. */
  things?: Pattern;

  /** Names of facts that can stand in for a trait. */
  proxies?: Pattern;
  /** Names of facts that single out one person or case. */
  identifiers?: Pattern;
  /** Names of facts whose values may be people. */
  people?: Pattern;
  /** Names that a key, which may single out a thing, must not have. */
  personalKeys?: Pattern;
  /** Words that address the agent, in guidance that should only word a text. */
  ordersToAgent?: Pattern;

  /** Separated by spaces. */
  stopWords: string;
  /** Set phrases in which a business word means something else: "in order to". */
  idioms?: Pattern;
  /** Words so common in names and in reasons that one of them alone points to no fact. Translations inherit this. */
  weakWords?: string;
  /** For a glossary word, the one that it points to if no fact has its own name. Translations inherit this. */
  implies?: Record<string, string>;
  /**
   * For an English word, its translations, separated by spaces. `_` joins the words of a phrase, and a final `*` stands
   * for any ending. The English glossary lists synonyms, so that one translation serves them all.
   */
  glossary: Record<string, string>;
  /** The words for two to ten, in order, separated by spaces. `|` separates the forms of one. */
  numbers?: string;
}
