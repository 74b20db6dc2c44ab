import { MAX_NOTE_LENGTH, type Note } from "@overrule/core";
import {
  dot,
  partsOfInstruction,
  readInstruction,
  sentencesOf,
  termsOf,
  type Vocabulary,
} from "@overrule/language/reading";
import type { ReadMessage } from "./read-messages.ts";

export type Wording = ReadMessage & { taught: boolean };

/** How many of a group's latest wordings are considered. */
const MAX_WORDINGS = 20;
/** From this score, a message is no task that happens to begin like an instruction. */
const CLEAR_SCORE = 3;
const GOOD_LENGTH = { least: 5, most: 25 };
const MAX_TOPICS = 3;
/** "Use the menu from last week" picks one thing, however often it is typed. */
const POINTS_AT_ONE = /\b(?:use|keep) (?:the|my|that|this)\b/i;

const ORDERS = ["rule", "prohibition", "obligation", "manner", "method", "action"] as const;
const isOrder = (cues: ReadonlySet<string>) => ORDERS.some((cue) => cues.has(cue));

/**
 * Whether a group says something that holds beyond its conversations. "That's wrong" does not. Neither does one stock
 * phrase that is only a complaint or could be a task, such as "you missed my message", however often it is typed.
 */
export function isLasting(vocabulary: Vocabulary, group: readonly Wording[]) {
  if (group.some(({ taught }) => taught)) return true;
  const wordings = [...new Map(group.map((one) => [one.subject.terms.join(), one])).values()].slice(-MAX_WORDINGS);
  return wordings.some(({ text, subject }) => {
    const { score, cues } = readInstruction(vocabulary, text);
    if (subject.terms.length === 0 || (cues.has("particular") && !cues.has("rule"))) return false;
    const isClear = score >= CLEAR_SCORE;
    const isOnlyComplaint = cues.has("complaint") && !cues.has("style") && !isOrder(cues);
    const isManner = cues.has("manner") && (wordings.length > 1 || cues.has("style") || !POINTS_AT_ONE.test(text));
    return isClear ? !isOnlyComplaint || wordings.length > 1 : isManner || wordings.length > 2;
  });
}

/** How well a message stands alone as an order: "Always use UTC" does, and "you left them in again" does not. */
function clarity(vocabulary: Vocabulary, { text, subject, taught }: Wording) {
  const { cues, namesCase } = readInstruction(vocabulary, text);
  const { when, whenNot } = partsOfInstruction(vocabulary, text);
  const words = Math.max(text.split(" ").length, subject.terms.length);
  const complains = sentencesOf(text).some((one) => readInstruction(vocabulary, one).cues.has("complaint"));
  const points: [boolean, number][] = [
    [taught, 1],
    [isOrder(cues), 1],
    [cues.has("rule"), 0.5],
    [!!when, 0.5],
    [!!whenNot, 1.5],
    [complains || /[?？]/.test(text), -1.5],
    [cues.has("particular") || namesCase, -1],
    // The agent cannot tell who "[name]" is.
    [/\[[a-z -]+\]/.test(text), -1.5],
    [words < GOOD_LENGTH.least || words > GOOD_LENGTH.most, -0.75],
  ];
  return points.reduce((sum, [applies, value]) => sum + (applies ? value : 0), 0);
}

/** The mean similarity to the group's wordings, from 0 to 1. */
function typicality({ subject }: Wording, all: readonly Wording[]) {
  const similarities = all.map(({ subject: other }) =>
    subject.vector && other.vector
      ? dot(subject.vector, other.vector)
      : subject.terms.filter((term) => other.terms.includes(term)).length / Math.max(1, other.terms.length),
  );
  return similarities.reduce((sum, value) => sum + value, 0) / all.length;
}

/** The wording's own words that most of the requests have too. A request may quote a customer, so none is copied. */
function topicsOf(vocabulary: Vocabulary, text: string, all: readonly Wording[]) {
  // A request's first word is its verb, which says nothing of its subject.
  const requests = all.flatMap(({ request }) => (request ? [request.terms.slice(1)] : []));
  const isCommon = (term: string) =>
    requests.filter((terms) => terms.includes(term)).length >= Math.max(2, requests.length / 2);
  const words = new Set(text.replace(/\[[a-z -]+\]/g, "").match(/(?<!\p{L})\p{Ll}{4,}/gu));
  return [...words].filter((word) => [...termsOf(vocabulary, word)].some(isCommon)).slice(0, MAX_TOPICS);
}

/** A note for each distinct wording of a group, the clearest first. Each is in one person's own words. */
export function notesFrom(vocabulary: Vocabulary, group: readonly Wording[]): Note[] {
  const all = group.slice(-MAX_WORDINGS);
  return [...new Map(all.map((wording) => [wording.text, wording])).values()]
    .filter(({ text }) => text.length > 0 && text.length <= MAX_NOTE_LENGTH)
    .map((wording) => ({ wording, score: clarity(vocabulary, wording) + 5 * typicality(wording, all) }))
    .sort((a, b) => b.score - a.score)
    .map(({ wording }) => {
      const note = partsOfInstruction(vocabulary, wording.text);
      const topics = note.when ? [] : topicsOf(vocabulary, note.text, all);
      return topics.length > 0 ? { ...note, when: `the request is about: ${topics.join(", ")}` } : note;
    });
}
