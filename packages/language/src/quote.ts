const UNSAFE = /[<>`\p{C}\p{Zl}\p{Zp}]|(?<=-)-/gu;

const escaped = (text: string) =>
  text
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

/**
 * A JSON value on one line that can open no tag, code span or heading, and hides no character. It holds no "---"
 * either, at which the Agent Skills reference parser ends the front matter even within quotes.
 */
export const quote = (value: string | number | boolean | object) => JSON.stringify(value).replace(UNSAFE, escaped);

const WORD = String.raw`[\p{L}\p{M}\p{N}\p{Sc}_&'’./+#%()@-]{0,29}[\p{L}\p{M}\p{N}\p{Sc}_&'’/+#%)-]`;
const FEW_PLAIN_WORDS = new RegExp(`^${WORD}(?: ${WORD}){0,3}$`, "u");

/**
 * Matches hidden characters, line breaks, and a "<" that could open a tag. The "<" in "<100"
 * cannot.
 */
const UNSAFE_IN_SENTENCE = /<(?![= ]{0,2}[\p{N}\p{Sc}]|=)|(?![\u200c\u200d])[\p{C}\p{Zl}\p{Zp}]/gu;

/** A value that users supplied, for a sentence that a model reads. All but a few plain words are put in quotes. */
export const asValue = (text: string) =>
  FEW_PLAIN_WORDS.test(text) ? text : JSON.stringify(text).replace(UNSAFE_IN_SENTENCE, escaped);

/** A label or a description, which may be a spreadsheet's header, on one line and with no hidden characters. */
export const onOneLine = (text: string) => text.replace(/(?:(?![\u200c\u200d])[\s\p{C}])+/gu, " ").trim();
