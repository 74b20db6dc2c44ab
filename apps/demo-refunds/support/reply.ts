import type { Message } from "@ag-ui/client";
import type { Ticket } from "./tickets.ts";

/** The sentences of a reply, each with the words by which a person would forbid it. */
const SENTENCES = [
  { text: "We are sorry about this.", about: /\b(sorry|apolog\w*)\b/i },
  { text: "We will have it settled by Friday.", about: /\b(dates?|days?|deadlines?|friday|promis\w*)\b/i },
  { text: "We will write again as soon as there is news.", about: /\b(news|follow.?ups?|write again)\b/i },
];
const NEGATION = /\b(never|not|(do|should|must)n[’']?t|no|stop|avoid|leave out|without|remove|drop)\b(?! forget)/i;

/** Clause by clause, since "No, always apologize" forbids nothing. */
const forbids = (text: string, { about }: (typeof SENTENCES)[number]) =>
  text.split(/[,.;!?\n]|\bbut\b/).some((clause) => NEGATION.test(clause) && about.test(clause));

export const forbidsAnything = (text: string) => SENTENCES.some((sentence) => forbids(text, sentence));

/** A user message's own words, and the notes that Overrule added after them. */
export function readMessage({ role, content }: Message) {
  const [words = "", lessons = ""] =
    role === "user" && typeof content === "string" ? content.split("<approved_lessons>") : [];
  const notes = [...lessons.matchAll(/^Note (L\d+): (.*)/gm)].map(([, id = "", text = ""]) => ({ id, text }));
  return { words, notes };
}

/**
 * A reply with no model. Like a model, it knows only this conversation and the notes that were added to it.
 * It leaves out each sentence that one of those forbids.
 */
export function draftReply({ customer, order }: Ticket, messages: readonly Message[]) {
  const read = messages.map(readMessage);
  const followed = read.flatMap(({ notes }) => notes).filter(({ text }) => forbidsAnything(text));
  const told = [...read.map(({ words }) => words), ...followed.map(({ text }) => text)];
  const kept = SENTENCES.filter((sentence) => !told.some((text) => forbids(text, sentence)));
  const greeting = `Hello ${customer.name}, thank you for writing about your ${order.item_name.toLowerCase()}.`;
  const lead =
    followed.length > 0 ? `A draft, following note ${followed.map(({ id }) => id).join(" and ")}:` : "A draft:";
  return `${lead}\n\n> ${[greeting, ...kept.map(({ text }) => text)].join(" ")}`;
}
