import { fingerprint } from "../fingerprint.ts";

export const ANY_DATE = "[date]";

const WEEKDAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|tonight|yesterday";
const MONTHS = "january|february|march|april|june|july|august|september|october|november|december";
const DAY = new RegExp(String.raw`^(?:${WEEKDAYS}|${MONTHS}|\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d+)?|\d\d?\.\d\d?\.\d+)$`);
const NEAR = /^(?:next|this|coming)$/;
/** These are dates only after a `NEAR` word, as in "next week". */
const PERIOD = /^(?:week|weekend|month)$/;
/** These are months only beside a number. */
const SHORT_MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)$/;
const SIGNIFICANT =
  /^(?:no|not|nor|none|never|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\p{L}+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half|hundred|thousand|[mb]illion|(?:hour|day|week|month|year)s?)$|[\d\p{Sc}%]/u;

/**
 * Splits text into words as written. Consecutive digit groups stay together, so that a diff never
 * splits a card number.
 */
export const tokensOf = (text: string) => text.match(/[^\s\d]*\d\S*(?:[ \u00a0](?:[A-Z]{4} )?\(?\d\S*)*|\S+/g) ?? [];

/** A word without its letter case, accents and punctuation. */
export const bare = (token: string) =>
  /^[a-z]+$/.test(token)
    ? token
    : token
        .normalize("NFKD")
        .toLowerCase()
        .replace(/\p{M}|\p{Cf}/gu, "")
        .replaceAll("’", "'")
        .replace(/^(?:(?!-\p{Sc}?\d)[^\p{L}\p{N}\p{Sc}[])+/u, "")
        .replace(/(?<=[\p{L}\p{N}\p{Sc}%\]])[^\p{L}\p{N}\p{Sc}%\]]+$/u, "");

/**
 * Whether a word is a negation, an amount or a date, in which a one-letter change is not a typo.
 */
export const isSignificant = (word: string) => SIGNIFICANT.test(word) || DAY.test(word) || SHORT_MONTH.test(word);

export const markOf = (text: string) => fingerprint(tokensOf(text).map(bare).filter(Boolean).join(" ")).slice(-4);

/**
 * Splits a text into the segments that a phrase can lie within, as normalized words with `[date]`
 * and `[number]` placeholders. A segment ends at the end of a sentence, at redacted or omitted
 * text, and at anything that is not a plain word.
 */
export function stretchesOf(text: string) {
  const stretches: string[][] = [[]];
  const tokens = text.trim().split(/[\s—–]+/);
  const words = tokens.map(bare);
  const isFigure = (word = "") => /^-?\p{Sc}?\d/u.test(word) || word === "[number]";
  words.forEach((word, at) => {
    const stretch = stretches.at(-1) as string[];
    const isMonth =
      SHORT_MONTH.test(word) && (isFigure(words[at - (words[at - 1] === "of" ? 2 : 1)]) || isFigure(words[at + 1]));
    const isNear = NEAR.test(stretch.at(-1) ?? "");
    if (DAY.test(word) || isMonth || word === ANY_DATE || (isNear && PERIOD.test(word))) {
      while (NEAR.test(stretch.at(-1) ?? "")) stretch.pop();
      if (stretch.at(-1) === "of" && stretch.at(-2) === "[number]") stretch.pop();
      while (stretch.at(-1) === "[number]" || stretch.at(-1) === ANY_DATE) stretch.pop();
      stretch.push(ANY_DATE);
    } else if (isFigure(word)) {
      if (!stretch.at(-1)?.startsWith("[")) stretch.push("[number]");
    } else if (/^\p{L}[\p{L}'-]{0,29}$/u.test(word)) stretch.push(word);
    else stretches.push([]);
    if (/[.!?…]["”’)]?$/.test(tokens[at] as string)) stretches.push([]);
  });
  return stretches.filter((stretch) => stretch.length > 0);
}

/** Normalizes a phrase for comparison. */
export const phraseOf = (text: string) => stretchesOf(text).flat().join(" ");

/** A text, ready to be searched for phrases. */
export const searchableOf = (text: string) =>
  stretchesOf(text)
    .map((stretch) => ` ${stretch.join(" ")} `)
    .join("|");

export const holdsPhrase = (searchable: string, phrase: string) => searchable.includes(` ${phrase} `);
