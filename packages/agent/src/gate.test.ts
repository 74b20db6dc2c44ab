import { createThreadReader } from "@overrule/events";
import { from, Subject } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { call, interrupting, proposal, result, resuming, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../test/expense.ts";
import { booking, quote } from "../../../test/kinds.ts";
import { copilotKit, stubbornModel } from "../../../test/peers.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createAgentSide } from "./agent-side.ts";

const app = useRuntime(useDatabase(), [expense, booking, quote]);
const CLAIMS = { c1: { id: "c1", ...FACTS }, short: { id: "short", ...FACTS, nights: 1 } };
const TOOL = { name: "decide_expense", description: "Decides", parameters: { type: "object", properties: {} } };

async function teach(level, rest = {}) {
  await app.send(decided("pay"));
  const lesson = await app.propose({ ...LONG_TRIPS, level, ...rest });
  await app.approve(lesson);
  return lesson;
}

/** `host.down` cuts Overrule off. */
function hosted(options = {}) {
  const host = { onFailure: vi.fn(), onStopped: vi.fn(), down: false };
  const client = async () => (host.down ? Promise.reject(new Error("down")) : app.admin);
  const connect = () => ({ tenant: app.tenant, client, onFailure: host.onFailure });
  return Object.assign(host, createAgentSide(connect, { onStopped: host.onStopped, ...options }));
}

/** The agent as a page meets it. `handled` is every call that a handler there would be given. */
function mounted(host, options = {}, agent = new ScriptedAgent({ threadId: "t" })) {
  const page = { agent, handled: [], checks: [], events: [] };
  const caseOf = (_, id = "c1") => CLAIMS[id];
  agent.use((input, next) => host.middleware({ kind: expense, case: caseOf, ...options })(input, next));
  const onCheck = ({ proposed }, { outcome }) => page.checks.push([proposed.decision, outcome]);
  const run = createThreadReader("t", options.kind ?? expense, { onProposal() {}, onCheck }).run();
  agent.subscribe({
    onEvent({ event }) {
      page.events.push(event);
      run.event(event);
    },
    onStateChanged: ({ state }) => run.state(state),
    onToolCallEndEvent: ({ toolCallName, event }) =>
      void (toolCallName === TOOL.name && page.handled.push(event.toolCallId)),
  });
  return Object.assign(page, { play: (events, rest) => agent.play(events, { tools: [TOOL], ...rest }) });
}
const proposals = async () => (await app.traces()).filter(({ decided }) => !decided);
const stored = () => expect.poll(proposals, { timeout: 20_000 });
const callsOf = ({ messages }) => messages.flatMap(({ toolCalls = [] }) => toolCalls.map((call) => call.function));

describe("an agent that ignores its lessons", () => {
  it("is left alone at advise", async () => {
    await teach("advise");
    const page = mounted(hosted());
    await page.play(proposal("p", "refuse"));
    expect([page.handled, page.checks]).toEqual([["p"], []]);
    await stored().toMatchObject([{ checked: null }]);
  });

  it("is flagged at verify, on the page and in the trace", async () => {
    await teach("verify");
    const page = mounted(hosted());
    await page.play([...proposal("p", "refuse"), ...proposal("q", "pay")]);
    expect([page.handled, page.checks]).toEqual([["p", "q"], [["refuse", "flagged"]]]);
    await stored().toMatchObject([
      { checked: { outcome: "flagged", objections: [{ cause: "contradicts", lesson: { id: "L1", version: 1 } }] } },
      { checked: { outcome: "clear" } },
    ]);
  });

  it("is stopped at gate: no handler gets the call, a person does, and the agent is told", async () => {
    await teach("gate");
    const host = hosted();
    const page = mounted(host);
    await page.play(proposal("p", "refuse"));
    expect([page.handled, page.checks]).toEqual([[], [["refuse", "stopped"]]]);
    expect(host.onStopped.mock.calls).toMatchObject([[{ caseId: "c1", proposed: { decision: "refuse" } }]]);

    await page.play();
    expect(callsOf(page.agent.input)).toMatchObject([{ name: TOOL.name }]);
    expect(page.agent.input.messages.at(-1).content).toContain("a person must decide");
    await stored().toMatchObject([{ proposed: { decision: "refuse" }, checked: { outcome: "stopped" } }]);
  });
});

describe("a gate", () => {
  it("stops only the contradicting one of calls whose chunks alternate", async () => {
    await teach("gate");
    const page = mounted(hosted());
    const chunk = (toolCallId, delta) => ({ type: "TOOL_CALL_CHUNK", toolCallId, toolCallName: TOOL.name, delta });
    await page.play([
      chunk("p", '{"decision":'),
      chunk("q", '{"decision":'),
      { type: "TOOL_CALL_CHUNK", delta: '"pay"}' },
      chunk("p", '"refuse"}'),
    ]);
    expect([new Set(page.handled), page.checks]).toEqual([new Set("q"), [["refuse", "stopped"]]]);
  });

  it("hands on the arguments that it checked and no others", async () => {
    await teach("gate");
    const page = mounted(hosted());
    const [start, args, end] = call("p", TOOL.name, { decision: "pay" });
    await page.play([start, args, { ...args, delta: '{"decision":"refuse"}' }, end]);
    expect(callsOf(page.agent)).toEqual([{ name: TOOL.name, arguments: '{"decision":"pay"}' }]);
  });

  it("checks each call that reuses an id: in one run, in a snapshot, and after a resume", async () => {
    await teach("gate");
    const host = hosted();
    const page = mounted(host);
    await page.play([...proposal("0", "pay"), ...proposal("0", "refuse")]);
    expect([page.handled, page.checks]).toEqual([["0"], [["refuse", "stopped"]]]);
    await stored().toMatchObject([{ checked: { outcome: "clear" } }, { checked: { outcome: "stopped" } }]);

    const calling = (id, decision) => ({
      id,
      role: "assistant",
      toolCalls: [
        { id: "0", type: "function", function: { name: TOOL.name, arguments: JSON.stringify({ decision }) } },
      ],
    });
    page.agent.messages = [calling("m1", "pay")];
    page.agent.answer("0", true);
    await page.play([{ type: "MESSAGES_SNAPSHOT", messages: [...page.agent.messages, calling("m2", "refuse")] }]);
    expect(callsOf(page.agent).map(({ name }) => name)).toEqual([TOOL.name, `stopped_${TOOL.name}`]);

    const { agent, checks } = mounted(host);
    const asking = interrupting({ id: "i", reason: "tool_call", toolCallId: "0" });
    await agent.play(proposal("0", "pay"), asking);
    await agent.play(proposal("0", "refuse"), { ...resuming("i", true), ...asking });
    expect(checks).toEqual([["refuse", "stopped"]]);
  });

  it.each(["5", 5n, { toString: () => "5.0" }])("is met by a number that comes as %o", async (nights) => {
    await teach("gate");
    const checked = await hosted().check(expense, { case: { ...CLAIMS.c1, nights }, proposed: { decision: "Refuse" } });
    expect(checked).toMatchObject({ outcome: "stopped", objections: [{ cause: "contradicts" }] });
  });

  it("stops a call that is cut off, or only appears in a snapshot", async () => {
    await teach("gate");
    const page = mounted(hosted());
    const [start, args, end] = proposal("p", "pay");
    await page.play([start, { ...args, delta: '{"decision":"pay","paid":9' }, end]);
    const toolCalls = [
      { id: "q", type: "function", function: { name: TOOL.name, arguments: '{"decision":"refuse"}' } },
    ];
    const messages = [...page.agent.messages, { id: "m", role: "assistant", toolCalls }];
    await page.play([{ type: "MESSAGES_SNAPSHOT", messages }]);
    expect(callsOf(page.agent).map(({ name }) => name)).toEqual(Array(2).fill("stopped_decide_expense"));
    expect(page.checks).toEqual([["refuse", "stopped"]]);
    await stored().toMatchObject([{ proposed: { decision: "refuse" }, checked: { outcome: "stopped" } }]);
  });

  it("judges a proposal by its own case, and stops one whose case cannot be loaded", async () => {
    await teach("gate");
    const about = (claim) => proposal(claim, "refuse", { claim });
    const page = mounted(hosted());
    await page.play([...about("short"), ...about("lost")]);
    expect(page.handled).toEqual(["short"]);

    const deaf = mounted(hosted(), { case: () => CLAIMS.short });
    await deaf.play(about("c1"));
    expect(deaf.handled).toEqual([]);
  });

  it("stops a call of another tool that it says not to call", async () => {
    await teach("gate", { avoid: { tools: ["wire"] } });
    const page = mounted(hosted());
    await page.play([...call("a", "search"), ...call("b", "wire")]);
    expect(callsOf(page.agent).map(({ name }) => name)).toEqual(["search", "stopped_wire"]);
  });

  it("lets a call through to a tool that only asks a person, marked as stopped", async () => {
    await teach("gate");
    const page = mounted(hosted(), { humanInTheLoop: true });
    await page.play(proposal("p", "refuse"));
    expect([page.handled, page.checks]).toEqual([["p"], [["refuse", "stopped"]]]);
  });

  it("marks a call that waits in an interrupt, and does not stop what the person then decides", async () => {
    await teach("gate");
    const host = hosted();
    const { agent, checks } = mounted(host);
    await agent.play(proposal("p", "refuse"), interrupting({ id: "i", reason: "tool_call", toolCallId: "p" }));
    await agent.play([...proposal("p", "refuse"), result("p", "refused")], resuming("i", true));
    expect([checks, host.onStopped.mock.calls.length, host.onFailure.mock.calls]).toEqual([
      [["refuse", "stopped"]],
      1,
      [],
    ]);
  });

  it.each([
    [booking, "hold", [], interrupting({ id: "i", reason: "confirm", metadata: { trip: "b", decision: "book" } })],
    [quote, "hold", [{ type: "STATE_SNAPSHOT", snapshot: { deal: "b", draft: { decision: "send" } } }], {}],
  ])("marks a proposal in an interrupt or in shared state (%#)", async (kind, decision, ...run) => {
    const proposed = { decision: kind.spec.decisions[0] };
    await app.send({ id: "past", kind: kind.name, facts: { total: 9 }, proposed, decided: { decision } });
    const trigger = [{ fact: "total", op: "atLeast", value: 5 }];
    await app.approve(await app.propose({ trigger, action: { decision }, level: "gate" }, kind.name));
    const page = mounted(hosted(), { kind, case: () => ({ id: "b", total: 9 }) });
    await page.play(...run);
    expect(page.checks).toEqual([[proposed.decision, "stopped"]]);
  });

  it("does not claim to have stopped a tool that the agent ran unwrapped", async () => {
    await teach("gate");
    const host = hosted();
    const { agent, checks } = mounted(host);
    await agent.play([...proposal("p", "refuse"), result("p", "refused")]);
    expect(checks).toEqual([["refuse", "flagged"]]);
    expect(host.onFailure.mock.calls[0][1].message).toContain("withCheck");
  });

  it("takes the wrapper's word where the case has changed since the run began", async () => {
    await teach("gate");
    const [host, request] = [hosted(), {}];
    const { agent, checks } = mounted(host, { request, case: () => ({ ...CLAIMS.short, id: "c1" }) });
    const decide = host.withCheck(vi.fn(), { request, kind: expense, case: () => CLAIMS.c1 });
    async function* events({ threadId, runId }) {
      yield* [{ type: "RUN_STARTED", threadId, runId }, ...proposal("p", "refuse")];
      yield result("p", await decide({ claim: "c1", decision: "refuse" }));
      yield { type: "RUN_FINISHED", threadId, runId };
    }
    agent.run = (input) => from(events(input));
    await agent.runAgent();
    expect([checks, host.onStopped.mock.calls.length]).toEqual([[["refuse", "stopped"]], 1]);
    await stored().toMatchObject([{ checked: { outcome: "stopped" } }]);
  });

  it("is lifted by the kill switch", async () => {
    await teach("gate");
    await app.admin("POST /v1/kill-switch", { on: true });
    const page = mounted(hosted());
    await page.play(proposal("p", "refuse"));
    expect(page.handled).toEqual(["p"]);
  });

  it("stops everything once the kind has changed under it", async () => {
    await teach("gate");
    const facts = expense.spec.facts.filter(({ name }) => name !== "nights");
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, facts } });
    const checked = await hosted().check(expense, { case: CLAIMS.c1, proposed: { decision: "pay" } });
    expect(checked).toMatchObject({ outcome: "stopped", objections: [{ cause: "unfit" }] });
  });

  it.each([
    ["a gate is known", "gate", {}, []],
    ["only verify is known", "verify", {}, ["p"]],
    ["nothing is known", undefined, {}, []],
    ["nothing is known, and the host says that it has no gates", undefined, { assumeGated: [] }, ["p"]],
    ["nothing is known, and the host says that only another kind has", undefined, { assumeGated: [booking] }, ["p"]],
    ["a gate is known, whatever the host says", "gate", { assumeGated: [] }, []],
    ["nothing is known, and a gate is assumed", undefined, { assumeGated: [expense] }, []],
  ])("with Overrule down, where %s", async (_, level, options, handled) => {
    const host = hosted(options);
    if (level) await teach(level).then(() => mounted(host).play());
    host.down = true;
    const page = mounted(host);
    await page.play(proposal("p", "pay"));
    const handler = vi.fn();
    await host.withCheck(handler, { kind: expense, case: () => CLAIMS.c1 })({ decision: "pay" });
    expect([page.handled, handler.mock.calls.length]).toEqual([handled, handled.length]);
  });
});

it.each([
  ["verify", true],
  ["gate", false],
])("at %s, half a call's arguments reach the page: %s", async (level, streams) => {
  await teach(level);
  const page = mounted(hosted());
  const events = new Subject();
  page.agent.run = () => events;
  const running = page.agent.runAgent();
  await expect.poll(() => events.observed).toBe(true);
  const run = { threadId: "t", runId: "r" };
  const [start, args, end] = proposal("p", "pay");
  const half = { ...args, delta: args.delta.slice(0, 5) };
  for (const event of [{ type: "RUN_STARTED", ...run }, ...call("a", "search"), start, half]) events.next(event);
  await expect.poll(() => page.events.at(-1)).toMatchObject(streams ? half : { type: "TOOL_CALL_END" });
  for (const event of [{ ...args, delta: args.delta.slice(5) }, end, { type: "RUN_FINISHED", ...run }])
    events.next(event);
  events.complete();
  await running;
  expect(page.handled).toEqual(["p"]);
});

it("stores a wrapped tool's proposal where no middleware does, and pairs the person's decision with it", async () => {
  await teach("gate");
  const host = hosted();
  const handler = vi.fn(() => "done");
  const decide = host.withCheck(handler, { kind: expense, case: ({ claim }) => CLAIMS[claim] });
  expect(await decide({ claim: "c1", decision: "refuse" })).toMatchObject({ outcome: "stopped" });
  expect(await decide({ claim: "short", decision: "refuse" })).toBe("done");
  expect([handler.mock.calls.length, host.onStopped.mock.calls.length]).toEqual([1, 1]);
  await app.send({ id: "later", kind: "expense", caseId: "c1", decided: { decision: "pay" } });
  expect((await app.traces()).at(-1)).toMatchObject({ checked: { outcome: "stopped" }, decided: { decision: "pay" } });
});

it("takes a budget on every way in", async () => {
  await teach("advise", {
    steps: ["calendar", "ledger"],
    exceptions: times(6, (value) => [{ fact: "total", op: "below", value }]),
  });
  const host = hosted();
  const about = { kind: expense, case: () => CLAIMS.c1, budget: 100 };
  const { agent } = mounted(host, about);
  await agent.play();
  const { prompt } = await host.modelMiddleware(about).transformParams({ params: { prompt: [] } });
  const recalled = await host.recall(expense, { ...about, case: CLAIMS.c1 });
  const { overrule } = await host.withLessons(() => CLAIMS.c1, about)();
  expect(recalled).toMatchObject({ decision: "pay", leftOut: [{ id: "L1" }] });
  expect([prompt[0].content, overrule.text]).toEqual([recalled.text, recalled.text]);
  expect(agent.input.messages[0].content).toContain(recalled.text);
});

it("raises a budget that is too small, so that the agent still reads its gates", async () => {
  await teach("gate");
  expect((await hosted().recall(expense, { case: CLAIMS.c1, budget: 7.5 })).text).toContain("Lesson L1");
});

it("stores what a job's direct recall gave and held out, with the proposal that it checks", async () => {
  const { id, version } = await teach("advise");
  await app.admin("POST /v1/lessons/{id}/versions/{version}/holdout", { id, version, share: 0.5, as: "Reviewer" });
  const host = hosted();
  const sides = new Map();
  for (let caseId = "c"; sides.size < 2 && caseId.length < 40; caseId += "c") {
    const claim = { id: caseId, ...FACTS };
    const { decision } = await host.recall(expense, { case: claim });
    const checked = await host.check(expense, { case: claim, proposed: { decision: decision ?? "refuse" } });
    sides.set(decision, checked.traceId);
  }
  const traces = await proposals();
  expect([null, "pay"].map((side) => traces.find((trace) => trace.id === sides.get(side)))).toMatchObject([
    { recalled: [], holdout: [{ id, version }] },
    { recalled: [{ id, version }], holdout: null },
  ]);
});

it("takes no check from a browser", async () => {
  const checked = { outcome: "clear", objections: [] };
  await app.browser("ada", ["capture"], { basis: "contract" })("POST /v1/traces", {
    traces: [decided("pay", {}, { checked })],
  });
  expect(await app.traces()).toMatchObject([{ checked: null }]);
});

describe("CopilotKit's own agent", () => {
  const { BuiltInAgent, defineTool } = copilotKit();
  const refusal = [[TOOL.name, { claim: "c1", decision: "refuse" }]];
  function builtIn(host, request, model, tools) {
    const page = mounted(host, { request }, new BuiltInAgent({ model, tools, maxSteps: 3 }));
    page.agent.addMessage({ id: "u", role: "user", content: "Review c1" });
    return page;
  }

  it("reads the lessons once, and its call of a browser's tool is stopped", async () => {
    await teach("gate");
    const model = stubbornModel(refusal);
    const page = builtIn(hosted(), {}, model);
    await page.agent.runAgent({ tools: [TOOL] });
    expect(JSON.stringify(model.doStreamCalls[0].prompt).match(/Lesson L1/g)).toHaveLength(1);
    expect([page.handled, page.checks]).toEqual([[], [["refuse", "stopped"]]]);

    await page.agent.runAgent({ tools: [TOOL] });
    expect(JSON.stringify(model.doStreamCalls.at(-1).prompt.at(-1))).toContain("a person must decide");
  });

  it("never runs a wrapped tool of its own against a gate, and is told so within the run", async () => {
    await teach("gate");
    const [host, request, handler] = [hosted(), {}, vi.fn()];
    const execute = host.withCheck(handler, { request, kind: expense, case: ({ claim }) => CLAIMS[claim] });
    const parameters = z.object({ claim: z.string(), decision: z.string() });
    const model = stubbornModel(refusal);
    const page = builtIn(host, request, model, [defineTool({ ...TOOL, parameters, execute })]);
    await page.agent.runAgent();
    expect([handler.mock.calls, page.checks, host.onStopped.mock.calls.length]).toEqual([
      [],
      [["refuse", "stopped"]],
      1,
    ]);
    expect(JSON.stringify(model.doStreamCalls[1].prompt.at(-1))).toContain("It says to pay");
    await stored().toMatchObject([{ checked: { outcome: "stopped" } }]);
  });
});

it("leaves no trace of a held-out lesson in what the model reads, and still stores the holdout", async () => {
  const { id, version } = await teach("advise");
  await app.admin("POST /v1/lessons/{id}/versions/{version}/holdout", { id, version, share: 0.5, as: "Reviewer" });
  const isHeldOut = async (caseId) =>
    (await app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, caseId })).holdout.length > 0;
  let caseId = "c";
  while (!(await isHeldOut(caseId))) caseId += "c";

  const [host, request] = [hosted(), {}];
  const page = mounted(host, { request, case: () => ({ id: caseId, ...FACTS }) });
  await page.play(proposal("p", "refuse", { claim: caseId }));
  const found = await host.withLessons(() => ({ id: caseId, ...FACTS }), {
    request,
    kind: expense,
    case: (it) => it,
  })();
  expect([page.agent.input.context, page.agent.input.messages]).toEqual([[], []]);
  expect(found.overrule).toEqual({
    kind: "expense",
    caseId,
    decision: null,
    action: null,
    lessons: [],
    leftOut: [],
    text: "",
  });
  await stored().toMatchObject([{ holdout: [{ id, version }], recalled: [] }]);
});
