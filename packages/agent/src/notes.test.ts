import { noteDraft } from "@overrule/core";
import { generateText, stepCountIs, tool, wrapLanguageModel } from "ai";
import { beforeEach, expect, it } from "vitest";
import { call, proposal, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { hostOf, SOUND } from "../../../test/desk.ts";
import { expense, FACTS } from "../../../test/expense.ts";
import { stubbornModel } from "../../../test/peers.ts";
import { desk } from "../../../test/rentals.ts";
import { useRuntime } from "../../../test/runtime.ts";

/** A model that knows two subjects by words that the notes do not use. */
const SUBJECTS = [/dates|arrive|get here/, /dollars|currency|Toronto/];
const model = { state: "ready", texts: [], isDown: false };
const embedder = {
  id: "two-subjects",
  scale: { unrelated: 0, paraphrase: 1 },
  isEnglishOnly: false,
  async embed(texts) {
    if (model.isDown) throw new Error("The embedding model failed (HTTP 500).");
    model.texts.push(...texts);
    return texts.map((text) => {
      const subject = SUBJECTS.findIndex((words) => words.test(text));
      return Float32Array.from([0, 1, -1], (one) => Number(one === subject));
    });
  },
};
const embeddings = {
  status: () => ({ state: model.state }),
  ifReady: () => (model.state === "ready" ? embedder : undefined),
  load: () => new Promise(() => {}),
};
const app = useRuntime(useDatabase(), [desk, expense], { embeddings });
beforeEach(() => Object.assign(model, { state: "ready", texts: [], isDown: false }));

const DATES = { text: "Never promise delivery dates", whenNot: "it has shipped" };
const REQUEST = "How soon will it get here for jo@example.com?";

async function activate(kind, note, rest = {}) {
  const lesson = { ...noteDraft(note), ...rest };
  const proposed = await app.admin("POST /v1/lessons", { kind, lesson, as: "Writer" });
  return (await app.approve(proposed.lesson)).lessons[0];
}
const recall = (request, rest = {}) => app.as("agent")("POST /v1/recall", { kind: "desk", request, ...rest });
const idsIn = ({ lessons }) => lessons.map(({ id }) => id);
const asked = () => new ScriptedAgent({ initialMessages: [{ id: "u", role: "user", content: REQUEST }] });

it("recalls by meaning the note that bears on a request, which it redacts for the model", async () => {
  await activate("desk", DATES);
  await activate("desk", { text: "Refund Toronto orders in Canadian dollars" });
  const found = await recall(REQUEST);
  expect(found).toMatchObject({ notesComparedBy: "meaning", lessons: [{ id: "L1", matched: [expect.any(String)] }] });
  expect(found.text).toContain("Note L1: Never promise delivery dates\nNot when: it has shipped");
  expect(model.texts.at(-1)).toMatch(/^How soon will it get here for \[/);

  model.texts = [];
  expect((await recall("Summarize this thread")).text).toBe("");
  expect(model.texts).toHaveLength(1);
});

it("keeps notes to their scope, the budget and the kill switch", async () => {
  await activate("desk", { text: `Never promise delivery dates, ${"whatever is asked, ".repeat(20)}ever` });
  await activate("desk", { text: "Say that dates are estimates" }, { scope: { type: "team", id: "north" } });
  expect(idsIn(await recall(REQUEST))).toEqual(["L1"]);
  const tight = await recall(REQUEST, { teams: ["north"], budget: 100 });
  expect([tight.leftOut, tight.text.match(/Note L\d/g)]).toEqual([[{ id: "L1", version: 1 }], ["Note L2"]]);
  await app.admin("POST /v1/kill-switch", { kind: "desk", on: true });
  expect((await recall(REQUEST)).text).toBe("");
});

it.each([
  ["is being downloaded", { state: "loading" }, /not ready/],
  ["fails", { isDown: true }, /HTTP 500/],
])("compares words while the model %s, and the preflight says so", async (_, trouble, warning) => {
  await activate("desk", DATES);
  Object.assign(model, trouble);
  expect(await recall("Can I promise delivery dates?")).toMatchObject({
    notesComparedBy: "words",
    lessons: [{ id: "L1" }],
  });
  const { warnings } = await app.admin("GET /v1/preflight", {});
  expect(warnings.find(({ cause }) => cause === "no_embeddings").message).toMatch(warning);
});

it("gives an agent's model its notes once, and counts them as recalled for its calls", async () => {
  await activate("desk", DATES);
  const host = hostOf(app);
  const agent = asked().use(host.overrule.middleware({ request: {}, agent: desk }));
  const tools = [{ name: "refund_deposit", description: "", parameters: {} }];
  await agent.play(call("r", "refund_deposit", { amount: 5 }), { tools });
  expect(agent.input.messages[0].content).toContain("Note L1");
  await expect.poll(app.traces).toMatchObject([{ recalled: [{ id: "L1" }] }]);
  expect(JSON.stringify(await app.traces())).not.toContain("How soon");

  model.texts = [];
  const base = stubbornModel([["get_rental", { rental_id: SOUND.rental_id }]]);
  await generateText({
    model: wrapLanguageModel({ model: base, middleware: host.overrule.modelMiddleware({ request: {}, agent: desk }) }),
    tools: Object.fromEntries(host.tools((name, inputSchema, execute) => [name, tool({ inputSchema, execute })])),
    stopWhen: stepCountIs(3),
    prompt: REQUEST,
  });
  expect(base.doGenerateCalls.map(({ prompt }) => JSON.stringify(prompt).match(/Note L1/g).length)).toEqual([1, 1]);
  expect([model.texts.length, host.errors]).toEqual([1, []]);
});

it("gives a kind's model its notes with a case or without one", async () => {
  await activate("expense", DATES);
  const { overrule } = hostOf(app);
  const caseless = asked().use(overrule.middleware({ request: {}, kind: expense }));
  await caseless.play();
  expect(caseless.input.messages[0].content).toContain("Note L1");

  const agent = asked().use(overrule.middleware({ request: {}, kind: expense, case: () => ({ id: "c1", ...FACTS }) }));
  await agent.play(proposal("p", "pay"));
  await expect.poll(app.traces).toMatchObject([{ recalled: [{ id: "L1" }] }]);
});

it("keeps a note fresh while requests call for it", async () => {
  const { staleAt } = await activate("desk", DATES);
  app.ahead = 5 * 864e5;
  await recall(REQUEST);
  await expect
    .poll(async () => Date.parse((await app.lessons())[0].staleAt))
    .toBeGreaterThan(Date.parse(staleAt) + 4 * 864e5);
});

it("looks past the boilerplate of a host's requests, unless a note is about that", async () => {
  const templated = (body) => `Quote this job in dollars: ${body}`;
  const taught = async (text, bodies) => {
    const traces = bodies.map((body) => ({
      id: body,
      kind: "desk",
      actor: "ada",
      instruction: { text, request: templated(body), taught: true },
    }));
    await app.send(...traces);
    const lesson = noteDraft({ text });
    await app.approve((await app.admin("POST /v1/lessons", { kind: "desk", lesson, evidence: bodies })).lesson);
  };
  model.state = "unavailable";
  await taught("Add the ladder surcharge", ["gutters", "chimney"]);
  await taught("Mention the parking permit", ["downtown", "old town"]);
  await activate("desk", { text: "Round each job's quote to whole dollars" });
  expect(idsIn(await recall(templated("gutters")))).toEqual(["L1", "L3"]);
  expect(idsIn(await recall(templated("lawn")))).toEqual(["L3"]);
  expect(idsIn(await recall("lawn"))).toEqual([]);
});
