import type { BaseEvent, RunAgentInput } from "@ag-ui/client";
import { agentFrom, call, resultOf, say } from "../agent/events.ts";
import { ticketLedger } from "../desk/ledger.ts";
import { overrule } from "../overrule.ts";
import { support } from "./agent.ts";
import type { OwnTool } from "./own-tools.ts";
import { callByPolicy, lookupsFor } from "./policy.ts";
import { draftReply, forbidsAnything, readMessage } from "./reply.ts";
import { findTicket } from "./tickets.ts";
import type { Call } from "./tools.ts";

const HELP =
  "I follow fixed rules, and have no model. Say “handle this ticket” or “draft a reply”. You can tell me to leave the apology, the date or the follow-up out of a draft.";

const ticketIdIn = (text: string) => text.match(/\bT-\d+/i)?.[0].toUpperCase();

/** An AG-UI agent with no model. A model reads its lessons, and this one asks what they would have it call. */
export function ruleBasedSupport(tools: OwnTool[], request: Request) {
  /** A tool that is not the agent's own is left for the page to answer. */
  async function* make({ name, arguments: args }: Call) {
    const made = call(name, args);
    yield made;
    const result = await tools.find((tool) => tool.name === name)?.execute(args, made);
    if (result) yield resultOf(made, result);
  }

  async function* reply({ messages, context }: RunAgentInput): AsyncGenerator<BaseEvent> {
    const last = messages.at(-1);
    if (last?.role === "tool") return yield say("Noted. The desk has your decision.");
    const asked = last ? readMessage(last).words : "";
    const ticket = findTicket(ticketIdIn(asked) ?? ticketIdIn(JSON.stringify(context)));
    if (!ticket) return yield say("I can only work on the tickets in the queue.");
    const isToHandle = /\bhandle\b/i.test(asked);
    if (forbidsAnything(asked) || (!isToHandle && /^\W*(please )?(re)?(draft|write|reply)\b/i.test(asked))) {
      if (!messages.some(({ role }) => role === "tool")) for (const lookup of lookupsFor(ticket)) yield* make(lookup);
      return yield say(draftReply(ticket, messages));
    }
    if (!isToHandle) return yield say(HELP);
    if (ticketLedger.read()[ticket.id]) return yield say(`Ticket ${ticket.id} is already handled. Undo that first.`);

    for (const lookup of lookupsFor(ticket)) yield* make(lookup);
    const advised = await overrule.advise(support, { request, call: callByPolicy(ticket) });
    for (const { id, title } of advised.lessons) yield say(`Following lesson ${id}: ${title}.`);
    if (advised.call) yield* make(advised.call);
    else yield say("So I have changed nothing, and leave this ticket to you.");
  }

  return agentFrom(reply);
}
