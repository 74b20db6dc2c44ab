// The same company's support agent, which is declared by its name alone and is also corrected in the chat.
const DAY_MS = 86_400_000;
const as = "Rita Reviewer";
const agent = "desk";

const SPEC = {
  format: 1,
  name: agent,
  agent: { acting: [], tools: [] },
  facts: [],
  decisions: [],
  openDecisions: true,
};
const RENAMED = { tools: { refund_order: "issue_refund" }, facts: { "order.total": "order.value" } };
const LATE_REFUNDS = {
  level: "gate",
  trigger: [
    { fact: "proposed(decision)", op: "in", value: ["refund_order"] },
    { fact: "age(order.delivered_at)", op: "above", value: 30 },
    { fact: "order.total", op: "above", value: 50 },
  ],
  action: { decision: "(no call)" },
};
const NOTE = {
  text: "Never promise a delivery date.",
  when: "a customer asks when a parcel will arrive",
  whenNot: "the courier has confirmed a slot",
};
const REQUEST = "When will the parcel arrive?";

/** Tells it to `host` (see host.mjs), and gives what questions.mjs needs to know of it. */
export async function tellOfAgent(host) {
  const admin = host.clientOf({ tenant: "default" });
  const propose = async (lesson, rest) => (await admin("POST /v1/lessons", { kind: agent, lesson, ...rest })).lesson;
  const approve = async (lesson) =>
    (await admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as })).lessons[0];

  /** The agent has looked up an order that was delivered `days` ago, and is about to refund it. */
  function refund(n, days) {
    const order_id = `W-${1000 + n}`;
    const delivered_at = new Date(Date.parse(host.now()) - days * DAY_MS).toISOString();
    const order = { order_id, status: "delivered", total: 120 + n, gift_wrap: n % 2 === 0, delivered_at };
    const lookup = { name: "get_order", arguments: JSON.stringify({ order_id }) };
    const messages = [
      { role: "assistant", tool_calls: [{ id: "lookup", type: "function", function: lookup }] },
      { role: "tool", tool_call_id: "lookup", content: JSON.stringify(order) },
    ];
    const call = { id: "refund", name: "refund_order", arguments: { order_id, amount: 100 } };
    return { agent, threadId: `thread-${n}`, messages, call };
  }
  const call = (n, days, outcome, rest) => admin("POST /v1/calls", { ...refund(n, days), outcome, ...rest });
  const review = (n, outcome, rest) =>
    admin("POST /v1/reviews", { agent, threadId: `thread-${n}`, callId: "refund", actor: "clerk-1", outcome, ...rest });

  await admin("POST /v1/kinds", { spec: SPEC });
  for (const n of [0, 1, 2]) {
    await call(n, 45 + n, "ran");
    await review(n, "undone", { reason: "delivered more than 30 days ago" });
  }
  for (const n of [3, 4, 5]) await call(n, n, "ran");
  await call(6, 6, "waiting");
  await review(6, "rejected", { oneOff: true });

  const { id, version } = await approve(await propose(LATE_REFUNDS, { as }));
  const objections = [{ cause: "contradicts", lesson: { id, version } }];
  const firstAttempt = { proposed: { decision: "refund_order", amount: 500 }, objections };
  await call(7, 7, "waiting", { checked: { outcome: "clear", objections: [], firstAttempt } });
  await call(8, 50, "waiting", { checked: { outcome: "stopped", objections, withdrawn: true } });
  const receipts = {
    kind: agent,
    thread: "a-thread",
    receipts: [{ call: "a-call", result: "one", tool: "get_order" }],
  };
  await admin("POST /v1/receipts", receipts);
  await admin("POST /v1/preflight/unreadable", { kind: agent, part: "answer" });

  const staff = ["clerk-1", "clerk-2"].map((person) => ({ person, roles: ["capture"], staff: true }));
  const browsers = staff.map((session) => host.clientOf({ session }));
  for (const browser of browsers) await browser("POST /v1/consent", { granted: true, chat: true });
  async function say(n, text, rest) {
    const said = { kind: agent, text, request: REQUEST, conversation: `thread-${n}`, taught: false, ...rest };
    return (await browsers[n % 2]("POST /v1/instructions", said)).instruction.id;
  }
  const noteOf = (note, evidence) => propose({ trigger: [], action: { decision: null }, note }, { evidence });
  const said = [
    await say(3, "No, never promise a delivery date.", { calls: [{ id: "refund", name: "refund_order" }] }),
    await say(10, "Don't promise delivery dates."),
    await say(11, NOTE.text),
  ];
  await approve(await noteOf(NOTE, said));
  const taught = await say(12, "Always link the tracking page.", { taught: true, reply: "reply-12" });
  const waiting = await noteOf({ text: "Always link the tracking page." }, [taught]);
  const comparisons = [{ trace: taught, without: "It is on its way.", with: "Track it here.", judged: "better" }];
  await admin("POST /v1/lessons/{id}/versions/{version}/comparisons", { ...waiting, comparisons });

  await admin("POST /v1/fields/drop", { kind: agent, name: "order.gift_wrap", as });
  await admin("POST /v1/kinds", { spec: { ...SPEC, renamed: RENAMED } });

  // The last names the tool as it was before the rename.
  const renamed = ({ call, ...rest }) => ({ ...rest, call: { ...call, name: RENAMED.tools.refund_order } });
  const checks = [renamed(refund(20, 5)), renamed(refund(21, 60)), refund(22, 60)];
  return { name: agent, staff, receipts, checks, request: REQUEST, note: NOTE };
}
