// A separate entry point, so that language data stays out of the browser bundle.

export { createNameFinder, type NameFinder } from "../instructions/name-finder.ts";
export { areAtOdds, type Position, positionOf, shareOnlyTheirCondition } from "../instructions/opposites.ts";
export { partsOfInstruction, subjectOfInstruction } from "../instructions/parts.ts";
export { type Phrase, phrasesOf } from "../instructions/phrases.ts";
export { draftAskedFor, isForThisCaseOnly, isInstruction, readInstruction, sentencesOf } from "../instructions/read.ts";
export { type Choices, choicesOf, opposedChoices } from "../notes/alternatives.ts";
export { type Stance, stanceOf, subvertsAgent, termsOf } from "../notes/stance.ts";
export * from "../quotations/own-words.ts";
export { namesDay } from "../reasons/calendar-days.ts";
export { declines } from "../reasons/declines.ts";
export { conceptsIn, createMentionFinder, type Mentions, type Topic } from "../reasons/mentions.ts";
export { numbersStated } from "../reasons/numbers.ts";
export { saysOneOff } from "../reasons/one-off.ts";
export { isUnreadable } from "../reasons/unreadable.ts";
export * from "../similarity/note-index.ts";
export type { Passage, VectorModel } from "../similarity/passage.ts";
export { dot, type Features, featuresOf, rescale } from "../similarity/passage.ts";
export * from "../similarity/request-template.ts";
export { TermWeights } from "../similarity/term-weights.ts";
export { traitAsked, traitInSentence, traitNamed, traitOfValues } from "../traits/find.ts";
export * from "../traits/identifiers.ts";
export { plain } from "./normalize.ts";
export { type AddedLanguage, type Vocabulary, vocabularyFor } from "./vocabulary.ts";
