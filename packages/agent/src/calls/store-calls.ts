import { type TraceInput, unreadable } from "@overrule/core";
import { checksumsOf, countEarlier, hasFailed, traceOfCall } from "@overrule/events";
import { type Link, notStored } from "../link.ts";
import { storeWithRetry } from "../store-retry.ts";
import { reportUnreadable } from "../unreadable.ts";
import { mayAct } from "./acting.ts";
import { checkedForTrace, readingOf } from "./check-call.ts";
import type { Conversation, OwnCall } from "./conversation.ts";
import { issueReceipts } from "./receipts.ts";

export const NOT_STORED = "The agent's call was not stored";

/** What a trace can say of a call so far. Undefined for a lookup, a call that failed and one that was answered before. */
export function outcomeOf(link: Link, { agent, options }: Conversation, call: OwnCall) {
  // A call that was sent back is stored with its second attempt, if there is one.
  if (call.objection) return call.isSettled ? "waiting" : undefined;
  if (call.asked) return "waiting";
  const asksAPerson = options.humanInTheLoop?.includes(call.name);
  if (call.repeats || !(asksAPerson || mayAct(link, agent, call.name))) return undefined;
  if (call.answeredAt === undefined || asksAPerson || call.checked?.outcome === "stopped") return "waiting";
  if (!hasFailed(call)) return "ran";
  return call.mayWait ? "failed" : undefined;
}

async function tracesOf(link: Link, conversation: Conversation, calls: readonly OwnCall[], isProvisional: boolean) {
  const { agent, options, holdout } = conversation;
  const traces: { trace: TraceInput; madeAt: number }[] = [];
  for (const call of calls) {
    const outcome = outcomeOf(link, conversation, call);
    const state = outcome === "waiting" && call.mayWait && !call.asked ? "mayWait" : outcome;
    // A run that breaks off halfway through the arguments has made no proposal.
    if (!outcome || state === call.stored || call.arguments === undefined) continue;
    if (isProvisional && outcome !== "ran") continue;
    if (!isProvisional) call.stored = state;
    const reading = readingOf(conversation, call);
    if (!reading) {
      await reportUnreadable(link, unreadable(agent.name, "proposal", "its arguments are not one JSON object"));
      continue;
    }
    const trace = traceOfCall(
      agent.name,
      call.traceId,
      reading,
      { outcome: outcome === "ran" ? outcome : "waiting" },
      { subject: options.subject },
    );
    const { id, ...interrupt } = call.asked ?? {};
    const step = trace.steps?.find(({ type }) => type === "proposal");
    // When halves are joined, only a step with the status `called` is replaced by its finished version.
    if (step) Object.assign(step, interrupt, { status: outcome === "failed" ? outcome : (step.status ?? "called") });
    if (step) step.madeAt = Math.ceil(Date.now() - (performance.now() - call.madeAt));
    const knowsThread = call.seenBy.has("events") || call.messages || "messages" in options;
    if (step && knowsThread) step.earlier = countEarlier(call.before, call);
    if (step && state === "mayWait") step.mayWait = true;
    if (step && outcome === "waiting")
      step.checksums = [...new Set([call.arguments, call.written].flatMap(checksumsOf))];
    const heldOut = holdout.length > 0 ? holdout : undefined;
    const final = !isProvisional && {
      recalled: call.recalled,
      holdout: heldOut,
      checked: checkedForTrace(conversation, call),
    };
    traces.push({ trace: { ...trace, ...final }, madeAt: call.madeAt });
  }
  return traces;
}

/**
 * Stores the calls whose state has changed, and returns whether their traces were accepted. A provisional trace leaves
 * out what the rest of the run may still change, and is sent again in full. Never rejects.
 */
export async function storeCalls(
  link: Link,
  conversation: Conversation,
  calls: readonly OwnCall[],
  { isProvisional = false } = {},
) {
  async function store() {
    const sent = await tracesOf(link, conversation, calls, isProvisional);
    if (sent.length === 0) return undefined;
    return storeWithRetry(link, NOT_STORED, (client) =>
      client("POST /v1/traces", {
        traces: sent.map(({ trace, madeAt }) => ({ ...trace, callAgeMs: Math.round(performance.now() - madeAt) })),
      }),
    );
  }
  const [stored] = await Promise.all([
    store().catch(notStored(link, NOT_STORED)),
    issueReceipts(link, conversation, calls),
  ]);
  return !!stored;
}
