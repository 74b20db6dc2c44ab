import { createHash } from "node:crypto";
import { MOST_STEPS, parsed } from "@overrule/core";
import { argumentsOf, isObject } from "@overrule/events";
import { enforcementOf } from "../levels.ts";
import { type Link, PATIENCE_MS, within } from "../link.ts";
import type { Call, Conversation, OwnCall } from "./conversation.ts";

/** A thread may have been kept in a database that reorders keys. */
const inOrder = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value, inOrder)).digest("base64url");

const receiptOf = ({ threadId }: Conversation, { name, result }: Call, args: unknown) => ({
  call: digest([threadId, name, argumentsOf(args)]),
  result: digest([parsed(parsed(result))]),
});

/** Notes the results that this request saw, for the gates of later ones. Nothing is noted for an agent with no gate. */
export async function issueReceipts(link: Link, conversation: Conversation, calls: readonly OwnCall[]) {
  const due = calls.filter(({ byServer, failed, hasReceipt }) => byServer && !failed && !hasReceipt);
  if (due.length === 0 || link.isReplay || (await enforcementOf(link, conversation.agent)).level !== "gate") return;
  // A later request has the arguments as the model wrote them, or as the tool's schema left them.
  const receipts = due.flatMap((call) => {
    call.hasReceipt = true;
    return [...new Set([call.arguments, call.written ?? call.arguments])].map((args) =>
      receiptOf(conversation, call, args),
    );
  });
  try {
    const client = await link.client();
    await client?.("POST /v1/receipts", { kind: conversation.agent.name, receipts: receipts.slice(-MOST_STEPS) });
  } catch (error) {
    link.onFailure("The tools' results could not be noted, so the gates of later turns will not read them", error);
  }
}

const verified = new WeakMap<Call, boolean>();

/** Those of the calls whose results a server saw, in this request or an earlier one. Never rejects. */
export async function seenByServer(link: Link, conversation: Conversation, calls: readonly Call[]) {
  const unknown = calls.filter((call) => !call.byServer && !call.failed && !verified.has(call)).slice(-MOST_STEPS);
  if (unknown.length > 0) {
    const receipts = unknown.map((call) => receiptOf(conversation, call, call.arguments));
    const answer = await within(PATIENCE_MS, async (init) =>
      (await link.client())?.("POST /v1/receipts/verify", { kind: conversation.agent.name, receipts }, init),
    ).catch((error) => link.onFailure("Earlier results could not be verified, so gates will not read them", error));
    if (answer) for (const [index, call] of unknown.entries()) verified.set(call, answer.seen[index] === true);
  }
  // A call that failed gives no facts, whoever says so.
  return calls.filter((call) => call.byServer || call.failed || verified.get(call));
}
