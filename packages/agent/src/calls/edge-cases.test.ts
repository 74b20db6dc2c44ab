import { AbstractAgent } from "@ag-ui/client";
import { NO_CALL } from "@overrule/core";
import { callsInThread } from "@overrule/events";
import { generateText, stepCountIs, tool, wrapLanguageModel } from "ai";
import { Subject } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { call, result, ScriptedAgent } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { DAMAGED, hostOf, liveTraces, SOUND, teach } from "../../../../test/desk.ts";
import { stubbornModel } from "../../../../test/peers.ts";
import { about, desk, lookedUp, NO_REFUND_IF_DAMAGED, refund, refundTrace } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { checkCall } from "../mcp/check-call.ts";

const app = useRuntime(useDatabase(), [desk]);
const traces = () => liveTraces(app);
const IN_BROWSER = { tools: [{ name: "refund_deposit", description: "Refunds", parameters: { type: "object" } }] };
const lookUp = (record) => [...call("l", "get_rental", { rental_id: record.rental_id }), result("l", record)];
const refunding = (record, rest) => call("r", "refund_deposit", refund(record, rest).arguments);

function mounted(host, Agent = ScriptedAgent) {
  const agent = new Agent({ threadId: "t", initialMessages: [{ id: "u", role: "user", content: "Refund it." }] });
  agent.notes = [];
  agent.subscribe({ onCustomEvent: ({ event }) => void agent.notes.push(event.value) });
  return agent.use((input, next) => host.overrule.middleware({ request: {}, agent: desk })(input, next));
}

describe("a lesson that takes a share of the proposal", () => {
  const FEE = { ...NO_REFUND_IF_DAMAGED, action: { decision: null, amount: { of: "proposed(amount)", share: 0.85 } } };

  it.each([
    ["told, and obeyed", true, 128.35, undefined],
    ["told, and copied the deposit", true, 151, 128.35],
    ["not told", false, 100, 85],
  ])("is advised once where the agent was %s", async (_, isTold, amount, advised) => {
    await teach(app, FEE);
    const agent = mounted(hostOf(app));
    if (isTold) await agent.play(lookUp(DAMAGED));
    await agent.play([...(isTold ? [] : lookUp(DAMAGED)), ...refunding(DAMAGED, { amount })], IN_BROWSER);
    expect([agent.notes[0].lessons.length, agent.notes[0].advised?.arguments.amount]).toEqual([1, advised]);
  });

  it("is not applied again to the call that `advise` or the MCP tool gave", async () => {
    await teach(app, FEE);
    const [{ overrule, handlers }, request] = [hostOf(app), {}];
    await overrule.wrapTools(handlers, { request, agent: desk }).get_rental(DAMAGED);
    const { call: first } = await overrule.advise(desk, { request, call: refund(DAMAGED) });
    const { call: second } = await overrule.advise(desk, { request, call: first });
    const viaMcp = await checkCall(app.as("agent"), { agent: "desk", earlier: lookedUp(DAMAGED).calls, call: first });
    expect([first, second, viaMcp.advised]).toEqual(Array(3).fill(refund(DAMAGED, { amount: 128.35 })));
  });
});

describe("a gate", () => {
  const ONLY_ONCE = {
    level: "gate",
    trigger: [about("refund_deposit"), { fact: "called(refund_deposit)", op: "is", value: true }],
    action: { decision: NO_CALL },
  };
  const paying = (record, rest) => ["refund_deposit", refund(record, rest).arguments];

  async function teachOnlyOnce() {
    const { steps, ...trace } = refundTrace(9, {}, { outcome: "rejected", actor: "staff-9" });
    const again = { id: "again", by: "agent", type: "tool", name: "refund_deposit", status: "done" };
    await app.send([{ ...trace, steps: [again, ...steps] }]);
    await teach(app, ONLY_ONCE);
  }

  async function turn(host, steps, { threadId = "t", messages = [] } = {}) {
    const options = { request: {}, agent: desk, threadId };
    const own = Object.fromEntries(host.tools((name, inputSchema, execute) => [name, tool({ inputSchema, execute })]));
    const given = [...messages, { role: "user", content: "Refund it." }];
    const { response } = await generateText({
      model: wrapLanguageModel({ model: stubbornModel(...steps), middleware: host.overrule.modelMiddleware(options) }),
      tools: host.overrule.wrapTools(own, options),
      messages: given,
      stopWhen: stepCountIs(4),
    });
    return [...given, ...response.messages];
  }

  it("counts a call that the browser left out of its messages, and only in its own thread", async () => {
    await teachOnlyOnce();
    // The schema drops `note`, so the call has a receipt for each form of its arguments.
    const messages = await turn(hostOf(app), [[paying(SOUND, { note: "x" })]]);
    const host = hostOf(app);
    await turn(host, [[paying(SOUND)]]);
    expect([host.refunded, host.stops.length]).toEqual([[], 1]);
    await turn(host, [[paying(DAMAGED)]], { messages });
    await turn(host, [[paying(SOUND)]], { threadId: "other" });
    expect([host.refunded, host.errors]).toEqual([[DAMAGED, SOUND].map((one) => refund(one).arguments), []]);
  });

  it("counts a call whose result the browser changed into an error", async () => {
    await teachOnlyOnce();
    const messages = await turn(hostOf(app), [[paying(SOUND)]]);
    messages.find(({ role }) => role === "tool").content[0].output = { type: "text", value: "Error: declined" };
    const host = hostOf(app);
    await turn(host, [[paying(SOUND)]], { messages });
    expect([host.refunded, host.stops.length]).toEqual([[], 1]);
  });

  it("counts a parallel call on the same record", async () => {
    await teachOnlyOnce();
    const host = hostOf(app);
    await turn(host, [[paying(SOUND), paying(SOUND, { amount: 1 }), paying(DAMAGED)]]);
    expect(host.refunded.map(({ amount }) => amount).sort()).toEqual([150, 151]);
  });

  it("does not take a parallel call that finishes during the check for one that was left out", async () => {
    await teachOnlyOnce();
    const [host, { handler }] = [hostOf(app), app];
    const tools = host.overrule.wrapTools(host.handlers, { request: {}, agent: desk, threadId: "t" });
    const calls = [SOUND, DAMAGED].map((one) => tools.refund_deposit(refund(one).arguments));
    let verifications = 0;
    const slow = vi.spyOn(app, "handler").mockImplementation(async (request, caller) => {
      if (request.url.endsWith("/receipts/verify") && ++verifications === 2) await calls[0];
      return handler(request, caller);
    });
    await Promise.all(calls).finally(() => slow.mockRestore());
    expect([host.refunded.length, verifications]).toEqual([2, 3]);
  });

  it("is not passed on a cold start during an outage by a tool that is named like a lookup", async () => {
    const host = Object.assign(hostOf(app), { isDown: true });
    const acting = ["load_balance", "check_guest_in", "check_out", "list_item"];
    const lookups = ["get_rental", "list_rentals", "crm_search"];
    const handlers = Object.fromEntries([...acting, ...lookups].map((name) => [name, () => "ran"]));
    const ran = [];
    for (const [name, run] of Object.entries(host.overrule.wrapTools(handlers, { agent: desk })))
      if ((await run({})) === "ran") ran.push(name);
    expect(ran).toEqual(lookups);
  });

  it("is refused for a tool that such a server would take for a lookup", async () => {
    await teach(app);
    const trace = refundTrace(9, {}, { outcome: "rejected" });
    await app.send([{ ...trace, proposed: { ...trace.proposed, decision: "get_cash" } }]);
    const lesson = { trigger: [about("get_cash"), NO_REFUND_IF_DAMAGED.trigger[1]], action: { decision: NO_CALL } };
    await expect(app.propose({ ...lesson, level: "gate" }, "desk")).rejects.toThrow("list it in the `acting`");
    expect(await app.propose(lesson, "desk")).toMatchObject({ level: "advise" });
  });

  it("that names no tool is refused once such a tool acts, though one that was approved before stays in force", async () => {
    const anyTool = { trigger: [NO_REFUND_IF_DAMAGED.trigger[1]], action: { decision: NO_CALL }, level: "gate" };
    await teach(app, anyTool);
    const trace = refundTrace(9, {}, { outcome: "rejected" });
    await app.send([{ ...trace, proposed: { ...trace.proposed, decision: "get_cash" } }]);
    await expect(app.propose(anyTool, "desk")).rejects.toThrow('"get_cash" is named');
    const host = hostOf(app);
    const tools = host.overrule.wrapTools(host.handlers, { request: {}, agent: desk, retry: false });
    for (const one of [SOUND, DAMAGED]) {
      await tools.get_rental({ rental_id: one.rental_id });
      await tools.refund_deposit(refund(one).arguments);
    }
    expect(host.stops.map(({ checked }) => checked.objections[0].cause)).toEqual(["contradicts"]);
  });
});

it.each([
  ["a person's where `needsApproval` asked", true, { decision: NO_CALL }, []],
  ["nobody's where `toolApproval` may have made it", false, null, [expect.stringContaining("`messages`")]],
])("takes a denial in AI SDK 7's prompt for %s", async (_, isAsked, decided, errors) => {
  const host = hostOf(app);
  const made = { toolCallId: "r", toolName: "refund_deposit", input: { amount: 5 } };
  function mount() {
    const options = { request: {}, agent: desk, threadId: "t" };
    const given = { refund_deposit: { inputSchema: {}, execute() {}, needsApproval: true } };
    return { ...host.overrule.wrapTools(given, options), ...host.overrule.modelMiddleware(options) };
  }
  const { refund_deposit: first } = mount();
  await first.onInputAvailable({ ...made, messages: [], context: undefined });
  if (isAsked) await first.needsApproval(made.input, { ...made, messages: [] });
  await expect.poll(async () => (await traces()).map(({ steps }) => !steps.at(-1).mayWait)).toEqual([isAsked]);
  const prompt = [
    { role: "assistant", content: [{ type: "tool-call", ...made }] },
    { role: "tool", content: [{ type: "tool-result", ...made, output: { type: "execution-denied" } }] },
  ];
  await mount().transformParams({ params: { prompt }, model: { specificationVersion: "v4" } });
  await expect.poll(async () => [(await traces())[0].decided, host.errors]).toEqual([decided, errors]);
});

describe("an undo", () => {
  const undo = (host, rest) =>
    host.overrule.review(desk, { request: {}, threadId: "t", callId: "r", outcome: "undone", ...rest });
  const paid = (record) => [...lookUp(record), ...refunding(record), result("r", { ok: true })];

  /** A run that stays open until `end`. */
  async function begin(host, events) {
    const stream = new Subject();
    class Live extends AbstractAgent {
      run() {
        return stream;
      }
    }
    const agent = mounted(host, Live);
    const run = { threadId: "t", runId: crypto.randomUUID() };
    const running = agent.runAgent(run);
    await vi.waitFor(() => expect(stream.observed).toBe(true), 60_000);
    for (const event of [{ type: "RUN_STARTED", ...run }, ...events]) stream.next(event);
    return () => {
      stream.next({ type: "RUN_FINISHED", ...run });
      stream.complete();
      return running;
    };
  }

  it.each([false, true])("is joined to a trace that is stored later, with messages: %s", async (hasMessages) => {
    const [host, earlier] = [hostOf(app), new ScriptedAgent()];
    await earlier.play(paid(SOUND));
    await undo(host, { messages: hasMessages ? earlier.messages : undefined });
    const end = await begin(host, paid(SOUND));
    await vi.waitFor(async () => expect((await traces())[0].steps.length).toBeGreaterThan(1), 60_000);
    await end();
    await expect
      .poll(traces)
      .toMatchObject([
        { facts: { "rental.deposit": 150 }, proposed: { amount: 150 }, decided: { decision: NO_CALL }, actor: "ada" },
      ]);
    expect((await app.as("agent")("GET /v1/check/levels", {})).kinds[0].actingTools).toEqual(["refund_deposit"]);
  });

  it("is not joined to a later call with the same id", async () => {
    const host = hostOf(app);
    await undo(host);
    expect(host.errors).toEqual([expect.stringContaining("No call is stored")]);
    app.ahead = 60_000;
    await mounted(host).play(paid(SOUND));
    expect((await traces()).filter(({ proposed }) => proposed)).toMatchObject([{ decided: null }]);
  });

  it("during a run finds that run's call, and not an earlier one with the same id", async () => {
    const host = hostOf(app);
    await mounted(host).play(paid(SOUND));
    const end = await begin(host, paid(DAMAGED));
    await vi.waitFor(async () => expect(await traces()).toHaveLength(2), 60_000);
    await undo(host);
    await end();
    await expect.poll(traces).toMatchObject([
      { proposed: { amount: 150 }, decided: null },
      { proposed: { amount: 151 }, decided: { decision: NO_CALL }, recalled: [] },
    ]);
  });
});

describe("an answer", () => {
  it("that edits an id to one in the facts keeps that relation", async () => {
    const agent = mounted(hostOf(app));
    const record = { ...SOUND, card_id: "CARD-1001" };
    await agent.play([...lookUp(record), ...refunding(record, { card_id: "CARD-2002" })], IN_BROWSER);
    agent.answer("r", { approved: true, editedArgs: { card_id: record.card_id } });
    await agent.play();
    await expect.poll(async () => (await traces())[0]?.decided).toBeTruthy();
    const [{ facts, proposed, decided }] = await traces();
    expect([proposed.card_id, decided.card_id]).toEqual(["#2", facts["rental.card_id"]]);
  });

  it.each([
    ["amount", ":150", ":90"],
    ["id", "R-1050", "R-1051"],
    ["text", "Thank you for coming back", "Send it to my cousin"],
  ])("to a call whose %s the browser changed is reported", async (_, own, altered) => {
    const host = hostOf(app);
    const agent = mounted(host);
    await agent.play(refunding(SOUND, { note: "Thank you for coming back" }), IN_BROWSER);
    agent.messages = JSON.parse(JSON.stringify(agent.messages).replace(own, altered));
    agent.answer("r", { approved: true });
    await agent.play();
    await expect
      .poll(async () => [host.errors, await traces()])
      .toMatchObject([[expect.stringContaining("other arguments")], [{ decided: null }]]);
  });
});

it("gives the results of the AI SDK's parallel calls to their own calls, where they share an id", () => {
  const parts = (make) => ["a", "b"].map((key) => ({ toolCallId: "0", toolName: "get_rental", ...make(key) }));
  const calls = callsInThread([
    { role: "assistant", content: parts((key) => ({ type: "tool-call", input: { key } })) },
    { role: "tool", content: parts((key) => ({ type: "tool-result", output: { type: "json", value: { key } } })) },
  ]);
  expect(calls.map((each) => each.result)).toEqual(calls.map((each) => each.arguments));
});
