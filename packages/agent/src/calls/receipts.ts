import { createHash } from "node:crypto";
import { MAX_STEPS, parsed } from "@overrule/core";
import { argumentsOf, isObject } from "@overrule/events";
import { enforcementOf } from "../levels.ts";
import { DEFAULT_TIMEOUT_MS, type Link, within } from "../link.ts";
import type { Call, Conversation, OwnCall } from "./conversation.ts";

/** Sorts keys, because the thread may have been stored in a database that reorders them. */
const withSortedKeys = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const digest = (value: unknown) =>
  createHash("sha256").update(JSON.stringify(value, withSortedKeys)).digest("base64url");

const receiptOf = ({ threadId }: Conversation, { name, result }: Call, args: unknown) => ({
  call: digest([threadId, name, argumentsOf(args)]),
  result: digest([parsed(parsed(result))]),
});

/**
 * Stores receipts for the results that this request saw, so that later gates can trust them. Skipped if the agent has
 * no gate.
 */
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
    await client?.("POST /v1/receipts", { kind: conversation.agent.name, receipts: receipts.slice(-MAX_STEPS) });
  } catch (error) {
    link.onFailure("The tools' results could not be noted, so the gates of later turns will not read them", error);
  }
}

const verified = new WeakMap<Call, boolean>();

/** Those of the calls whose results a server saw, in this request or an earlier one. Never rejects. */
export async function seenByServer(link: Link, conversation: Conversation, calls: readonly Call[]) {
  const unknown = calls.filter((call) => !call.byServer && !call.failed && !verified.has(call)).slice(-MAX_STEPS);
  if (unknown.length > 0) {
    const receipts = unknown.map((call) => receiptOf(conversation, call, call.arguments));
    const answer = await within(DEFAULT_TIMEOUT_MS, async (init) =>
      (await link.client())?.("POST /v1/receipts/verify", { kind: conversation.agent.name, receipts }, init),
    ).catch((error) => link.onFailure("Earlier results could not be verified, so gates will not read them", error));
    if (answer) for (const [index, call] of unknown.entries()) verified.set(call, answer.seen[index] === true);
  }
  // A failed call gives no facts, so it needs no receipt.
  return calls.filter((call) => call.byServer || call.failed || verified.get(call));
}
