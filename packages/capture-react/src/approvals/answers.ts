import type { Interrupt } from "@overrule/core";
import { LEGACY_INTERRUPT, questionsIn } from "@overrule/events";
import { type Call, rawValueOf, type WaitingCall } from "./waiting-calls.ts";

/** What a person decides about a call. An edit's `call` may be another tool's. */
export type CallDecision = ({ outcome: "accepted" | "rejected" } | { outcome: "edited"; call: Call }) & {
  reason?: string;
  /** "Just this once": nothing is learned from it. */
  oneOff?: boolean;
};

/** AG-UI's answer, for a tool's result or a `resume` payload. */
export function answerFor(proposed: Call, decision: CallDecision) {
  const why = { reason: decision.reason, oneOff: decision.oneOff };
  if (decision.outcome !== "edited") return { approved: decision.outcome === "accepted", ...why };
  const { name, arguments: args } = decision.call;
  if (name === proposed.name) return { approved: true, editedArgs: args, ...why };
  // Not approved, so that an agent which knows nothing of swaps does not run the first tool.
  return { approved: false, editedAction: { name, args }, ...why };
}

function langChainDecision(decision: CallDecision, editKey: string) {
  const { outcome, reason, oneOff } = decision;
  if (outcome !== "edited") {
    return outcome === "accepted" ? { type: "approve", reason, oneOff } : { type: "reject", message: reason, oneOff };
  }
  return { type: "edit", [editKey]: { name: decision.call.name, args: decision.call.arguments }, reason, oneOff };
}

export type Answered = readonly (readonly [WaitingCall, CallDecision])[];

/** The parameters of the run that answers a thread's interrupts, which AG-UI requires to be answered all at once. */
export function resumeParameters(interrupts: readonly Interrupt[], answered: Answered) {
  const resume = interrupts.map((interrupt) => {
    const own = answered.filter(([call]) => call.interrupt?.id === interrupt.id);
    const [first] = own;
    if (!first || own.length < questionsIn([interrupt]).length)
      throw new Error("The agent also waits for an answer that is not about a tool call, and needs them all at once.");
    const value = rawValueOf(interrupt);
    // LangChain's Python and JavaScript packages spell their keys differently.
    const editKey = value?.action_requests ? "edited_action" : value?.actionRequests && "editedAction";
    const payload = editKey
      ? { decisions: own.map(([, decision]) => langChainDecision(decision, editKey)) }
      : answerFor(first[0].call, first[1]);
    return { interruptId: interrupt.id, status: "resolved", payload };
  });
  if (interrupts[0]?.reason !== LEGACY_INTERRUPT) return { resume };
  const command = interrupts[1]
    ? { resume: Object.fromEntries(resume.map(({ interruptId, payload }) => [interruptId, payload])) }
    : { resume: resume[0]?.payload, interruptEvent: interrupts[0].metadata };
  return { forwardedProps: { command } };
}
