import { createHash } from "node:crypto";
import { MAX_STEPS, parsed, withSortedKeys } from "@overrule/core";
import { argumentsOf } from "@overrule/events";
import { enforcementOf } from "../levels.ts";
import { DEFAULT_TIMEOUT_MS, type Link, within } from "../link.ts";
import type { Call, Conversation, OwnCall } from "./conversation.ts";

const digest = (value: unknown) =>
  createHash("sha256").update(JSON.stringify(value, withSortedKeys)).digest("base64url");

/** Conversations with no id are not one thread. */
const threadOf = ({ agent, threadId }: Conversation) => ({
  kind: agent.name,
  thread: threadId ? digest(threadId) : undefined,
});

const resultDigests = new WeakMap<Call, { of: unknown; digest: string }>();

/** A result's digest is needed by each later check, and again for its own receipt. */
function resultDigestOf(call: Call) {
  const { result } = call;
  let held = resultDigests.get(call);
  if (!held || held.of !== result) {
    held = { of: result, digest: digest([parsed(parsed(result))]) };
    resultDigests.set(call, held);
  }
  return held.digest;
}

const receiptOf = ({ threadId }: Conversation, call: Call, args: unknown) => ({
  call: digest([threadId, call.name, argumentsOf(args)]),
  result: resultDigestOf(call),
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
    const forms = [...new Set([call.arguments, call.written ?? call.arguments])];
    const own = forms.map((args) => receiptOf(conversation, call, args));
    return own.map((receipt) => ({ ...receipt, tool: call.name, sameAs: own[0]?.call }));
  });
  try {
    const client = await link.client();
    await client?.("POST /v1/receipts", { ...threadOf(conversation), receipts: receipts.slice(-MAX_STEPS) });
  } catch (error) {
    link.onFailure("The tools' results could not be noted, so the gates of later turns will not read them", error);
  }
}

/**
 * Compares the calls that the model read with the thread's receipts. `seen` are those whose results a server saw, in
 * this request or an earlier one. `omitted` are the tools whose calls have a receipt but are not among them or those
 * made `alongside`, and is undefined if that could not be asked. Never rejects.
 */
export async function verifyCalls(
  link: Link,
  conversation: Conversation,
  read: readonly Call[],
  alongside: readonly Call[],
): Promise<{ seen: Call[]; omitted?: string[] }> {
  const isFinished = ({ answeredAt, failed }: Call) => answeredAt !== undefined && !failed;
  // A lookup of this request may have finished since the model last read.
  const finishedHere = () => conversation.own.filter((call) => call.byServer && conversation.calls.includes(call));
  const own = finishedHere();
  const asked = [...new Set([...read, ...alongside, ...own])].filter(isFinished).slice(-MAX_STEPS);
  const needsAnswer = conversation.threadId || asked.some((call) => !call.byServer);
  const receiptFor = (call: Call) => receiptOf(conversation, call, call.arguments);
  const answer = needsAnswer
    ? await within(DEFAULT_TIMEOUT_MS, async (init) =>
        (await link.client())?.(
          "POST /v1/receipts/verify",
          { ...threadOf(conversation), receipts: asked.map(receiptFor) },
          init,
        ),
      ).catch((error) => link.onFailure("Earlier results could not be verified, so gates will not read them", error))
    : { seen: [], omitted: [] };
  // A parallel call that finished meanwhile has a receipt, but was not left out.
  if (answer?.omitted.length && finishedHere().length > own.length)
    return verifyCalls(link, conversation, read, alongside);
  const verified = new Set(asked.filter((_, index) => answer?.seen[index]));
  // A failed call gives no facts, so it needs no receipt.
  return { seen: read.filter((call) => call.byServer || call.failed || verified.has(call)), omitted: answer?.omitted };
}
