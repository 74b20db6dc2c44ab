// Each request goes to an instance of its own, and the store is slow or down in between.
import { createClient } from "@overrule/client";
import { NO_CALL } from "@overrule/core";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { call, interrupting, proposal, result, resuming, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { expense, FACTS } from "../../../test/expense.ts";
import { booking } from "../../../test/kinds.ts";
import { desk } from "../../../test/rentals.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createAgentSide } from "./agent-side.ts";
import { connectOverrule } from "./connect.ts";
import { flush, giveUp, processWrites } from "./pending-writes.ts";

const app = useRuntime(useDatabase(), [expense, booking, desk]);
const IN_BROWSER = { tools: [{ name: "refund_deposit", description: "Refunds", parameters: { type: "object" } }] };
const refunding = (amount) => call("r", "refund_deposit", { amount });
/** A finished refund, as messages. */
const made = (amount, content) => [
  {
    id: crypto.randomUUID(),
    role: "assistant",
    toolCalls: [{ id: "r", type: "function", function: { name: "refund_deposit", arguments: `{"amount":${amount}}` } }],
  },
  { id: crypto.randomUUID(), role: "tool", toolCallId: "r", content: JSON.stringify(content) },
];
const EDIT = { name: "refund_deposit", arguments: { amount: 4 } };
const BO = { person: "bo", basis: "contract" };
const asking = (toolCallId) => interrupting({ id: "ask", reason: "tool_call", toolCallId });
const booked = (seats) =>
  interrupting({ id: "ask", reason: "confirm", metadata: { trip: "b1", decision: "book", seats } });

// Only the clock is moved, so that the database's own timers go on.
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, advanceTimeDelta: 1 }));
afterEach(() => {
  giveUp(processWrites);
  vi.useRealTimers();
});

function hosted(options, session = { person: "ada", basis: "contract" }) {
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true, session };
  const agent = new ScriptedAgent({ threadId: "t", initialMessages: [{ id: "u", role: "user", content: "Go on." }] });
  Object.assign(agent, { errors: [], isDown: false, holdsNextWrite: false });
  async function fetch(url, init) {
    if (url.includes("/v1/traces") && agent.isDown) return new Response("", { status: 503 });
    if (url.endsWith("/v1/traces") && agent.holdsNextWrite) {
      agent.holdsNextWrite = false;
      await new Promise((resolve) => Object.assign(agent, { release: resolve }));
    }
    return app.handler(new Request(url, init), caller);
  }
  const client = createClient({ url: "http://host.test", fetch });
  const connect = () => ({ client: async () => client, onFailure: (what) => agent.errors.push(what) });
  agent.review = (review) => createAgentSide(connect, {}).review(desk, { threadId: "t", callId: "r", ...review });
  agent.post = (review) => client("POST /v1/reviews", { agent: "desk", threadId: "t", callId: "r", ...review });
  agent.consent = () => client("POST /v1/consent", { granted: true });
  // The person takes a moment to answer.
  agent.subscribe({ onRunFinalized: () => void vi.setSystemTime(Date.now() + 100) });
  return agent.use((input, next) => createAgentSide(connect, {}).middleware({ request: {}, ...options })(input, next));
}

/** Proposals and decisions, in the order of the first parameter. Time passes quickly while it waits. */
const stored = (by, step = 0) =>
  expect.poll(
    async () => {
      vi.setSystemTime(Date.now() + step);
      const sides = (await app.traces()).map(({ proposed, decided }) => [proposed, decided]);
      return sides.sort(([a], [b]) => `${a[by]}`.localeCompare(`${b[by]}`));
    },
    { timeout: 20_000, interval: 200 },
  );
const pending = () => processWrites.size;

describe("an answer that arrives before its proposal is stored", () => {
  it("reaches a kind's call, and not the next call with the same id", async () => {
    const agent = Object.assign(hosted({ kind: expense }), { holdsNextWrite: true });
    await agent.play(proposal("p", "refuse"));
    agent.answer("p", { decision: "query" });
    await agent.play(proposal("p", "pay", { claim: "c2" }));
    agent.release();
    await stored("decision").toEqual([
      [{ decision: "pay" }, null],
      [{ decision: "refuse" }, { decision: "query" }],
    ]);
    expect(agent.errors).toEqual([]);
  });

  it("reaches an interrupt that has no call, and whose id was used before", async () => {
    const agent = hosted({ kind: booking });
    await agent.play([], booked(1));
    await stored("seats").toHaveLength(1);
    await agent.play([], resuming("ask", true));
    await stored("seats").toMatchObject([[{ seats: 1 }, { seats: 1 }]]);
    agent.holdsNextWrite = true;
    await agent.play([], booked(2));
    await agent.play([], resuming("ask", { approved: true, editedArgs: { seats: 3 } }));
    agent.release();
    await stored("seats").toMatchObject([
      [{ seats: 1 }, { seats: 1 }],
      [{ seats: 2 }, { seats: 3 }],
    ]);
  });

  it("reaches an agent's call that waits for a tool message", async () => {
    const agent = Object.assign(hosted({ agent: desk }), { holdsNextWrite: true });
    await agent.play(refunding(5), IN_BROWSER);
    agent.answer("r", { approved: false });
    await agent.play([], IN_BROWSER);
    agent.release();
    await stored("amount").toMatchObject([[{ amount: 5 }, { decision: NO_CALL }]]);
  });

  it("reaches an agent's call that waits at an interrupt", async () => {
    const agent = Object.assign(hosted({ agent: desk }), { holdsNextWrite: true });
    await agent.play(refunding(5), asking("r"));
    await agent.play([], resuming("ask", { approved: true, editedArgs: { amount: 4 } }));
    agent.release();
    await stored("amount").toMatchObject([[{ amount: 5 }, { amount: 4 }]]);
  });

  it("is not taken for an altered copy of an earlier call with its id", async () => {
    const agent = hosted({ agent: desk });
    await agent.play(refunding(5), IN_BROWSER);
    agent.messages = [...agent.messages.slice(0, 1), ...made(5, "Closed")];
    agent.addMessage({ id: "again", role: "user", content: "Again." });
    agent.addMessage({ id: "reply", role: "assistant", content: "How much?" });
    agent.addMessage({ id: "more", role: "user", content: "Seven." });
    const before = [...agent.messages];
    agent.holdsNextWrite = true;
    await agent.play(refunding(7), IN_BROWSER);
    agent.messages = [...before, ...made(7, { approved: false })];
    await agent.play([], IN_BROWSER);
    agent.release();
    await stored("amount").toMatchObject([
      [{ amount: 5 }, null],
      [{ amount: 7 }, { decision: NO_CALL }],
    ]);
    expect(agent.errors).toEqual([]);
  });

  it.each([
    ["its messages", () => ({ messages: [...made(5, "Paid"), ...made(5, "Paid")] })],
    ["only its id", () => ({})],
  ])("is a review with %s, and does not undo an earlier call with that id", async (_, given) => {
    const agent = hosted({ agent: desk });
    await agent.play([...refunding(5), result("r", "Paid")]);
    agent.isDown = true;
    await agent.play([...refunding(5), { ...result("r", "Paid again"), messageId: "again" }]);
    await hosted({}).review({ outcome: "undone", reason: "paid twice", ...given() });
    agent.isDown = false;
    await flush(processWrites);
    const madeAt = ({ steps }) => steps.find(({ type }) => type === "proposal").madeAt;
    expect((await app.traces()).sort((a, b) => madeAt(a) - madeAt(b))).toMatchObject([
      { decided: null, reason: null, actor: null },
      { proposed: { amount: 5 }, decided: { decision: NO_CALL }, reason: "paid twice", actor: "ada" },
    ]);
  });

  it.each([
    ["an undo", { outcome: "undone" }, { outcome: "undone" }],
    ["an undo, each with a reason", { outcome: "undone", reason: "too much" }, { outcome: "undone", reason: "twice" }],
    ["a one-off rejection", { outcome: "rejected", oneOff: true }, { outcome: "accepted" }],
    ["an edit", { outcome: "edited", call: EDIT, messages: made(5, "Paid") }, { outcome: "undone" }],
  ])("is a colleague's review by id, and the earlier call with that id keeps %s", async (_, first, second) => {
    const agent = hosted({ agent: desk });
    await agent.play([...refunding(5), result("r", "Paid")]);
    await agent.review(first);
    const [{ seq, ...before }] = await app.traces();
    agent.isDown = true;
    await agent.play([...refunding(7), { ...result("r", "Paid again"), messageId: "again" }]);
    await hosted({}, BO).review(second);
    agent.isDown = false;
    await flush(processWrites);
    const decided = second.outcome === "accepted" ? { amount: 7 } : { decision: NO_CALL };
    expect((await app.traces()).sort((a, b) => a.proposed.amount - b.proposed.amount)).toMatchObject([
      before,
      { decided, reason: second.reason ?? null, oneOff: false, actor: "bo" },
    ]);
  });

  it.each([
    ["review()", (review) => hosted({}).review(review)],
    ["POST /v1/reviews", (review) => hosted({}).post(review)],
  ])("is an acceptance by id, which %s keeps for its call", async (_, send) => {
    const agent = Object.assign(hosted({ agent: desk }), { holdsNextWrite: true });
    await agent.play(refunding(5), IN_BROWSER);
    await send({ outcome: "accepted" });
    agent.release();
    await expect.poll(() => app.traces()).toMatchObject([{ decided: { amount: 5 }, actor: "ada" }]);
  });

  it("is a review that reaches its call, if that is stored between its lookup and its write", async () => {
    const reviewer = Object.assign(hosted({}), { holdsNextWrite: true });
    const reviewing = reviewer.review({ outcome: "undone" });
    await expect.poll(() => reviewer.release).toBeDefined();
    await hosted({ agent: desk }).play([...refunding(5), result("r", "Paid")]);
    reviewer.release();
    await reviewing;
    expect(await app.traces()).toMatchObject([{ proposed: { amount: 5 }, decided: { decision: NO_CALL } }]);
  });

  it("is not reported where a later request only repeats it", async () => {
    const agent = hosted({ agent: desk });
    const later = [
      { id: "reply", role: "assistant", content: "I did not refund it." },
      { id: "next", role: "user", content: "Thanks." },
    ];
    agent.addMessages([...made(5, { approved: false }), ...later]);
    await agent.play([], IN_BROWSER);
    await flush(processWrites);
    expect(agent.errors).toEqual([]);
  });

  it("is reported if the proposal never comes, and not waited for without consent", async () => {
    const [consenting, other] = [hosted({ kind: expense }), hosted({ kind: expense }, { person: "bo" })];
    const paid = { id: "p", type: "function", function: { name: "decide_expense", arguments: '{"decision":"pay"}' } };
    for (const [agent, waiting] of [
      [other, 0],
      [consenting, 1],
    ]) {
      agent.addMessage({ id: "m", role: "assistant", toolCalls: [paid] });
      agent.answer("p", true);
      await agent.play();
      await expect.poll(pending).toBe(waiting);
    }
    expect(consenting.errors).toEqual([]);
    vi.setSystemTime(Date.now() + 120_000);
    await expect.poll(() => consenting.errors, { timeout: 20_000 }).toEqual(["The person's answer was not stored"]);
    expect([other.errors, await app.traces()]).toEqual([[], []]);
  });
});

it("stores the proposals and answers of an outage afterwards, each answer with its own proposal", async () => {
  const agent = Object.assign(hosted({ kind: booking }), { isDown: true });
  await agent.play([], booked(1));
  await agent.play([], { ...resuming("ask", { approved: true, editedArgs: { seats: 4 } }), ...booked(2) });
  await agent.play([], resuming("ask", { approved: true, editedArgs: { seats: 6 } }));
  expect(new Set(agent.errors)).toEqual(
    new Set(
      ["The agent's proposal", "The person's answer"].map((what) => `${what} was not stored, and will be tried again`),
    ),
  );
  agent.isDown = false;
  await stored("seats").toHaveLength(2);
  await stored("seats", 3000).toMatchObject([
    [{ seats: 1 }, { seats: 4 }],
    [{ seats: 2 }, { seats: 6 }],
  ]);
});

describe("a review during an outage", () => {
  async function waiting() {
    const agent = hosted({ agent: desk });
    await agent.play(refunding(5), IN_BROWSER);
    await agent.review({ outcome: "rejected" });
    vi.setSystemTime(Date.now() + 100);
    agent.isDown = true;
    expect(await agent.review({ outcome: "accepted" })).toEqual({ traceId: undefined });
    expect(agent.errors).toEqual(["The person's answer was not stored, and will be tried again"]);
    return agent;
  }

  it("does not throw, and replaces the earlier review afterwards", async () => {
    Object.assign(await waiting(), { isDown: false });
    await flush(processWrites);
    expect(await app.traces()).toMatchObject([{ decided: { amount: 5 } }]);
  });

  it("does not replace a later one", async () => {
    const agent = await waiting();
    vi.setSystemTime(Date.now() + 100);
    await hosted({}).review({ outcome: "undone", reason: "paid twice" });
    agent.isDown = false;
    await flush(processWrites);
    expect(await app.traces()).toMatchObject([{ decided: { decision: NO_CALL }, reason: "paid twice" }]);
  });
});

describe("an answer about an erased subject", () => {
  const erase = () => app.admin("POST /v1/people/erase", { part: "subject", id: "cy", as: "Rita" });
  const claim = { id: "c1", subject: "cy", facts: FACTS };

  it.each([
    ["an agent's call", "before", { agent: desk, subject: "cy" }, refunding(5)],
    ["an agent's call", "after", { agent: desk, subject: "cy" }, refunding(5)],
    ["a kind's call", "after", { kind: expense, case: () => claim }, proposal("r", "pay")],
  ])("is dropped at once, for %s that was made %s the erasure", async (_, when, options, events) => {
    const agent = hosted(options);
    if (when === "after") await erase();
    await agent.play(events, IN_BROWSER);
    await expect.poll(pending).toBe(0);
    if (when === "before") await erase();
    agent.answer("r", { approved: false });
    await agent.play([], IN_BROWSER);
    await expect.poll(pending).toBe(0);
    expect([agent.errors, await app.traces()]).toEqual([[], []]);
  });

  it.each(["before", "after"])("is not kept as a review by id that comes %s its call", async (when) => {
    await erase();
    const reviewer = hosted({});
    const undo = () => reviewer.review({ outcome: "undone", reason: "paid twice" });
    if (when === "before") await undo();
    await hosted({ agent: desk, subject: "cy" }).play([...refunding(5), result("r", "Paid")]);
    await expect.poll(pending).toBe(0);
    if (when === "after") expect([await undo(), reviewer.errors]).toEqual([{ traceId: undefined }, []]);
    expect(await app.traces()).toEqual([]);
  });
});

describe("writes that wait when a job ends", () => {
  async function duringOutage(session) {
    const agent = Object.assign(hosted({ agent: desk }, session), { isDown: true });
    await agent.play(refunding(5), IN_BROWSER);
    agent.answer("r", { approved: false });
    await agent.play([], IN_BROWSER);
    return Object.assign(agent, { errors: [] });
  }

  it("get a last attempt", async () => {
    const agent = Object.assign(await duringOutage(), { isDown: false });
    await flush(processWrites);
    expect([agent.errors, await app.traces()]).toMatchObject([[], [{ decided: { decision: NO_CALL } }]]);
  });

  it("are reported if that fails", async () => {
    const agent = await duringOutage();
    await flush(processWrites);
    expect(agent.errors).toEqual(["The agent's call was not stored", "The person's answer was not stored"]);
  });

  it("are not stored under a consent that was given after them", async () => {
    const agent = await duringOutage({ person: "bo" });
    await agent.consent();
    agent.isDown = false;
    await flush(processWrites);
    expect([agent.errors, await app.traces()]).toEqual([[], []]);
  });
});

it("retries a write to a server that never answers", async () => {
  vi.useRealTimers().useFakeTimers();
  const errors = [];
  const silent = { url: "http://host.test", key: "a", captureKey: "c", fetch: () => new Promise(() => {}) };
  const overrule = connectOverrule({ ...silent, assumeGated: [], onError: ({ message }) => errors.push(message) });
  void overrule.wrapTools({ refund_deposit: () => "Paid" }, { agent: desk }).refund_deposit({ amount: 5 });
  await vi.advanceTimersByTimeAsync(30_000);
  expect(errors).toContain("The agent's call was not stored, and will be tried again");
});
