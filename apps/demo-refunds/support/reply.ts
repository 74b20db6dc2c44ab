import type { Message } from "@ag-ui/client";
import type { Ticket } from "./tickets.ts";

/** The sentences of a reply, each with the words by which a person would forbid it. */
const SENTENCES = [
  { text: "We are sorry about this.", about: /\b(sorry|apolog\w*)\b/i },
  { text: "We will have it settled by Friday.", about: /\b(dates?|days?|deadlines?|friday)\b/i },
  { text: "We will write again as soon as there is news.", about: /\b(news|follow.?ups?)\b/i },
];
const NEGATION = /\b(never|not|don[’']?t|no|stop|avoid|leave out)\b/i;

const forbids = (line: string, { about }: (typeof SENTENCES)[number]) => NEGATION.test(line) && about.test(line);

export const forbidsAnything = (line: string) => SENTENCES.some((sentence) => forbids(line, sentence));

/**
 * A reply with no model. Like a model, it reads the person's messages and the notes that Overrule added to the last one,
 * and knows nothing of other conversations. It leaves out each sentence that one of those forbids.
 */
export function draftReply({ customer, order }: Ticket, messages: readonly Message[]) {
  const lines = messages
    .flatMap(({ role, content }) => (role === "user" && typeof content === "string" ? content.split("\n") : []))
    .filter((line) => !/^(When|Not when):/.test(line) && forbidsAnything(line));
  const kept = SENTENCES.filter((sentence) => !lines.some((line) => forbids(line, sentence)));
  const greeting = `Hello ${customer.name}, thank you for writing about your ${order.item_name.toLowerCase()}.`;
  return {
    text: [greeting, ...kept.map(({ text }) => text)].join(" "),
    notes: lines.flatMap((line) => line.match(/^Note (L\d+):/)?.[1] ?? []),
  };
}
