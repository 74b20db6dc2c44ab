import { expect, it } from "vitest";
import { z } from "zod";
import { defineKind } from "../../core/src/define/kind.ts";
import { readAnswer } from "./answer.ts";

const kindWith = (rest = {}, decisions = ["approve", "deny", "escalate"]) =>
  defineKind({
    name: "k",
    facts: z.object({}),
    action: z.object({ decision: z.enum(decisions), amount: z.number().optional() }),
    steps: { ledger: "check the ledger" },
    ...rest,
  });
const proposed = { decision: "approve", amount: 10 };
const read = (answer, kind = kindWith({ rejected: "deny" })) => readAnswer(kind, answer, { proposed, caseId: "A-1" });

it.each([
  [true, proposed],
  ["Accepted", proposed],
  ['{"accepted":true}', proposed],
  [JSON.stringify('{"approved":true}'), proposed],
  [[{ type: "text", text: "yes" }], proposed],
  [false, { decision: "deny" }],
  [{ approved: false, editedArgs: { amount: 4 } }, { decision: "deny" }],
  ["ESCALATE", { decision: "escalate" }],
  [{ decision: "escalate", secret: 1 }, { decision: "escalate" }],
  [
    { approved: true, editedArgs: { amount: 4 } },
    { decision: "approve", amount: 4 },
  ],
  [{ approved: true, toolCall: { arguments: { decision: "deny" } } }, { decision: "deny" }],
])("reads %j", (answer, decided) => expect(read(answer).decided).toEqual(decided));

it.each(["", null, '{"status":"cancelled"}'])("finds no decision in %j", (answer) =>
  expect(read(answer)).toBeUndefined(),
);

const FOUR = { decision: "approve", amount: 4 };
it.each([
  [{ approved: true, editedArgs: { amount: " 4.00" } }, FOUR],
  [{ Approved: "Yes", edited_args: '{"Decision":"APPROVE","Amount":4}' }, FOUR],
  [{ approved: true, modifiedArgs: { amount: 4 } }, FOUR],
  [{ approved: true, args: { amount: 4 } }, FOUR],
  [{ approved: 1, amount: "4" }, FOUR],
  [{ approved: "false", editedArgs: { amount: 4 } }, { decision: "deny" }],
  [{ approved: false, decision: "approve", amount: 10 }, { decision: "deny" }],
  [{ approved: true, action: "escalate" }, { decision: "escalate" }],
  [{ status: "rejected" }, { decision: "deny" }],
  [{ approved: true, userId: 7, timestamp: 1, editedArgs: null }, proposed],
  [{ approved: true, editedArgs: {} }, proposed],
  [{ approved: true, toolCall: { callId: "c" } }, proposed],
  [{ decisions: [{ type: "approve" }] }, proposed],
  [{ decisions: [{ type: "reject", message: "no" }] }, { decision: "deny" }],
  [{ decisions: [{ type: "edit", editedAction: { name: "t", args: FOUR } }] }, FOUR],
  [{ type: "edit", edited_action: { name: "t", args: FOUR } }, FOUR],
])("reads %j as it was meant", (answer, decided) => expect(read(answer).decided).toEqual(decided));

it("keeps a correction of which a part is not understood, and reports that", () => {
  const reports = [];
  const { decided } = readAnswer(kindWith(), { decision: "deny", amuont: 4 }, { proposed }, (error) =>
    reports.push(error.unreadable),
  );
  expect([decided, reports]).toEqual([{ decision: "deny" }, [{ kind: "k", part: "answer" }]]);
});

it("takes LangChain's approve for the proposal, also where that is to deny", () => {
  const { decided } = readAnswer(kindWith(), { decisions: [{ type: "approve" }] }, { proposed: { decision: "deny" } });
  expect(decided).toEqual({ decision: "deny" });
});

it.each([
  "approved",
  "ask Grace",
  { decision: "Grace" },
  { response: "x" },
  { approved: "Grace" },
  { approved: true, status: "rejected" },
  { approved: true, oneOff: "Grace" },
  { approved: true, missedSteps: ["Grace"] },
  { approved: true, editedArgs: { amount: "1,234" } },
  { approved: true, editedArgs: { amount: "" } },
  { approved: true, editedArgs: { decision: "approve", amount: null } },
  { approved: true, editedArgs: { decision: "approve", amuont: 4 } },
  { approved: true, editedArgs: { Grace: "x" } },
  { approved: true, editedArgs: "amount=4" },
  { approved: true, newAmount: "4" },
  { approved: true, form: { amount: 4 } },
  { approved: true, amountPaid: 4 },
  { approved: true, verdict: "Deny" },
  { decision: "approve", paid: 4 },
  { approved: true, total: "$1,234" },
  { approved: true, editedArgs: { ...proposed, paid: 4 } },
  { approved: true, metadata: { amount: 4 } },
  { approved: true, rejected: true },
  { decision: "approve", isCancelled: true },
  { decision: "approve", action: "edit" },
  { action: "accept", editedArgs: "amount=4" },
  { type: "constructor" },
  { type: "edit" },
  { type: "respond", message: "Grace" },
])("refuses %j, without quoting it", (answer) =>
  expect(() => read(answer)).toThrow(/^A "k" answer could not be read(?!.*(Grace|234))/),
);

it.each([
  { name: "other", args: {} },
  { name: "t", args: { order: "B-2" } },
])("refuses an edit into %j", (editedAction) => {
  const kind = kindWith({ tool: "t", fromTool: ({ order }) => ({ action: proposed, caseId: order }) });
  expect(() => read({ type: "edit", editedAction }, kind)).toThrow("another tool or case");
});

it("takes a plain no for the other decision only where there is just one", () => {
  expect(read(false, kindWith({}, ["approve", "deny"])).decided).toEqual({ decision: "deny" });
  expect(() => read(false, kindWith())).toThrow("See `fromAnswer` and `rejected`");
});

it("reads edited arguments through the kind's mapping, and the host's own answers through `fromAnswer`", () => {
  const kind = kindWith({
    fromTool: ({ plan }) => ({ action: { decision: plan.verb, amount: plan.cents / 100 } }),
    fromAnswer: ({ plan }) => ({ editedArgs: { plan } }),
  });
  expect(read({ plan: { verb: "approve", cents: 250 } }, kind).decided).toEqual({ decision: "approve", amount: 2.5 });
});

it("keeps the reason and the missed steps, however they are spelled", () => {
  const { why } = read({ approved: true, comment: " why ", one_off: "true", missed_steps: "Ledger" });
  expect(why).toEqual({ reason: "why", oneOff: true, missedSteps: ["ledger"] });
});

it.each([
  ["confirm", "contact"],
  ["approved", "appeal"],
  ["accepted", "accelerate"],
])("reads %j as a yes beside the decision %j, which only begins alike", (answer, decision) => {
  expect(readAnswer(kindWith({}, ["pay", decision]), answer, { proposed: { decision: "pay" } }).decided).toEqual({
    decision: "pay",
  });
});

it("tells the agent's undeclared arguments, when they are repeated, from an edit of them", () => {
  const written = { decision: "approve", total: 900, lines: [{ sku: 1 }] };
  const answer = (given) => readAnswer(kindWith(), given, { proposed: { decision: "approve" }, written }).decided;
  expect(answer(JSON.stringify(written))).toEqual({ decision: "approve" });
  expect(answer({ approved: true, editedArgs: { ...written, total: "900" } })).toEqual({ decision: "approve" });
  expect(() => answer({ approved: true, editedArgs: { ...written, total: 400 } })).toThrow("not understood");
});

it("refuses an edit that the kind's mapping loses", () => {
  const kind = kindWith({ fromTool: ({ verb, amount }) => ({ action: { decision: verb, amount } }) });
  expect(() => read({ editedArgs: { verb: "approve", paid: 4 } }, kind)).toThrow("not understood");
});

it.each([{ via: "Credit" }, { sendMail: false }, { text: "We will pay this." }])(
  "refuses a yes beside %j",
  (change) => {
    const parameters = { method: z.enum(["card", "credit"]), notify: z.boolean(), reply: z.string() };
    const kind = kindWith({ action: z.object({ decision: z.enum(["pay", "deny"]), ...parameters }) });
    const proposed = { decision: "pay", method: "card", notify: true, reply: "Paid." };
    const yes = { approved: true, approver: "Kim Lee", success: true };
    expect(readAnswer(kind, yes, { proposed }).decided).toEqual(proposed);
    expect(() => readAnswer(kind, { ...yes, ...change }, { proposed })).toThrow("not understood");
  },
);

it("reads an edit of nested parameters, and never takes an emptied one for an acceptance", () => {
  const action = z.object({
    decision: z.enum(["approve", "deny"]),
    refund: z.object({ amount: z.number() }),
    skus: z.array(z.enum(["a", "b"])),
  });
  const flat = { decision: "approve", "refund.amount": 10, "skus[]": ["a", "b"] };
  const decided = (answer, rest) => readAnswer(kindWith({ action, ...rest }), answer, { proposed: flat }).decided;
  expect(decided({ decision: "approve", refund: { amount: 10 }, skus: ["a", "b"] })).toEqual(flat);
  expect(decided({ approved: true, editedArgs: { skus: ["b"] } })).toEqual({ ...flat, "skus[]": ["b"] });
  expect(decided({ approved: false, skus: ["a", "b"] })).toEqual({ decision: "deny" });
  const fromAnswer = (_, { refund }) => ({ editedArgs: { refund: { amount: refund.amount / 2 } } });
  expect(decided("half", { fromAnswer })).toEqual({ ...flat, "refund.amount": 5 });
  for (const change of [{ refund: { amount: null } }, { refund: null }, { skus: null }, { refund: { sum: 4 } }])
    expect(() => decided({ decision: "approve", ...change })).toThrow("may hold a change");
});
