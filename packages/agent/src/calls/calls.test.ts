import { NO_CALL, ranUnreviewed } from "@overrule/core";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { describe, expect, it } from "vitest";
import {
  call,
  hasConversations,
  interrupting,
  playConversation,
  result,
  resuming,
  ScriptedAgent,
} from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { DAMAGED, hostOf, LOOK_UP_FIRST, liveTraces, SOUND, teach, timesTold } from "../../../../test/desk.ts";
import { copilotKit, stubbornModel } from "../../../../test/peers.ts";
import { desk, lookedUp, NO_REFUND_IF_DAMAGED, refund, refundTrace } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { checkCall } from "../mcp/check-call.ts";

const app = useRuntime(useDatabase(), [desk]);
const traces = () => liveTraces(app);
const GATE = { ...NO_REFUND_IF_DAMAGED, level: "gate" };
const IN_BROWSER = { tools: [{ name: "refund_deposit", description: "Refunds", parameters: { type: "object" } }] };

const lookUp = (record, id = "l") => [...call(id, "get_rental", { rental_id: record.rental_id }), result(id, record)];
const refunding = (record, id = "r", rest = {}) => call(id, "refund_deposit", refund(record, rest).arguments);
const lookUpStep = ({ rental_id }) => [["get_rental", { rental_id }]];
const refundStep = (record) => [["refund_deposit", refund(record).arguments]];

/** Each run is a request of its own, to a new instance unless `host` is given. */
function mounted(host, options = {}) {
  const agent = new ScriptedAgent({
    threadId: "t",
    initialMessages: [{ id: "u", role: "user", content: "Refund it." }],
  });
  agent.notes = [];
  agent.subscribe({ onCustomEvent: ({ event }) => void agent.notes.push(event.value) });
  return agent.use((input, next) =>
    (host ?? hostOf(app)).overrule.middleware({ request: {}, agent: desk, ...options })(input, next),
  );
}
const speak = (agent) => agent.addMessage({ id: crypto.randomUUID(), role: "user", content: "Go on." });

describe("answers through AG-UI", () => {
  it("stores an edit that comes as a tool's result, with the facts of the lookup and no name", async () => {
    const agent = mounted();
    await agent.play([...lookUp(SOUND), ...refunding(SOUND)], IN_BROWSER);
    agent.answer("r", {
      approved: true,
      editedArgs: { amount: 90 },
      reason: "Greta Lindqvist lost a key",
      oneOff: true,
    });
    await agent.play();
    await agent.play();
    await expect.poll(traces).toMatchObject([
      {
        facts: { "rental.deposit": 150 },
        proposed: { decision: "refund_deposit", rental_id: "#1", amount: 150 },
        decided: { decision: "refund_deposit", rental_id: "#1", amount: 90 },
        reason: "[name] lost a key",
        oneOff: true,
        actor: "ada",
        revision: 1,
      },
    ]);
  });

  it("gives each answer to its own call where the model reuses one id", async () => {
    const agent = mounted();
    await agent.play([...lookUp(SOUND, "1"), ...refunding(SOUND, "1")], IN_BROWSER);
    const made = (id, record) => ({
      id,
      role: "assistant",
      toolCalls: [
        {
          id: "1",
          type: "function",
          function: { name: "refund_deposit", arguments: JSON.stringify(refund(record).arguments) },
        },
      ],
    });
    agent.messages = [agent.messages[0], made("a", SOUND)];
    agent.answer("1", { approved: false });
    const answered = [...agent.messages];
    await agent.play(refunding(DAMAGED, "1"), IN_BROWSER);
    agent.messages = [...answered, made("b", DAMAGED)];
    await agent.play();
    await expect
      .poll(async () => (await traces()).map(({ decided }) => decided))
      .toEqual([{ decision: NO_CALL }, null]);
    agent.answer("1", "approved");
    await agent.play();
    await expect
      .poll(async () => (await traces()).map(({ decided }) => decided.decision))
      .toEqual([NO_CALL, "refund_deposit"]);
  });

  it("reads LangChain's decisions, and takes the calls that then run for no new proposals", async () => {
    const agent = mounted();
    const actionRequests = [SOUND, DAMAGED].map((record) => ({
      name: "refund_deposit",
      args: refund(record).arguments,
    }));
    const asking = interrupting({ id: "i", reason: "langgraph", metadata: { langgraph: { raw: { actionRequests } } } });
    await agent.play([...refunding(SOUND, "a"), ...refunding(DAMAGED, "b")], asking);
    expect(agent.notes).toMatchObject(["a", "b"].map((callId) => ({ callId, interruptId: "i", state: "waiting" })));
    const credit = { name: "issue_credit", args: { rental_id: DAMAGED.rental_id, amount: 20 } };
    const decisions = [{ type: "approve" }, { type: "edit", edited_action: credit }];
    await agent.play(
      [result("a", { ok: true }), ...call("c", credit.name, credit.args), result("c", { ok: true })],
      resuming("i", { decisions }),
    );
    await expect
      .poll(async () => (await traces()).map(({ decided }) => decided).sort((a, b) => a.amount - b.amount))
      .toEqual([
        { decision: "issue_credit", rental_id: "#1", amount: 20 },
        { decision: "refund_deposit", rental_id: "#1", amount: 150 },
      ]);
  });

  it.skipIf(!hasConversations).each([
    ["approval-by-interrupt", ["delete_file"]],
    ["approval-by-tool-message", ["ApproveExpenseReport"]],
    ["question-by-interrupt", []],
  ])("reads the recording %s", async (name, accepted) => {
    const host = hostOf(app);
    await playConversation(mounted(host), name);
    const decided = (await traces()).filter(({ actor }) => actor);
    expect([decided.map(({ decided }) => decided.decision), host.errors]).toEqual([accepted, []]);
    if (accepted.length > 0) expect(await traces()).toHaveLength(1);
  });

  it("reports an answer that it cannot read, and stores no decision", async () => {
    const host = hostOf(app);
    const agent = mounted(host);
    await agent.play(refunding(SOUND), IN_BROWSER);
    agent.answer("r", "nur die Hälfte");
    await agent.play();
    await expect
      .poll(async () => [host.errors, await traces()])
      .toMatchObject([[expect.stringContaining("neither yes nor no")], [{ decided: null }]]);
  });

  it("stores nothing without consent, and nothing of a lookup, a failed call or half a call", async () => {
    const host = hostOf(app, { person: "bo" });
    await mounted(host).play([...refunding(SOUND), result("r", {})]);
    await mounted().play([...lookUp(SOUND), ...refunding(SOUND), result("r", { error: "no funds" })]);
    const [start, args] = refunding(SOUND);
    await mounted().play([start, { ...args, delta: '{"amo' }, { type: "RUN_ERROR", message: "lost" }]);
    expect([await traces(), host.errors]).toEqual([[], []]);
  });
});

describe("own buttons", () => {
  it("undoes a call that the agent ran itself, from the server or the page, once", async () => {
    const agent = mounted();
    await agent.play([...lookUp(SOUND), ...refunding(SOUND), result("r", { refund_id: "F-1" })]);
    await expect.poll(async () => (await traces()).map(ranUnreviewed)).toEqual([true]);
    const undo = { threadId: "t", callId: "r", outcome: "undone" };
    const { traceId } = await hostOf(app).overrule.review(desk, { request: {}, ...undo });
    const page = app.browser("ada", ["capture"], { basis: "contract" });
    await page("POST /v1/reviews", { agent: "desk", ...undo });
    const undone = { id: traceId, facts: { "rental.deposit": 150 }, decided: { decision: NO_CALL }, actor: "ada" };
    await expect.poll(traces).toMatchObject([{ ...undone, revision: 2 }]);
    await page("POST /v1/reviews", { agent: "desk", ...undo, reason: "paid twice" });
    await expect.poll(traces).toMatchObject([{ ...undone, reason: "paid twice" }]);
    expect(await page("POST /v1/reviews", { agent: "desk", ...undo, callId: "x" })).toMatchObject({ waiting: true });
    await expect(hostOf(app).overrule.review(desk, { request: {}, outcome: "undone" })).rejects.toThrow("callId");
    await expect(app.browser("bo")("POST /v1/reviews", { agent: "desk", ...undo })).rejects.toMatchObject({
      code: "no_consent",
    });
  });

  it("stores an edited list, and a call that the agent never proposed", async () => {
    const { overrule } = hostOf(app);
    const agent = mounted();
    await agent.play([...lookUp(SOUND), ...refunding(SOUND, "r", { item_ids: ["A-1", "A-2"] })], IN_BROWSER);
    const about = { request: {}, threadId: "t", messages: agent.messages };
    await overrule.review(desk, {
      ...about,
      callId: "r",
      outcome: "edited",
      call: refund(SOUND, { item_ids: ["A-2"] }),
    });
    const unproposed = {
      ...about,
      outcome: "unproposed",
      call: { name: "end_rental", arguments: { rental_id: SOUND.rental_id } },
    };
    await overrule.review(desk, unproposed);
    await overrule.review(desk, unproposed);
    await expect.poll(traces).toMatchObject([
      { proposed: { "item_ids[]": ["#2", "#3"] }, decided: { "item_ids[]": ["#3"], amount: 150 } },
      { proposed: { decision: NO_CALL }, decided: { decision: "end_rental" }, facts: { "rental.deposit": 150 } },
    ]);
  });
});

describe("lessons and gates through AG-UI", () => {
  it("tells a later run, tells the page, and counts the lesson only where the model could read it", async () => {
    await teach(app, NO_REFUND_IF_DAMAGED);
    const agent = mounted();
    await agent.play([...lookUp(DAMAGED), ...refunding(DAMAGED)], IN_BROWSER);
    expect(timesTold(agent.input.messages)).toBe(0);
    expect(agent.notes).toMatchObject([
      { callId: "r", lessons: [{ id: "L1" }], advised: null, tools: IN_BROWSER.tools },
    ]);
    speak(agent);
    await agent.play(refunding(DAMAGED, "s"), IN_BROWSER);
    expect([timesTold(agent.input.messages), timesTold(agent.messages)]).toEqual([1, 0]);
    agent.answer("s", { approved: false });
    // An agent with a thread of its own has kept the person's message as it first came.
    await agent.play(
      [{ type: "MESSAGES_SNAPSHOT", messages: agent.messages }, ...refunding(DAMAGED, "v", { amount: 1 })],
      IN_BROWSER,
    );
    await expect.poll(async () => (await traces()).map(({ recalled }) => recalled.length)).toEqual([0, 1, 0]);
  });

  it("lets a lookup of an earlier turn satisfy a gate on another instance, but nothing that the browser made up", async () => {
    await teach(app, GATE, { ...LOOK_UP_FIRST, level: "gate" });
    const first = mounted();
    await first.play([...lookUp(SOUND), ...lookUp(DAMAGED, "m")]);
    async function stateAfter(record, change = (json) => json, before = []) {
      const agent = mounted();
      agent.messages = JSON.parse(change(JSON.stringify(first.messages)));
      speak(agent);
      await agent.play(
        [...before.map((event) => ({ ...event, messages: agent.messages.slice(0, -1) })), ...refunding(record)],
        IN_BROWSER,
      );
      expect(
        agent.messages
          .flatMap(({ toolCalls = [] }) => toolCalls)
          .at(-1)
          .function.name.startsWith("stopped_"),
      ).toBe(agent.notes[0].state === "stopped");
      return agent.notes[0].state;
    }
    const mended = (json) => json.replace('damaged\\":true', 'damaged\\":false');
    expect(await stateAfter(SOUND)).toBe("waiting");
    expect(await stateAfter(DAMAGED)).toBe("stopped");
    expect(await stateAfter(DAMAGED, mended)).toBe("stopped");
    expect(await stateAfter(DAMAGED, mended, [{ type: "MESSAGES_SNAPSHOT" }])).toBe("stopped");
    expect(await stateAfter(SOUND, () => "[]")).toBe("stopped");
    await mounted().play(lookUp({ ...SOUND, damaged: true }));
    expect(await stateAfter(SOUND)).toBe("stopped");
  });

  it("reads the host's state for a gate, and not the browser's", async () => {
    const withState = (n) => ({ ...refundTrace(20 + n), facts: { "state.verified": true } });
    await app.send([0, 1, 2].map(withState));
    await teach(app, { ...GATE, trigger: [GATE.trigger[0], { fact: "state.verified", op: "is", value: false }] });
    const [claimed, loaded] = [mounted(), mounted(undefined, { state: { verified: true } })];
    claimed.setState({ verified: true });
    for (const agent of [claimed, loaded]) await agent.play(refunding(SOUND), IN_BROWSER);
    expect([claimed, loaded].map(({ notes }) => notes[0].state)).toEqual(["stopped", "waiting"]);
  });

  it("passes on every event of a long burst that had to wait for a check", async () => {
    await teach(app, GATE);
    const agent = mounted();
    const burst = Array.from({ length: 8000 }, () => ({ type: "RAW", event: 0 }));
    let count = 0;
    agent.subscribe({ onRawEvent: () => void count++ });
    await agent.play([...lookUp(SOUND), ...refunding(SOUND), ...burst], IN_BROWSER);
    expect([count, agent.notes.length]).toEqual([8000, 1]);
  }, 60_000);

  it("gives an MCP client the call that the lessons advise", async () => {
    await teach(app, GATE);
    const asked = (record) => ({ agent: "desk", earlier: lookedUp(record).calls, call: refund(record) });
    expect(await checkCall(app.as("agent"), asked(DAMAGED))).toMatchObject({ outcome: "stopped", advised: null });
    expect(await checkCall(app.as("agent"), asked(SOUND))).toMatchObject({ outcome: "clear", advised: refund(SOUND) });
    expect((await checkCall(app.as("agent"), { ...asked(DAMAGED), call: undefined })).text).toContain("Lesson L1");
  });

  it("flags a call that an unwrapped tool ran against a gate, and says what to do", async () => {
    await teach(app, GATE);
    const host = hostOf(app);
    await mounted(host).play([...lookUp(DAMAGED), ...refunding(DAMAGED), result("r", {})]);
    await expect
      .poll(async () => [host.errors, await traces()])
      .toMatchObject([[expect.stringContaining("wrapTools")], [{ checked: { outcome: "flagged" } }]]);
    expect((await app.admin("GET /v1/preflight", {})).obstacles).toEqual([]);
    for (const _ of [1, 2]) await mounted(host).play([...lookUp(DAMAGED), ...refunding(DAMAGED), result("r", {})]);
    expect((await app.admin("GET /v1/preflight", {})).obstacles).toMatchObject([
      { cause: "not_recalled", remedy: expect.stringContaining("wrapTools") },
    ]);
  });
});

describe("CopilotKit's own agent", () => {
  async function run(host, model, messages = [{ id: "u", role: "user", content: "Refund it." }]) {
    const { BuiltInAgent, CopilotRuntime, createCopilotRuntimeHandler, defineTool } = copilotKit();
    const own = host.tools((name, parameters, execute) => defineTool({ name, description: name, parameters, execute }));
    const agents = ({ request }) => {
      const tools = host.overrule.wrapTools(own, { request, agent: desk });
      return {
        default: new BuiltInAgent({ model, tools, maxSteps: 6 }).use(
          host.overrule.middleware({ request, agent: desk }),
        ),
      };
    };
    const handler = createCopilotRuntimeHandler({ runtime: new CopilotRuntime({ agents }), basePath: "/api" });
    const { HttpAgent } = await import("@ag-ui/client");
    const fetch = (url, init) => handler(new Request(url, init));
    const page = new HttpAgent({
      url: "http://host.test/api/agent/default/run",
      threadId: app.tenant,
      initialMessages: messages,
      fetch,
    });
    await page.runAgent();
    return page.messages;
  }

  it("is told once, as soon as a lookup makes a lesson match, and the person sees none of it", async () => {
    await teach(app, NO_REFUND_IF_DAMAGED);
    const host = hostOf(app);
    const model = stubbornModel(lookUpStep(SOUND), lookUpStep(DAMAGED), lookUpStep(DAMAGED), refundStep(DAMAGED));
    const messages = await run(host, model);
    expect(model.doStreamCalls.map(({ prompt }) => timesTold(prompt))).toEqual([0, 0, 1, 1, 1]);
    expect([JSON.stringify(messages).includes("lesson"), host.errors]).toEqual([false, []]);
    await expect.poll(traces).toMatchObject([{ recalled: [{ id: "L1" }], facts: { "rental.damaged": true } }]);
    await expect.poll(async () => (await traces()).map(ranUnreviewed)).toEqual([true]);
  }, 60_000);

  it("never runs a stopped call, and runs one whose lookup was in an earlier turn", async () => {
    await teach(app, GATE);
    const [host, other] = [hostOf(app), hostOf(app)];
    const messages = await run(host, stubbornModel(lookUpStep(SOUND), lookUpStep(DAMAGED), refundStep(DAMAGED)));
    expect([host.refunded, host.stops]).toMatchObject([[], [{ tool: "refund_deposit", arguments: { amount: 151 } }]]);
    await run(other, stubbornModel(refundStep(SOUND)), [...messages, { id: "v", role: "user", content: "The other." }]);
    expect([other.refunded, host.errors, other.errors]).toMatchObject([[{ amount: 150 }], [], []]);
    await expect.poll(async () => (await traces()).map(({ checked }) => checked.outcome)).toEqual(["stopped", "clear"]);
  }, 60_000);
});

describe.each([
  ["generateText", generateText, "doGenerateCalls"],
  ["streamText", streamText, "doStreamCalls"],
])("the AI SDK's %s", (_, generate, calls) => {
  async function run(
    host,
    base,
    { wraps = true, watches = true, needsApproval, messages = [{ role: "user", content: "Refund it." }] } = {},
  ) {
    const about = { request: {}, agent: desk, threadId: "t" };
    const own = Object.fromEntries(
      host.tools((name, inputSchema, execute) => [
        name,
        tool({ inputSchema, execute, needsApproval: name === "refund_deposit" && needsApproval }),
      ]),
    );
    const tools = wraps ? host.overrule.wrapTools(own, about) : own;
    const model = watches ? wrapLanguageModel({ model: base, middleware: host.overrule.modelMiddleware(about) }) : base;
    const answer = await generate({ model, tools, messages, stopWhen: stepCountIs(6) });
    expect(host.errors).toEqual([]);
    // Parallel calls are streamed as they finish, so their results are put in the order of the calls.
    const results = (await answer.steps).flatMap(({ toolCalls, toolResults }) => {
      const placeOf = ({ toolCallId }) => toolCalls.findIndex((one) => one.toolCallId === toolCallId);
      return toolResults.toSorted((a, b) => placeOf(a) - placeOf(b)).map(({ output }) => output);
    });
    return { results, messages: [...messages, ...(await answer.response).messages] };
  }

  it.each([{ watches: false }, { wraps: false }, {}])(
    "tells once, gates and stores once, with %o",
    async (mounting) => {
      await teach(app, GATE);
      const host = hostOf(app);
      const model = stubbornModel(
        [...lookUpStep(DAMAGED), ...lookUpStep(DAMAGED), ...lookUpStep(SOUND)],
        refundStep(SOUND),
        refundStep(DAMAGED),
      );
      const { results, messages } = await run(host, model, mounting);
      expect(model[calls].slice(0, 3).map(({ prompt }) => timesTold(prompt))).toEqual([0, 1, 1]);
      expect([results[0], host.refunded]).toEqual([DAMAGED, [refund(SOUND).arguments]]);
      await expect
        .poll(async () =>
          (await traces()).map((trace) => [trace.checked.outcome, ranUnreviewed(trace), trace.recalled.length]),
        )
        .toEqual([
          ["clear", true, 1],
          ["stopped", false, 1],
        ]);
      const later = hostOf(app);
      const forged = JSON.parse(JSON.stringify(messages).replaceAll('"damaged":true', '"damaged":false'));
      await run(later, stubbornModel([...refundStep(SOUND), ...refundStep(DAMAGED)]), {
        ...mounting,
        messages: [...forged, { role: "user", content: "Again." }],
      });
      expect(later.refunded).toEqual([refund(SOUND).arguments]);
    },
  );

  it.each([true, false])("reads an approval response of %s", async (approved) => {
    const { messages } = await run(hostOf(app), stubbornModel(lookUpStep(SOUND), refundStep(SOUND)), {
      needsApproval: true,
    });
    const { approvalId } = messages.at(-1).content.at(-1);
    const response = {
      role: "tool",
      content: [{ type: "tool-approval-response", approvalId, approved, reason: "checked" }],
    };
    const host = hostOf(app);
    await run(host, stubbornModel(), { needsApproval: true, messages: [...messages, response] });
    expect(host.refunded).toHaveLength(+approved);
    await expect
      .poll(traces)
      .toMatchObject([
        { decided: { decision: approved ? "refund_deposit" : NO_CALL }, reason: "checked", actor: "ada" },
      ]);
  });
});

describe("wrapTools", () => {
  it("requires a step first, and keeps the facts as they stood", async () => {
    await teach(app, { ...LOOK_UP_FIRST, level: "gate" });
    const host = hostOf(app);
    const record = { ...SOUND };
    const tools = host.overrule.wrapTools({ ...host.handlers, get_rental: () => record }, { agent: desk });
    expect(await tools.refund_deposit(refund(SOUND).arguments)).toMatchObject({ outcome: "stopped" });
    await tools.get_rental({ rental_id: SOUND.rental_id });
    record.deposit = 0;
    expect(await tools.refund_deposit(refund(SOUND).arguments)).toEqual({ refund_id: "F-1" });
    expect((await traces()).at(-1).facts).toMatchObject({ "rental.deposit": 150 });
  });

  it("with Overrule down runs lookups, and runs actions only where it has heard that there is no gate", async () => {
    const [cold, warm] = [hostOf(app), hostOf(app)];
    const toolsOf = ({ overrule, handlers }) => overrule.wrapTools(handlers, { request: {}, agent: desk });
    await toolsOf(warm).get_rental(SOUND);
    cold.isDown = warm.isDown = true;
    expect(await toolsOf(cold).get_rental(SOUND)).toEqual(SOUND);
    expect(await toolsOf(cold).refund_deposit(refund(SOUND).arguments)).toMatchObject({
      objections: [{ cause: "unavailable" }],
    });
    expect(await toolsOf(warm).refund_deposit(refund(SOUND).arguments)).toEqual({ refund_id: "F-1" });
  });

  it("gives an agent with no model the advised call, which then counts as following the lesson", async () => {
    await teach(app, { ...NO_REFUND_IF_DAMAGED, action: { decision: null, amount: 20 } });
    const host = hostOf(app);
    const request = {};
    const advise = (record) => host.overrule.advise(desk, { request, call: refund(record) });
    const tools = host.overrule.wrapTools(host.handlers, { request, agent: desk });
    for (const { rental_id } of [SOUND, DAMAGED]) await tools.get_rental({ rental_id });
    expect(await advise(SOUND)).toEqual({ call: refund(SOUND), lessons: [], text: "" });
    const { call, lessons } = await advise(DAMAGED);
    expect([call, lessons]).toMatchObject([refund(DAMAGED, { amount: 20 }), [{ id: "L1" }]]);
    expect(await traces()).toEqual([]);
    await tools.refund_deposit(call.arguments);
    await expect.poll(traces).toMatchObject([{ proposed: { amount: 20 }, recalled: [{ id: "L1" }] }]);
    host.isDown = true;
    expect((await advise(DAMAGED)).call).toEqual(refund(DAMAGED));
  });

  it("refuses a tool whose handler it cannot find", () => {
    expect(() => hostOf(app).overrule.wrapTools([{ name: "pay", run() {} }], { agent: desk })).toThrow(
      'handler of "pay"',
    );
  });
});
