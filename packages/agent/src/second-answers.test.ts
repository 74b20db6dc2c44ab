// A person answers, the run fails, and they answer otherwise. Each request goes to an instance of its own.
import { createClient } from "@overrule/client";
import { NO_CALL } from "@overrule/core";
import { concat, from, throwError } from "rxjs";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { call, interrupting, proposal, result, resuming, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { expense } from "../../../test/expense.ts";
import { booking } from "../../../test/kinds.ts";
import { desk } from "../../../test/rentals.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createAgentSide } from "./agent-side.ts";
import { flush, giveUp, processWrites } from "./pending-writes.ts";

const app = useRuntime(useDatabase(), [expense, booking, desk]);
const FAILS = [{ type: "RUN_ERROR", message: "Bad gateway" }];
const NOT_STORED = ["The person's answer was not stored"];
const IN_BROWSER = { tools: [{ name: "refund_deposit", description: "Refunds", parameters: { type: "object" } }] };
const ASKS = interrupting({ id: "ask", reason: "tool_call", toolCallId: "c" });
const booked = (seats) =>
  interrupting({ id: "ask", reason: "confirm", metadata: { trip: "b1", decision: "book", seats } });
const edit = (editedArgs) => ({ approved: true, editedArgs });
const later = (ms) => void vi.setSystemTime(Date.now() + ms);

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, advanceTimeDelta: 1 }));
afterEach(() => {
  giveUp(processWrites);
  vi.useRealTimers();
});

function hosted(options) {
  const session = { person: "ada", basis: "contract" };
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true, session };
  const agent = new ScriptedAgent({ threadId: "t", initialMessages: [{ id: "u", role: "user", content: "Go on." }] });
  const fetch = async (url, init) =>
    url.includes("/v1/traces") && agent.isDown
      ? new Response("", { status: 503 })
      : app.handler(new Request(url, init), caller);
  const client = createClient({ url: "http://host.test", fetch });
  const connect = () => ({ client: async () => client, onFailure: (what) => agent.errors.push(what) });
  const side = () => createAgentSide(connect, {});
  agent.subscribe({ onRunFinalized: () => later(100) });
  return Object.assign(agent, { errors: [], client, side }).use((input, next) =>
    side().middleware({ request: {}, ...options })(input, next),
  );
}

/** The decisions and the errors, once nothing waits any longer. */
async function outcome(agent) {
  later(20_000);
  await flush(processWrites);
  return [(await app.traces()).map(({ decided }) => decided), agent.errors];
}

describe.each([
  ["a kind", { kind: expense }, proposal("c", "pay", { paid: 900 }), "paid"],
  ["an agent", { agent: desk }, call("c", "refund_deposit", { amount: 900 }), "amount"],
])("a second answer for %s", (_, options, proposing, field) => {
  const editTo = (value) => resuming("ask", edit({ [field]: value }));
  const stands = (value, errors = []) => [[{ [field]: value }], errors];
  async function approved(events, parameters) {
    const agent = hosted(options);
    await agent.play(proposing, ASKS);
    await agent.play(events, { ...resuming("ask", true), ...parameters });
    return agent;
  }

  it("replaces one whose run failed, until a run succeeds", async () => {
    const agent = await approved(FAILS);
    await agent.play(FAILS, editTo(400));
    await agent.play([], editTo(300));
    expect([await app.traces(), agent.errors]).toMatchObject([[{ decided: { [field]: 300 }, actor: "ada" }], []]);
    await agent.play([], editTo(200));
    expect(await outcome(agent)).toMatchObject(stands(300, NOT_STORED));
  });

  it("replaces one whose connection broke", async () => {
    const agent = hosted(options);
    await agent.play(proposing, ASKS);
    const breaks = throwError(() => new Error("socket hang up"));
    vi.spyOn(agent, "run").mockImplementationOnce(() => concat(from(agent.script.slice(0, 1)), breaks));
    vi.spyOn(console, "error").mockImplementationOnce(() => {});
    await expect(agent.play([], resuming("ask", true))).rejects.toThrow("hang up");
    await flush(processWrites);
    await agent.play([], editTo(400));
    expect(await outcome(agent)).toMatchObject(stands(400));
  });

  it.each(["beside the first", "after a reload"])("replaces a tool message, %s", async (when) => {
    const agent = hosted(options);
    await agent.play(proposing, IN_BROWSER);
    agent.answer("c", { approved: true });
    await agent.play(FAILS, IN_BROWSER);
    if (when === "after a reload") agent.messages.pop();
    agent.answer("c", edit({ [field]: 400 }));
    await agent.play([], IN_BROWSER);
    expect(await outcome(agent)).toMatchObject(stands(400));
  });

  it("stands if both wait for an outage to end", async () => {
    const agent = hosted(options);
    await agent.play(proposing, ASKS);
    agent.isDown = true;
    await agent.play(FAILS, resuming("ask", true));
    await agent.play([], editTo(400));
    Object.assign(agent, { isDown: false, errors: [] });
    for (const write of [...processWrites].reverse()) await write.finish();
    expect(await outcome(agent)).toMatchObject(stands(400));
  });

  it("is not replaced by a replay of the first", async () => {
    const agent = await approved(FAILS, { runId: "first" });
    await agent.play(FAILS, editTo(400));
    await agent.play(FAILS, { ...resuming("ask", true), runId: "first" });
    expect(await outcome(agent)).toMatchObject(stands(400, NOT_STORED));
  });

  it.each([
    ["the call ran before the failure", () => approved([result("c", "Paid"), ...FAILS])],
    [
      "the first was sent again, and the agent asked something else",
      async () => {
        const agent = await approved(FAILS);
        await agent.play([], { ...resuming("ask", true), ...interrupting({ id: "ask", reason: "confirm" }) });
        return agent;
      },
    ],
    [
      "only the run of a later question failed",
      async () => {
        const agent = await approved([], interrupting({ id: "ask", reason: "confirm" }));
        await agent.play(FAILS, resuming("ask", true));
        return agent;
      },
    ],
    [
      "the person has written since",
      async () => {
        const agent = await approved(FAILS);
        agent.addMessage({ id: "next", role: "user", content: "Something else." });
        return agent;
      },
    ],
  ])("is reported, and not stored, where %s", async (_, before) => {
    const agent = await before();
    await agent.play([], editTo(400));
    expect(await outcome(agent)).toMatchObject(stands(900, NOT_STORED));
  });

  it("does not replace what was recorded on purpose", async () => {
    const agent = await approved(FAILS);
    const [{ id, kind, decided }] = await app.traces();
    const reason = "as agreed";
    if (options.agent) await agent.side().review(desk, { threadId: "t", callId: "c", outcome: "accepted", reason });
    else await agent.client("POST /v1/traces", { traces: [{ id, kind, decided, reason, revision: Date.now() }] });
    await agent.play([], editTo(400));
    expect(await outcome(agent)).toMatchObject(stands(900, NOT_STORED));
  });
});

it("replaces an agent's approval with a rejection and its reason", async () => {
  const agent = hosted({ agent: desk });
  await agent.play(call("c", "refund_deposit", { amount: 900 }), ASKS);
  await agent.play(FAILS, resuming("ask", true));
  await agent.play([], resuming("ask", { approved: false, reason: "too much" }));
  expect(await app.traces()).toMatchObject([{ decided: { decision: NO_CALL }, reason: "too much" }]);
});

it("replaces what a page observed before it was reloaded", async () => {
  const agent = hosted({ kind: expense });
  await agent.play(proposal("c", "pay", { paid: 900 }), ASKS);
  const [{ id, kind, proposed }] = await app.traces();
  const steps = [{ id: "c", by: "agent", type: "proposal", name: "pay" }];
  const observes = (decided) => agent.client("POST /v1/traces", { traces: [{ id, kind, decided, revision: 1 }] });
  await observes(proposed);
  await agent.play(FAILS, resuming("ask", true));
  await observes({ ...proposed, paid: 400 });
  await agent.play([], resuming("ask", edit({ paid: 400 })));
  await agent.client("POST /v1/traces", { traces: [{ id, kind, decided: proposed, steps, revision: 1 }] });
  expect(await outcome(agent)).toMatchObject([[{ paid: 400 }], []]);
});

describe("a second answer to an interrupt that has no call", () => {
  async function failed() {
    const agent = hosted({ kind: booking });
    await agent.play([], booked(1));
    await agent.play(FAILS, resuming("ask", true));
    return agent;
  }

  it("replaces the first, once late writes have had their time", async () => {
    const agent = await failed();
    await agent.play([], resuming("ask", edit({ seats: 3 })));
    expect(await outcome(agent)).toMatchObject([[{ seats: 3 }], []]);
  });

  it("goes to a later question with its id, which an outage kept from being stored", async () => {
    const agent = Object.assign(await failed(), { isDown: true });
    await agent.play([], { ...resuming("ask", true), ...booked(2) });
    agent.isDown = false;
    await agent.play([], resuming("ask", edit({ seats: 3 })));
    await expect.poll(() => app.traces(), { timeout: 20_000 }).toHaveLength(2);
    const [decisions] = await outcome(agent);
    expect(decisions.map(({ seats }) => seats).sort()).toEqual([1, 3]);
  });
});

it("reports a second answer that only the AI SDK's messages show", async () => {
  const agent = hosted({ agent: desk });
  await agent.play(call("c", "refund_deposit", { amount: 900 }), IN_BROWSER);
  const asked = [
    { type: "tool-call", toolCallId: "c", toolName: "refund_deposit", input: { amount: 900 } },
    { type: "tool-approval-request", approvalId: "a", toolCallId: "c" },
  ];
  for (const approved of [false, true]) {
    const messages = [
      { role: "assistant", content: asked },
      { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved }] },
    ];
    agent.side().wrapTools({ refund_deposit: () => "Paid" }, { agent: desk, threadId: "t", messages });
    await expect.poll(() => app.traces()).toMatchObject([{ decided: { decision: NO_CALL } }]);
  }
  expect(await outcome(agent)).toMatchObject([[{ decision: NO_CALL }], NOT_STORED]);
});
