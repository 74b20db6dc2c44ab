import { FORWARDED, LETTER, NAMES_A_SOURCE, REPORTED_SPEECH, STATES_A_RULE } from "./attributions.ts";

/** Anything beyond this is a pasted document. */
const MAX_LENGTH = 5000;
/** A shorter match with another text is a coincidence. */
const MIN_COPIED_LENGTH = 20;
/** A shorter quotation is a term, as in: never say "unfortunately". */
const MIN_QUOTED_LENGTH = 16;
/** A longer one was pasted, wherever it stands. */
const MAX_QUOTED_LENGTH = 200;

const BLOCK_QUOTE = /(```|""")[\s\S]*?(?:\1|(?![\s\S]))|^[ \t]*>.*$|<([a-z][\w-]*)[^<>]*>[\s\S]*?<\/\2>/gim;
const QUOTATION =
  /(?<!\d)"[^"]*(?:"|$)|[“„][^“”]*(?:[”“]|$)|«[^»]*(?:»|$)|「[^」]*(?:」|$)|(?<![\p{L}\d])['‘].*?['’](?![\p{L}\d])/gu;
/** A dash after one word may introduce a quotation too. */
const COLON = /:(?=\s|["“„«'‘])|：|(?<=^\p{L}{1,12}) [-–—](?= )/gu;

/** In "if they ask, tell them we are closed", what follows is the writer's own rule. */
const LEADING_CONDITION = /^\s*(?:if|when|whenever)\b[^,]+,\s*$/i;

const sentencesOf = (text: string) => text.split(/(?<=[.!?]\s|[。！？\n])/);
const lastSentence = (text: string) => text.split(/[.!?]\s|[。！？\n]/).at(-1) ?? "";
const lastClause = (text: string) =>
  lastSentence(text)
    .split(/[,;]| [-–—] /)
    .at(-1)
    ?.trim() ?? "";
const wordsOf = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ") ?? "";

function namesASource(before: string) {
  const clause = lastClause(before.replace(/[\s:,]+$/, ""));
  return NAMES_A_SOURCE.test(clause) && !STATES_A_RULE.test(clause);
}

/** Nothing marks the end of unquoted pasted text, so everything after its introduction is dropped. */
function beforePastedText(text: string) {
  if (LETTER.test(text)) return "";
  const own = text.slice(0, FORWARDED.exec(text)?.index);
  for (const { index } of own.matchAll(COLON)) {
    const before = own.slice(0, index);
    const isQuoted = /^\s*["“„«「]/.test(own.slice(index + 1));
    if (!isQuoted && namesASource(before)) return before.slice(0, before.lastIndexOf(lastClause(before)));
  }
  return own;
}

/** Keeps a quotation only inside a sentence of the writer's own, as in: sign off with "Kind regards, the team". */
const withoutQuotedSentences = (text: string) =>
  text
    .replace(QUOTATION, (quotation, index: number) => {
      if (quotation.length < MIN_QUOTED_LENGTH) return quotation;
      if (quotation.length > MAX_QUOTED_LENGTH) return "\0\n";
      const before = text.slice(0, index);
      return /\p{L}/u.test(lastSentence(before)) && !namesASource(before) ? quotation : "\0\n";
    })
    .replace(/[^\n.!?\0]*\0/g, "");

function withoutReportedSpeech(sentence: string) {
  const found = REPORTED_SPEECH.exec(sentence);
  if (!found) return sentence;
  const before = sentence.slice(0, found.index);
  const clause = lastClause(before);
  return STATES_A_RULE.test(clause) || LEADING_CONDITION.test(before)
    ? sentence
    : `${before.slice(0, before.lastIndexOf(clause))}\n`;
}

const tidy = (text: string) => text.replace(/\s*\n\s*/g, "\n").replace(/^[\s,;:.–—-]+|[\s,;:–—-]+$/g, "");

/** A message without what it quotes, forwards or reports of someone else. Where that is unclear, the text is dropped. */
export function ownWords(message: string) {
  const unquoted = withoutQuotedSentences(beforePastedText(message.slice(0, MAX_LENGTH).replace(BLOCK_QUOTE, "\n")));
  return tidy(sentencesOf(unquoted).map(withoutReportedSpeech).join(""));
}

/** Empties each quotation, so that the words in it cannot make a message read as an instruction. */
export const withEmptyQuotations = (text: string) => text.replace(QUOTATION, '"…"');

/**
 * Drops the sentences that were copied: those with a clause that occurs in `documents`, and those that are a whole
 * sentence of `replies`. A reply is matched more narrowly, because an agent often repeats an instruction back.
 */
export function withoutCopies(text: string, documents: readonly string[], replies: readonly string[] = []) {
  const searchable = documents.map((document) => ` ${wordsOf(document)} `);
  const replied = new Set(replies.flatMap(sentencesOf).map(wordsOf));
  function isCopied(sentence: string) {
    const own = withEmptyQuotations(sentence);
    const parts = [own, ...own.split(/[,;:]| [-–—] /)].map(wordsOf).filter(({ length }) => length >= MIN_COPIED_LENGTH);
    return replied.has(parts[0] ?? "\0") || parts.some((part) => searchable.some((all) => all.includes(` ${part} `)));
  }
  return tidy(
    sentencesOf(text)
      .filter((sentence) => !isCopied(sentence))
      .join(""),
  );
}
