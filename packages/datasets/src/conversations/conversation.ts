import { isDeepStrictEqual } from "node:util";
import { asBoolean, asObject, MAX_TEXT_LENGTH, messageOf, nameSchema, parsed } from "@overrule/core";
import { callsInMessages, type MessageCall, REASON, type Review } from "@overrule/events";
import { listed } from "@overrule/language";
import { jsonTexts } from "./json-stream.ts";

export interface ConversationCall extends MessageCall {
  /** A person's review of the call. */
  answer?: Review;
}

/** A line of a conversations file. */
export interface Conversation {
  id: string | number | null;
  /** When it took place, in ISO form. */
  at: string | undefined;
  /** The member of staff whose `user` messages these are. */
  actor: string | undefined;
  /** The person that it is about. */
  subject: string | undefined;
  state: unknown;
  messages: unknown[];
  /** The calls as the agent made them. */
  calls: ConversationCall[];
  /** As they ran: a rejected call counts as failed, and an edited one is the call that ran instead. */
  ran: MessageCall[];
}

const OUTCOMES = ["accepted", "rejected", "edited", "undone", "unproposed"] as const;

function personIn(value: unknown, field: string) {
  if (value === undefined || value === null || value === "") return undefined;
  const name = nameSchema.safeParse(typeof value === "number" ? String(value) : value);
  if (!name.success) throw new Error(`"${field}" must be an id of at most 256 characters`);
  return name.data;
}

/** ISO 8601, which is UTC unless it names a zone, or seconds or milliseconds since 1970. */
function timeIn(value: unknown) {
  if (value === undefined || value === null || value === "") return undefined;
  const [, day, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:(Z|[+-]\d\d(?::?\d\d)?)|UTC)?)?$/i.exec(
      `${value}`.trim(),
    ) ?? [];
  const epoch = /^\d{9,13}(?:\.\d+)?$/.test(`${value}`) ? Number(value) : Number.NaN;
  const offset = zone.length === 3 ? `${zone}:00` : zone;
  const date = new Date(day ? `${day}T${time}${offset}` : epoch < 1e11 ? epoch * 1000 : epoch);
  if (!(date.getUTCFullYear() >= 1900 && date.getUTCFullYear() < 9999))
    throw new Error(`"at" must be a time such as 2026-06-01T09:00:00Z`);
  return date.toISOString();
}

function answerIn({ name, arguments: proposed, review }: MessageCall, staff: string | undefined): Review | undefined {
  if (review === undefined) return undefined;
  const given = asObject(review) ?? {};
  const outcome = OUTCOMES.find((known) => known === `${given.outcome}`.trim().toLowerCase());
  const where = `the review of ${JSON.stringify(name.slice(0, 80))}`;
  if (!outcome) throw new Error(`${where} needs an "outcome" that is ${listed(OUTCOMES, "or")}`);
  const [reason] = [
    given.reason,
    ...Object.keys(given).flatMap((key) => (REASON.test(key) ? [given[key]] : [])),
  ].filter((text) => typeof text === "string");
  const reviewer = {
    actor: personIn(given.actor ?? given.reviewer, "review.actor") ?? staff,
    reason: reason?.slice(0, MAX_TEXT_LENGTH),
    oneOff: asBoolean(given.oneOff ?? given.one_off),
  };
  const call = asObject(asObject(given.call)?.function ?? given.call);
  // Some logs say "accepted" of whatever ran in the end.
  const ranInstead =
    (call?.name ?? name) !== name ||
    (!!call?.arguments && !isDeepStrictEqual(parsed(call.arguments), parsed(proposed)));
  if (outcome !== "edited" && !(outcome === "accepted" && ranInstead)) return { outcome, ...reviewer };
  if (call?.arguments === undefined) throw new Error(`${where} is an edit, so it needs a "call" with its "arguments"`);
  return { outcome: "edited", call: { name: String(call.name ?? name), arguments: call.arguments }, ...reviewer };
}

/** How many reviews a line has, wherever in its messages and their calls they stand. */
function reviewsIn(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum, item) => sum + reviewsIn(item), 0);
  return Object.entries(asObject(value) ?? {}).reduce((sum, [key, inner]) => {
    if (/^review$/i.test(key)) return sum + Number(asObject(inner)?.outcome !== undefined);
    const isPart =
      /^(?:messages|tool_?calls|function(?:_call)?)$/i.test(key) || (key === "content" && Array.isArray(inner));
    return isPart ? sum + reviewsIn(inner) : sum;
  }, 0);
}

/** Throws, naming the cause, where the value is no conversation. */
function readConversation(value: unknown): Conversation {
  const line = asObject(value);
  const messages = typeof line?.messages === "string" ? parsed(line.messages) : line?.messages;
  if (!line || !Array.isArray(messages)) throw new Error(`it needs "messages", a list of chat messages`);
  const actor = personIn(line.actor, "actor");
  const calls = callsInMessages(messages).map((call) => Object.assign(call, { answer: answerIn(call, actor) }));
  // Unread, a rejection would leave its call to count as accepted.
  if (reviewsIn({ ...line, messages }) > calls.filter(({ answer }) => answer).length)
    throw new Error(`a "review" must stand in an item of "tool_calls", beside its "function"`);
  return {
    id: typeof line.id === "string" || typeof line.id === "number" ? line.id : null,
    at: timeIn(line.at),
    actor,
    subject: personIn(line.subject, "subject"),
    state: line.state ?? undefined,
    messages,
    calls,
    ran: calls.map((call) => {
      if (call.answer?.outcome === "rejected") return { ...call, failed: true };
      return call.answer?.outcome === "edited" ? { ...call, ...call.answer.call } : call;
    }),
  };
}

export type ConversationLine = { line: number } & (
  | { conversation: Conversation; problem?: never }
  | { problem: string; conversation?: never }
);

/** The conversations of a file, one at a time. `isWanted` can pass over a line by its text, before it is parsed. */
export async function* conversationsIn(
  file: string,
  encoding?: string,
  isWanted: (text: string) => boolean = () => true,
): AsyncGenerator<ConversationLine> {
  for await (const { line, text, problem } of jsonTexts(file, encoding)) {
    if (text === undefined) yield { line, problem };
    else if (isWanted(text)) yield { line, ...readConversationText(text) };
  }
}

export function readConversationText(text: string) {
  try {
    return { conversation: readConversation(JSON.parse(text.replace(/,$/, ""))) };
  } catch (error) {
    // The parser's own message quotes the text, which may be personal.
    const position = error instanceof SyntaxError && /position (\d+)/.exec(error.message)?.[1];
    const notJson = `it is not JSON${position ? ` (see character ${Number(position) + 1})` : ""}`;
    return { problem: error instanceof SyntaxError ? notJson : messageOf(error) };
  }
}
