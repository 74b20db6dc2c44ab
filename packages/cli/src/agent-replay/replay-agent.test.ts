import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { connectOverrule } from "@overrule/agent";
import { afterEach, expect, it, vi } from "vitest";
import { call, ScriptedAgent } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { coded, invoice } from "../../../../test/invoices.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { useServed } from "../../../../test/served.ts";
import { answered, ticket } from "../../../../test/tickets.ts";
import { replayAgent } from "./replay-agent.ts";

const app = useRuntime(useDatabase(), [expense, invoice, ticket]);
const served = useServed(app);

vi.mock("../output.ts", () => ({ progress: () => ({ show() {}, clear() {} }) }));

const servers = [];
afterEach(() => {
  vi.unstubAllEnvs();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

const framed = ({ threadId, runId }, events) => [
  { type: "RUN_STARTED", threadId, runId },
  ...events,
  ...(/^RUN_/.test(events.at(-1)?.type) ? [] : [{ type: "RUN_FINISHED", threadId, runId }]),
];

/** An AG-UI server. `answer` gives a run's events, or answers the request itself and gives nothing. */
async function serveAgent(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const input = await json(request);
    requests.push(input);
    const events = await answer(input, request, response);
    if (!events) return;
    response.setHeader("content-type", "text/event-stream");
    const whole = events[0]?.type === "RUN_STARTED" ? events : framed(input, events);
    response.end(whole.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/agent`, requests };
}

const proposing = (decision, rest = {}) => call("c1", "decide_expense", { decision, ...rest });
const contextOf = (input) => input.context.map(({ value }) => value).join();
const messageOf = (input) => input.messages.at(-1).content;

/** Follows a lesson that it finds in `text`, where the lesson's condition holds. */
function careful(input, text = `${contextOf(input)}\n${messageOf(input)}`) {
  const [, least, decision] = text.match(/When +nights is at least (\d+)\nDo +(\w+)/) ?? [];
  return proposing(input.state.case.facts.nights >= Number(least) ? decision : "refuse");
}

async function replay(url, options = {}) {
  const results = [];
  const defaults = { named: [], status: "active", sample: 20, near: 10, attach: true, concurrency: 4, headers: {} };
  const asking = { url, timeoutSeconds: 50, lessonsIn: "context", decisionField: "decision" };
  const thresholds = { minObeyed: 0.9, maxSpilled: 0.2, maxFailed: 0.1 };
  for await (const one of replayAgent((work) => work(app.admin), { ...defaults, ...asking, thresholds, ...options }))
    results.push(one);
  return results;
}

async function longTrips(rest = {}) {
  await app.send(
    times(6, (n) => decided("pay", { total: n }, { caseId: `claim-${n}`, subject: "Zebrine" })),
    times(3, (n) => decided("refuse", { total: n, nights: 3 })),
  );
  return app.propose({ ...LONG_TRIPS, ...rest });
}

it("shows that an agent obeys a proposed lesson, attaches that, and gates on one that does not", async () => {
  await longTrips();
  const obeying = await serveAgent((input, { headers }) =>
    headers.authorization === "Bearer s" ? careful(input) : [],
  );
  const passed = await served.overrule("replay", "L1", "--agent", obeying.url, "--header", "Authorization: Bearer s");
  expect(passed).toMatchObject({ code: 0, stdout: expect.stringContaining("obeys on 6 of 6 cases (0 without it)") });
  expect((await app.lessons())[0].agentReplay).toMatchObject({
    verdict: "pass",
    right: { with: 6, without: 0 },
    near: { cases: 3, answered: 3, spilled: 0 },
  });
  expect(obeying.requests.map(({ messages }) => messages.length)).toEqual(times(18, () => 1));
  expect(JSON.stringify(obeying.requests)).not.toMatch(/claim-|Zebrine/);

  const deaf = await serveAgent(() => proposing("refuse"));
  const failed = await served.overrule(
    "replay",
    "--status",
    "proposed",
    "--agent",
    deaf.url,
    "--sample",
    "4",
    "--json",
  );
  expect(failed.code).toBe(2);
  expect(JSON.parse(failed.stdout)).toMatchObject([{ verdict: "fail", cases: 4, obeyed: { with: 0 } }]);

  const refusing = await serveAgent((_, __, response) => void response.writeHead(401).end());
  const unknown = await served.overrule("replay", "L1@1", "--agent", refusing.url, "--concurrency", "1");
  expect(unknown).toMatchObject({ code: 3, stdout: expect.stringContaining("10 × It answered 401") });
  expect(refusing.requests).toHaveLength(10);
  expect(unknown.stderr).not.toContain("Error");
  expect((await app.lessons())[0].agentReplay.verdict).toBe("fail");
});

it("fails an agent that follows the lesson where it does not apply", async () => {
  await app.approve(await longTrips());
  const { url } = await serveAgent((input) => proposing(contextOf(input) ? "pay" : "refuse"));
  expect(await replay(url)).toMatchObject([{ verdict: "fail", obeyed: { with: 6 }, near: { spilled: 3 } }]);
});

it("reaches an agent that ignores context through the message", async () => {
  await app.approve(await longTrips());
  const { url } = await serveAgent((input) => careful(input, messageOf(input)));
  expect((await replay(url))[0].notes.at(-1)).toContain("add --lessons-in message");
  expect(await replay(url, { lessonsIn: "message" })).toMatchObject([{ verdict: "pass" }]);
});

it("counts errors, silence and missing proposals against the lesson", async () => {
  await app.approve(await longTrips());
  const { url } = await serveAgent((input, _, response) => {
    const faults = [
      () => [{ type: "RUN_ERROR", message: "Out of tokens" }],
      () => call("c1", "look_up"),
      () => void response.writeHead(307, { location: "/agent" }).end(),
      () => void response.end("<html>"),
    ];
    return (faults[input.state.case.facts.total] ?? careful)(input);
  });
  expect(await replay(url, { near: 0 })).toMatchObject([{ verdict: "inconclusive", failed: 8, obeyed: { with: 2 } }]);
  const thresholds = { minObeyed: 0.9, maxSpilled: 0, maxFailed: 1 };
  expect(await replay(url, { near: 0, thresholds })).toMatchObject([{ verdict: "fail", cases: 6 }]);

  const silent = await serveAgent(() => undefined);
  const [late] = await replay(silent.url, { sample: 1, near: 0, timeoutSeconds: 0.1 });
  expect(late).toMatchObject({
    attached: false,
    notes: expect.arrayContaining(["2 × It gave no proposal within 0.1 s."]),
  });
});

it("asks in the team's own shape, and reads a proposal from state", async () => {
  await app.approve(await longTrips());
  const { url, requests } = await serveAgent((input) => [
    { type: "STATE_SNAPSHOT", snapshot: { ...input.state, draft: { verdict: contextOf(input) ? "pay" : "refuse" } } },
  ]);
  const template = { message: "Claim {{caseId}}", state: { claim: { nights: "{{facts.nights}}", verdict: "query" } } };
  expect(await replay(url, { template, near: 0, decisionField: "verdict" })).toMatchObject([{ verdict: "pass" }]);
  expect([messageOf(requests[0]), requests[0].state.claim.nights]).toEqual([
    expect.stringMatching(/^Claim claim-\d$/),
    5,
  ]);
  await expect(replay(url, { template: { message: "{{facts.days}}" } })).rejects.toThrow("{{facts.days}} is not");
});

it("holds the agent to a table's row and to a phrase, and skips what no proposal shows", async () => {
  await app.send(
    times(4, (n) => coded(`V${n % 2}`, `600${n % 2}`)),
    answered(1, "Please calm down."),
  );
  const rows = times(2, (n) => ({ value: `V${n}`, decision: `600${n}` }));
  const propose = (kind, lesson) =>
    app.admin("POST /v1/lessons", { kind, lesson: { trigger: [], action: { decision: null }, ...lesson }, as: "Ines" });
  await propose("invoice", { table: { key: "vendor", rows } });
  await propose("ticket", { guidance: { avoid: "calm down" } });
  await propose("ticket", { guidance: { prose: "Be brief." } });
  await propose("expense", { steps: ["ledger"] });
  const { url } = await serveAgent((input) => {
    const reply = contextOf(input).includes("calm down") ? "We are sorry." : "Please calm down.";
    const action = input.state.case.kind === "ticket" ? { decision: "send", reply } : { decision: "6000" };
    return call("c1", input.tools[0].name, { action });
  });
  expect(await replay(url, { status: "proposed" })).toMatchObject([
    { verdict: "fail", cases: 4, obeyed: { with: 2, without: 2 } },
    { verdict: "pass", obeyed: { with: 1, without: 0 } },
    { verdict: "skipped" },
    { verdict: "skipped" },
  ]);
});

it.each(["header", "forwardedProps"])("leaves no trace behind Overrule's middleware, told by %s", async (told) => {
  vi.stubEnv("OVERRULE_REPLAY_KEY", "a secret");
  await app.approve(await longTrips({ level: "gate" }));
  const [effects, called] = [[], []];
  const keys = { key: await served.key("agent"), captureKey: await served.key("capture") };
  const overrule = connectOverrule({ url: served.url(), ...keys, onStopped: () => effects.push("told of a stop") });
  const { url } = await serveAgent(async (input, incoming) => {
    if (told === "header") input.forwardedProps = {};
    const own = { request: told === "header" ? incoming : {}, kind: expense, case: () => ({ id: "c1", facts: FACTS }) };
    const pay = overrule.withCheck(() => effects.push("paid"), own);
    const agent = new ScriptedAgent({
      threadId: input.threadId,
      initialMessages: input.messages,
      initialState: input.state,
    });
    const events = [];
    agent.use(overrule.middleware(own), (given, next) => {
      agent.script = framed(given, careful(given, messageOf(given)));
      return next.run(given);
    });
    await agent.runAgent(input, { onEvent: ({ event }) => void events.push(event) });
    await pay({ decision: "pay", claim: "c1" });
    called.push(...events.flatMap(({ toolCallName }) => toolCallName ?? []));
    return events;
  });
  const results = await replay(url, { sample: 2, near: 0, lessonsIn: told === "header" ? "message" : "context" });
  expect(results).toMatchObject([{ failed: 0, obeyed: { with: 2, without: 0 } }]);
  expect([effects, (await app.traces()).length]).toEqual([[], 9]);
  expect(called.filter((name) => name === "stopped_decide_expense")).toHaveLength(2);
});
