import { AbstractAgent } from "@ag-ui/client";
import { NO_CALL } from "@overrule/core";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { from, throwError } from "rxjs";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { call, proposal, result } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { DAMAGED, hostOf, LOOK_UP_FIRST, liveTraces, SOUND, teach } from "../../../../test/desk.ts";
import { decided, expense, FACTS, LONG_TRIPS } from "../../../../test/expense.ts";
import { copilotKit, stubbornModel } from "../../../../test/peers.ts";
import { about, desk, NO_REFUND_IF_DAMAGED } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase(), [expense, desk]);
const CLAIM = { id: "c1", ...FACTS };
const USER = { id: "u", role: "user", content: "Decide." };

async function teachExpense(level, rest = {}) {
  await app.send(decided("pay"));
  await app.approve(await app.propose({ ...LONG_TRIPS, level, ...rest }));
}
const proposals = async () => (await app.traces()).filter(({ decided }) => !decided);
const obedience = async () => (await app.admin("GET /v1/results", {})).effects[0].obedience;

/** Plays one list of events for each run. An error in place of a list breaks the run off. */
class Attempts extends AbstractAgent {
  inputs = [];
  run(input) {
    const { threadId, runId } = input;
    const events = this.runs[this.inputs.push(input) - 1] ?? [];
    if (events instanceof Error) return throwError(() => events);
    return from([{ type: "RUN_STARTED", threadId, runId }, ...events, { type: "RUN_FINISHED", threadId, runId }]);
  }
}

async function play(options, browserTool, ...runs) {
  const host = hostOf(app);
  const agent = Object.assign(new Attempts({ threadId: "t", initialMessages: [USER] }), { runs });
  agent.use(host.overrule.middleware({ request: {}, ...options }));
  await agent.runAgent({ tools: [{ name: browserTool, description: "", parameters: {} }] });
  const calls = agent.messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ function: made }) => made));
  return { host, agent, shown: calls.map(({ name, arguments: args }) => [name, JSON.parse(args)]) };
}
const playExpense = (...runs) => play({ kind: expense, case: () => CLAIM }, "decide_expense", ...runs);
const say = (delta) => [{ type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta }];

describe("a kind through AG-UI", () => {
  it.each(["verify", "gate"])("shows the page only the second attempt at %s, and stores both", async (level) => {
    await teachExpense(level);
    const { host, agent, shown } = await playExpense(proposal("p", "refuse", { why: "Ada" }), proposal("p", "pay"));
    expect(shown).toMatchObject([["decide_expense", { decision: "pay" }]]);
    expect(agent.inputs[1].messages.at(-1)).toMatchObject({ toolCallId: "p", content: /this time.* pay/ });
    expect([host.stops, host.errors]).toEqual([[], []]);
    const objections = [{ cause: "contradicts", lesson: { id: "L1", version: 1 } }];
    expect((await proposals()).map(({ proposed, checked }) => [proposed, checked])).toEqual([
      [
        { decision: "pay" },
        { outcome: "clear", objections: [], firstAttempt: { proposed: { decision: "refuse" }, objections } },
      ],
    ]);
    expect(await obedience()).toEqual({ obeyed: 0, ignored: 1, corrected: 1, suggestions: [] });
  });

  it.each([
    ["insists", proposal("q", "query")],
    ["only talks", say("Done, I have refused it.")],
    ["fails", new Error("down")],
    ["splits its proposal", [...proposal("q", "pay"), ...proposal("r", "pay")]],
  ])("sends the case to a person, once, if the agent %s", async (_, second) => {
    await teachExpense("gate");
    const { host, agent, shown } = await playExpense(proposal("p", "refuse"), second, proposal("s", "pay"));
    expect([shown.map(([name]) => name), host.stops.length, agent.inputs.length]).toEqual([
      ["stopped_decide_expense"],
      1,
      2,
    ]);
    expect(JSON.stringify(agent.messages)).not.toContain("Done, I have");
    expect(await proposals()).toMatchObject([{ checked: { outcome: "stopped" } }]);
  });

  it("does not run an agent again after it has acted, or where the host says not to", async () => {
    await teachExpense("gate");
    const acted = await playExpense([...call("m", "send_mail"), result("m", {}), ...proposal("p", "refuse")]);
    const off = await play(
      { kind: expense, case: () => CLAIM, retry: false },
      "decide_expense",
      proposal("p", "refuse"),
    );
    for (const { agent, host } of [acted, off]) expect([agent.inputs.length, host.stops.length]).toEqual([1, 1]);
  });

  it("keeps the first attempt out of the snapshot of an agent that stores its own thread", async () => {
    await teachExpense("verify");
    const made = (id, decision) => ({
      id: `m-${id}`,
      role: "assistant",
      toolCalls: [
        {
          id,
          type: "function",
          function: { name: "decide_expense", arguments: JSON.stringify({ decision, claim: "c1" }) },
        },
      ],
    });
    const content = JSON.stringify({ outcome: "stopped", objections: [], text: "No.", retry: true });
    const first = [USER, made("p", "refuse")];
    const second = [...first, { id: "o", role: "tool", toolCallId: "p", content }, made("q", "pay")];
    const { shown } = await playExpense(
      [...proposal("p", "refuse"), { type: "MESSAGES_SNAPSHOT", messages: first }],
      [...proposal("q", "pay"), { type: "MESSAGES_SNAPSHOT", messages: second }],
    );
    expect(shown).toMatchObject([["decide_expense", { decision: "pay" }]]);
  });
});

const RUNS = {
  generateText,
  async streamText(settings) {
    const stream = streamText(settings);
    await stream.consumeStream();
    return { text: await stream.text, totalUsage: await stream.totalUsage };
  },
};

describe.each(Object.entries(RUNS))("%s", (_, run) => {
  const promptsOf = (model) => [...model.doGenerateCalls, ...model.doStreamCalls].map(({ prompt }) => prompt);

  async function decide(...attempts) {
    const host = hostOf(app);
    const model = stubbornModel(...attempts.map((args) => [["decide_expense", { claim: "c1", ...args }]]));
    const request = {};
    const middleware = host.overrule.modelMiddleware({ request, kind: expense, case: () => CLAIM });
    const ran = [];
    const execute = host.overrule.withCheck((args) => ran.push(args), { request, kind: expense, case: () => CLAIM });
    const tools = { decide_expense: tool({ inputSchema: z.looseObject({}), execute }) };
    const { totalUsage } = await run({ model: wrapLanguageModel({ model, middleware }), prompt: "Decide.", tools });
    return { ran: ran.map(({ decision, paid }) => paid ?? decision), host, calls: promptsOf(model).length, totalUsage };
  }

  it("runs only the second attempt, and counts the tokens of both", async () => {
    await teachExpense("verify");
    const corrected = await decide({ decision: "refuse" }, { decision: "pay" });
    expect(corrected).toMatchObject({ ran: ["pay"], calls: 2, totalUsage: { inputTokens: 2 } });
    expect(await decide({ decision: "pay" })).toMatchObject({ ran: ["pay"], calls: 1 });
    for (let n = 0; n < 3; n++)
      expect(await decide({ decision: "refuse" }, { decision: "query" })).toMatchObject({ ran: ["query"], calls: 2 });
    expect(await obedience()).toEqual({ obeyed: 1, ignored: 4, corrected: 1, suggestions: ["gate", "adapter"] });
  });

  it("takes a share of the proposed amount once under a gate", async () => {
    await teachExpense("gate", { action: { decision: null, paid: { of: "proposed(paid)", share: 0.85 } } });
    const pay = async (...amounts) => (await decide(...amounts.map((paid) => ({ decision: "pay", paid })))).ran;
    // The claim's total is 900, and nothing in the case is 200.
    expect([await pay(765), await pay(900, 765), await pay(200, 170)]).toEqual([[765], [765], [170]]);
    expect([await pay(900, 900), await pay(200, 199), await pay(200, 765)]).toEqual([[], [], []]);
  });

  it("does not let a second attempt slip under a gate's threshold", async () => {
    const trigger = [{ fact: "proposed(paid)", op: "above", value: 500 }];
    await teachExpense("gate", { trigger, action: { decision: "query" } });
    const { ran, host } = await decide({ decision: "pay", paid: 900 }, { decision: "pay", paid: 500 });
    expect([ran, host.stops.length]).toEqual([[], 1]);
  });

  it("keeps the first attempt if the second is about another case", async () => {
    await teachExpense("gate");
    const { ran, host } = await decide({ decision: "refuse" }, { claim: "c2", decision: "pay" });
    expect([ran, host.stops.map(({ caseId }) => caseId)]).toEqual([[], ["c1"]]);
  });

  async function handle(...steps) {
    const host = hostOf(app);
    const model = stubbornModel(...steps);
    const options = { request: {}, agent: desk, threadId: "t" };
    const tools = Object.fromEntries(
      host.tools((name, inputSchema, execute) => [name, tool({ inputSchema, execute })]),
    );
    await run({
      model: wrapLanguageModel({ model, middleware: host.overrule.modelMiddleware(options) }),
      tools: host.overrule.wrapTools(tools, options),
      prompt: "Refund it.",
      stopWhen: stepCountIs(5),
    });
    return { amounts: host.refunded.map(({ amount }) => amount), host, prompts: promptsOf(model) };
  }

  it("corrects an agent's argument, and tells the lesson after the lookup and never after the action", async () => {
    await teach(app, { ...HALF_IF_DAMAGED, level: "gate" });
    const { amounts, host, prompts } = await handle(LOOK_UP, refunding(DAMAGED.deposit), refunding(HALF));
    expect([amounts, host.stops, host.errors]).toEqual([[HALF], [], []]);
    const carriers = prompts.map((prompt) =>
      prompt.findIndex((message) => JSON.stringify(message).includes("<approved_")),
    );
    expect(carriers).toEqual([-1, 2, 2, 2]);
    expect(JSON.stringify(prompts[1][2])).toContain(`amount must be ${HALF}`);
    expect(await liveTraces(app)).toMatchObject([
      { proposed: { amount: HALF }, checked: { firstAttempt: { proposed: { amount: DAMAGED.deposit } } } },
    ]);
  });

  it("says which record a conclusion is for, once there are several", async () => {
    await teach(app, HALF_IF_DAMAGED);
    const { prompts } = await handle(LOOK_UP, [["get_rental", { rental_id: SOUND.rental_id }]]);
    const [one, two] = prompts
      .slice(1)
      .map((prompt) => /<approved_lessons>..(For .*?)Why/.exec(JSON.stringify(prompt))[1]);
    expect(one).toMatch(/^For this case: set amount/);
    expect(two).toBe(one.replace("this case", `rental ${rental_id} only`));
  });

  it("lets an agent withdraw a call at verify, and take a missed step under a gate", async () => {
    await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "verify" }, { ...LOOK_UP_FIRST, level: "gate" });
    const { amounts, prompts } = await handle(LOOK_UP, refunding(10));
    expect(amounts).toEqual([]);
    // Only once the call is made is the model told to decline.
    expect(prompts.map((prompt) => JSON.stringify(prompt).includes("Reply in plain text"))).toEqual([
      false,
      false,
      true,
    ]);
    expect(await liveTraces(app)).toMatchObject([{ decided: null, checked: { outcome: "flagged", withdrawn: true } }]);
    const sound = (name, args) => [[name, { rental_id: "R-1050", ...args }]];
    const late = await handle(
      sound("refund_deposit", { amount: 7 }),
      sound("get_rental"),
      sound("refund_deposit", { amount: 7 }),
    );
    expect([late.amounts, late.host.stops]).toEqual([[7], []]);
  });
});

it("holds a second attempt to its first while the same request decides another case", async () => {
  const trigger = [{ fact: "proposed(paid)", op: "above", value: 500 }];
  await teachExpense("gate", { trigger, action: { decision: "query" } });
  const [host, request, ran] = [hostOf(app), {}, []];
  const tools = { decide_expense: tool({ inputSchema: z.looseObject({}), execute: (args) => ran.push(args) }) };
  function decide(id, model) {
    const middleware = host.overrule.modelMiddleware({ request, kind: expense, case: () => ({ ...CLAIM, id }) });
    return generateText({ model: wrapLanguageModel({ model, middleware }), prompt: "Decide.", tools });
  }
  const model = stubbornModel(...[900, 500].map((paid) => [["decide_expense", { decision: "pay", paid }]]));
  const { doGenerate } = model;
  model.doGenerate = (params) => decide("c2", stubbornModel()).then(() => doGenerate(params));
  await decide("c1", model);
  expect([ran, host.stops.length]).toEqual([[], 1]);
  // An agent that obeys this lesson makes a proposal that does not match it, so no share can be given.
  expect(await obedience()).toMatchObject({ obeyed: null, ignored: 1 });
});

it("objects with an action that follows every lesson of the case", async () => {
  await teachExpense("advise");
  const half = { trigger: [], action: { decision: null, paid: { of: "total", share: 0.5 } }, level: "verify" };
  await app.approve(await app.propose(half));
  const { retry } = await app.admin("POST /v1/check", {
    kind: "expense",
    facts: FACTS,
    proposed: { decision: "pay", paid: 900 },
  });
  expect(retry.text).toContain("this time pay, with paid 450.");
});

const HALF = DAMAGED.deposit / 2;
const HALF_IF_DAMAGED = {
  trigger: [about("refund_deposit"), { fact: "rental.damaged", op: "is", value: true }],
  action: { decision: null, amount: { of: "rental.deposit", share: 0.5 } },
};
const { rental_id } = DAMAGED;
const LOOK_UP = [["get_rental", { rental_id }]];
const refunding = (amount) => [["refund_deposit", { rental_id, amount }]];

describe("an agent through AG-UI", () => {
  const lookUp = [...call("l", "get_rental", { rental_id }), result("l", DAMAGED)];
  const refund = (amount) => call("r", "refund_deposit", { rental_id, amount });

  it("sends a browser's call back, and stores one trace", async () => {
    await teach(app, { ...HALF_IF_DAMAGED, level: "gate" });
    const { shown, host } = await play({ agent: desk }, "refund_deposit", [...lookUp, ...refund(99)], refund(HALF));
    expect([shown.slice(1), host.stops, host.errors]).toEqual([
      [["refund_deposit", { rental_id, amount: HALF }]],
      [],
      [],
    ]);
    expect(await liveTraces(app)).toMatchObject([
      { proposed: { amount: HALF }, recalled: [{ id: "L1" }], checked: { firstAttempt: { proposed: { amount: 99 } } } },
    ]);
  });

  it("names the record of an earlier turn, since the person may now mean another", async () => {
    await teach(app, NO_REFUND_IF_DAMAGED);
    const { agent } = await play({ agent: desk }, "refund_deposit", lookUp);
    agent.addMessage({ id: "u2", role: "user", content: "Now refund my other rental." });
    await agent.runAgent();
    expect(agent.inputs[1].messages.at(-1).content).toContain(`For rental ${rental_id} only: do not call`);
  });

  it("offers no second attempt where a gate refuses the call", async () => {
    await teach(app, { ...HALF_IF_DAMAGED, action: { decision: NO_CALL }, level: "gate" });
    const { agent, host } = await play({ agent: desk }, "refund_deposit", [...lookUp, ...refund(99)]);
    expect([agent.inputs.length, host.stops.length]).toEqual([1, 1]);
  });

  it.each([
    ["obeys", [refunding(HALF)], [HALF], 0],
    ["insists", [refunding(99)], [], 1],
    ["gives up", [], [], 1],
  ])("asks a person about a wrapped tool only if needed, where the agent %s", async (_, second, amounts, stops) => {
    await teach(app, { ...HALF_IF_DAMAGED, level: "gate" });
    const host = hostOf(app);
    const options = { request: {}, agent: desk };
    const { BuiltInAgent, defineTool } = copilotKit();
    const tools = host.tools((name, parameters, execute) =>
      defineTool({ name, description: name, parameters, execute }),
    );
    const model = stubbornModel(LOOK_UP, refunding(99), ...second);
    const agent = new BuiltInAgent({ model, tools: host.overrule.wrapTools(tools, options), maxSteps: 5 });
    agent.addMessage(USER);
    await agent.use(host.overrule.middleware(options)).runAgent();
    expect([host.refunded.map(({ amount }) => amount), host.stops.length]).toEqual([amounts, stops]);
    await expect.poll(() => liveTraces(app)).toMatchObject([{ checked: { outcome: stops ? "stopped" : "clear" } }]);
  });
});
