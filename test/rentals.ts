// A fictional agent for equipment rentals, as tests of agents need one.
import { defineAgent, NO_CALL } from "@overrule/core";
import { readCall, traceOfCall } from "@overrule/events";

export const desk = defineAgent({ name: "desk" });

export const rental = (n, rest = {}) => ({ rental_id: `R-${1000 + n}`, deposit: 100 + n, damaged: false, ...rest });

export const lookedUp = (record) => ({
  calls: [{ name: "get_rental", arguments: { rental_id: record.rental_id }, result: JSON.stringify(record) }],
});

export const refund = (record, rest = {}) => ({
  name: "refund_deposit",
  arguments: { rental_id: record.rental_id, amount: record.deposit, ...rest },
});

/** The trace of a refund of rental `n`, which has `fields` beside its usual ones. */
export function refundTrace(n, fields = {}, review = { outcome: "accepted" }, options = {}) {
  const record = rental(n, fields);
  return traceOfCall("desk", `t${n}`, readCall(lookedUp(record), refund(record, options.arguments)), review, options);
}

export const about = (tool) => ({ fact: "proposed(decision)", op: "in", value: [tool] });

export const NO_REFUND_IF_DAMAGED = {
  trigger: [about("refund_deposit"), { fact: "rental.damaged", op: "is", value: true }],
  action: { decision: NO_CALL },
};

/** A line of a conversations file, in which the agent looks a rental up and refunds it. */
export function conversation(id, record, review, at = new Date().toISOString()) {
  const called = (callId, { name, arguments: args }) => ({
    id: callId,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  });
  const [lookup] = lookedUp(record).calls;
  const messages = [
    { role: "user", content: "Please send my deposit back." },
    { role: "assistant", content: null, tool_calls: [called("1", lookup)] },
    { role: "tool", tool_call_id: "1", content: lookup.result },
    { role: "assistant", content: null, tool_calls: [{ ...called("1", refund(record)), review }] },
  ];
  return { id, at, messages };
}
