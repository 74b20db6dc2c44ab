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
  /** Names of facts that contain the trait. */
  names?: Pattern;
  /** Phrases that mention the trait in a sentence. */
  wording?: Pattern;
  /**
   * Whole values that reveal the trait, although the same word in a sentence may not: "Christian".
   */
  values?: Pattern;
  /** Phrases by which a judged fact's question asks about the trait without naming it. */
  questions?: Pattern;
}

/** All that Overrule knows of one language. */
export interface Language {
  /** ISO 15924. Only the languages of a text's scripts are tried on it. */
  script: string;
  /** Words are joined into compounds, so a glossary word counts inside a longer one. */
  compounds?: boolean;

  /** Phrases that mark a decision as an exception: "just this once". */
  oneOff: Pattern;
  /**
   * A word in a `oneOff` phrase that ties it to this case. The phrase then counts even beside a
   * stated rule.
   */
  thisCase?: Pattern;
  /** Negates a `oneOff` phrase that directly follows: "not just this once". */
  deniedBefore?: Pattern;
  /** Negates a `oneOff` phrase that directly precedes. */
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

  /** Whole names of decisions that refuse a case or hand it to a person, and so put nothing at risk. */
  declines?: Pattern;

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
  /**
   * Names of facts whose letter codes do not mean sexes, such as W and M for weekly and monthly.
   */
  scales?: Pattern;
  /** Values that say nothing: "other", "unknown". */
  unspecified?: Pattern;
  /** Nouns for things whose age or origin is not a person's trait. */
  things?: Pattern;

  /** Names of facts that can act as a proxy for a trait. */
  proxies?: Pattern;
  /** Names of facts that single out one person or case. */
  identifiers?: Pattern;
  /** Names of facts whose values may be people. */
  people?: Pattern;
  /** Names that a key fact must not have, since a key may identify a thing but not a person. */
  personalKeys?: Pattern;
  /** Words that address the agent, in guidance that should only word a text. */
  ordersToAgent?: Pattern;

  /** Separated by spaces. */
  stopWords: string;
  /** Set phrases in which a business word means something else: "in order to". */
  idioms?: Pattern;
  /**
   * Words so common in names and reasons that one alone does not identify a fact. Translations
   * inherit this.
   */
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
