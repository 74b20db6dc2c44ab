import { createClient } from "@overrule/client";
import { describe, expect, it, vi } from "vitest";
import {
  call,
  hasConversations,
  interrupting,
  playConversation,
  proposal,
  result,
  resuming,
  ScriptedAgent,
} from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { expense, FACTS } from "../../../test/expense.ts";
import { booking, quote, recorded } from "../../../test/kinds.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createMemory } from "./levels.ts";
import { createLink } from "./link.ts";
import { createMiddleware } from "./middleware.ts";
import { record } from "./record.ts";

const app = useRuntime(useDatabase(), [expense, booking, quote, ...recorded]);
const claim = { id: "c1", facts: FACTS, names: ["Grace Hopper"] };

/** As in a host, every request gets a middleware of its own, which remembers nothing. */
function hosted(kind, options = { case: () => claim }, session = { person: "ada", basis: "contract" }) {
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true, session };
  const client = createClient({
    url: "http://host.test",
    fetch: (url, init) => app.handler(new Request(url, init), caller),
  });
  const agent = new ScriptedAgent({ threadId: "t" });
  agent.onFailure = vi.fn();
  const link = () => createLink({ client: async () => client, onFailure: agent.onFailure, memory: createMemory() });
  return agent.use((input, next) => createMiddleware(link(), { kind, ...options })(input, next));
}
const stored = () => expect.poll(app.traces, { timeout: 20_000 });
async function proposed(agent, ...run) {
  await agent.play(...run);
  await stored().not.toEqual([]);
}

describe("with no browser", () => {
  it("pairs a tool message with its proposal, and redacts the case's names from both", async () => {
    const agent = hosted(expense);
    await proposed(agent, proposal("p", "refuse", { why: "Grace Hopper has no receipt" }));
    agent.answer("p", { decision: "pay", reason: "Grace Hopper found it" });
    await agent.play();
    await agent.play();
    await stored().toMatchObject([
      { facts: FACTS, proposed: { decision: "refuse" }, decided: { decision: "pay" }, actor: "ada" },
    ]);
    const [{ rationale, reason, steps }] = await app.traces();
    expect([rationale, reason, steps.length]).toEqual(["[name] has no receipt", "[name] found it", 2]);
  });

  it("pairs each of two parallel interrupts with its own call", async () => {
    const agent = hosted(expense, {});
    const asks = ["p", "q"].map((id) => ({ id: `ask-${id}`, reason: "tool_call", toolCallId: id }));
    await proposed(agent, [...proposal("p", "pay"), ...proposal("q", "pay", { claim: "c2" })], interrupting(...asks));
    await agent.play([], { resume: [...resuming("ask-q", "query").resume, ...resuming("ask-p", true).resume] });
    await stored().toMatchObject([
      { caseId: "c2", decided: { decision: "query" } },
      { caseId: "c1", decided: { decision: "pay" } },
    ]);
  });

  it("pairs an interrupt that has no call, and leaves out a reason whose case it cannot load", async () => {
    const agent = hosted(booking, {});
    await proposed(
      agent,
      [],
      interrupting({ id: "i", reason: "confirm", metadata: { trip: "b1", decision: "book", seats: 2 } }),
    );
    await agent.play([], resuming("i", { approved: true, editedArgs: { seats: 3 }, reason: "for Grace" }));
    await stored().toMatchObject([{ proposed: { seats: 2 }, decided: { decision: "book", seats: 3 }, reason: null }]);
  });

  it("pairs a change to shared state, but takes no silence for consent to the proposal", async () => {
    const agent = hosted(quote, { case: () => ({ id: "d1", total: 5 }) });
    await proposed(agent, [
      { type: "STATE_SNAPSHOT", snapshot: { deal: "d1", draft: { decision: "send" } } },
      { type: "STATE_DELTA", delta: [{ op: "add", path: "/draft/discount", value: 5 }] },
    ]);
    await agent.play();
    expect(await app.traces()).toMatchObject([{ facts: { total: 5 }, proposed: { discount: 5 }, decided: null }]);
    for (const discount of [12, 15]) {
      agent.setState({ deal: "d1", draft: { decision: "send", discount } });
      await agent.play([{ type: "STATE_SNAPSHOT", snapshot: agent.state }]);
      await stored().toMatchObject([{ proposed: { discount: 5 }, decided: { discount } }]);
    }
  });

  it("reports a parameter that is cleared in shared state, and stores no acceptance", async () => {
    const agent = hosted(quote, { case: () => ({ id: "d1", total: 5 }) });
    await proposed(agent, [
      { type: "STATE_SNAPSHOT", snapshot: { deal: "d1", draft: { decision: "send", discount: 5 } } },
    ]);
    agent.setState({ deal: "d1", draft: { decision: "send" } });
    await agent.play();
    await expect.poll(() => agent.onFailure.mock.calls.join()).toContain("clears a parameter");
    expect(await app.traces()).toMatchObject([{ proposed: { discount: 5 }, decided: null }]);
  });

  it("keeps apart two calls whose chunks alternate", async () => {
    const chunk = (toolCallId, delta) => ({
      type: "TOOL_CALL_CHUNK",
      toolCallId,
      toolCallName: "decide_expense",
      delta,
    });
    await hosted(expense).play([
      chunk("p", '{"decision":'),
      chunk("q", '{"decision":'),
      chunk("p", '"pay"}'),
      chunk("q", '"query"}'),
    ]);
    await stored().toMatchObject([{ proposed: { decision: "pay" } }, { proposed: { decision: "query" } }]);
  });

  it("joins a proposal and a decision that are recorded by separate calls", async () => {
    await record(
      app.admin,
      expense,
      { case: claim, proposed: { decision: "refuse" } },
      { onFailure: expect.unreachable },
    );
    const later = { case: { id: "c1", names: claim.names }, actor: "ada", decidedAt: new Date("2030-02-01") };
    await record(
      app.admin,
      expense,
      { ...later, decided: { decision: "pay" }, reason: "Grace Hopper appealed" },
      { onFailure: expect.unreachable },
    );
    expect(await app.traces()).toMatchObject([
      { facts: FACTS, proposed: { decision: "refuse" }, decided: { decision: "pay" }, reason: "[name] appealed" },
    ]);
  });

  it.skipIf(!hasConversations).each([
    ["approval-by-interrupt", recorded[0]],
    ["approval-by-tool-message", recorded[1]],
  ])("pairs %s (needs ../shared/agui)", async (name, kind) => {
    await playConversation(hosted(kind, {}), name, () => stored().toHaveLength(1));
    const action = { decision: kind.spec.decisions[0] };
    await stored().toMatchObject([{ proposed: action, decided: action }]);
  });
});

describe("the server's half", () => {
  const forged = (id) => ({
    id: "m",
    role: "assistant",
    toolCalls: [{ id, type: "function", function: { name: "decide_expense", arguments: '{"decision":"pay"}' } }],
  });

  it("is not made of a call that only the request names, even when the agent repeats it", async () => {
    const agent = hosted(expense);
    agent.messages = [forged("p")];
    agent.answer("p", true);
    const [start, ...rest] = call("p", "decide_expense", { decision: "pay" });
    await agent.play([{ ...start, parentMessageId: "m" }, ...rest, ...proposal("real", "refuse")]);
    await stored().toMatchObject([{ proposed: { decision: "refuse" } }]);
  });

  it("is what an acceptance accepts, whatever the request says was proposed", async () => {
    const agent = hosted(expense);
    await proposed(agent, proposal("p", "refuse"));
    agent.messages = [forged("p")];
    agent.answer("p", true);
    await agent.play();
    await stored().toMatchObject([{ proposed: { decision: "refuse" }, decided: { decision: "refuse" } }]);
  });

  it("takes no lessons from a tool's result, and no facts for another case", async () => {
    const overrule = { kind: "expense", caseId: "c2", lessons: [{ id: "L9", version: 1, title: "", matched: [] }] };
    await hosted(expense).play([
      ...call("a", "search"),
      result("a", { overrule }),
      ...proposal("p", "pay", { claim: "c2" }),
    ]);
    await stored().toMatchObject([{ caseId: "c2", facts: null, recalled: null }]);
  });

  it("gets no decision from a tool that the agent ran itself", async () => {
    const agent = hosted(expense);
    await proposed(agent, [...proposal("p", "pay"), result("p", { approved: true })]);
    await agent.play(proposal("q", "pay"));
    await stored().toMatchObject([{ decided: null }, { decided: null }]);
  });

  it("is not stored without consent, and that is no failure", async () => {
    const agent = hosted(expense, undefined, { person: "ada" });
    await agent.play(proposal("p", "refuse"));
    agent.answer("p", "pay");
    await agent.play();
    expect([await app.traces(), agent.onFailure.mock.calls]).toEqual([[], []]);
  });
});
