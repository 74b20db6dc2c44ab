import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, streamText, tool, wrapLanguageModel } from "ai";
import { beforeEach, expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { trainNext } from "../../../../test/trainer.mjs";
import { createAgentSide } from "../agent-side.ts";

const app = useRuntime(useDatabase());
const [baseURL, baseModel, system] = ["http://model.test/v1", "acme/tiny", "Decide claims."];
const tools = { decide_expense: tool({ inputSchema: expense.action }) };

let name;
beforeEach(async () => {
  await app.send(times(8, (n) => decided("pay", { nights: 4 + n }, { actor: `actor-${n}` })));
  const lesson = await app.propose({ ...LONG_TRIPS, level: "gate" });
  await app.approve(lesson);
  const prompt = {
    system,
    answer: "tool",
    tool: "decide_expense",
    tools: '[{"name":"decide_expense","parameters":{}}]',
  };
  const { id } = await app.admin("POST /v1/adapters", { lessons: [lesson.id], baseModel, prompt, examples: 8 });
  await trainNext(app.as("trainer"), { write: (action) => ({ name: "decide_expense", arguments: action }) });
  await app.admin("POST /v1/adapters/{id}/approve", { id, as: "Reviewer" });
  name = `overrule-${id}`;
});

const llamaCpp = (id = baseModel, paths = ["style.gguf", "a/overrule-old/adapter.gguf", `a/${name}/adapter.gguf`]) => ({
  "/v1/models": { data: [{ id, owned_by: "llamacpp" }] },
  "/lora-adapters": paths.map((path, id) => ({ id, path, scale: 0.5 })),
});
const vllm = (root = baseModel) => ({
  "/v1/models": {
    data: [
      { id: "served", owned_by: "vllm", root, parent: null },
      { id: name, owned_by: "vllm", root: `/a/${name}`, parent: "served" },
    ],
  },
});

/** Runs one model call against a server with these routes, whose model proposes `decision`. */
async function run(routes, { facts = FACTS, decision = "pay", provider = undefined, streams = false, ...call } = {}) {
  const [sent, errors] = [[], []];
  async function fetch(url, { body }) {
    const path = new URL(url).pathname;
    if (!body) return routes[path] ? Response.json(routes[path]) : new Response(null, { status: 503 });
    const request = JSON.parse(body);
    if (request.model === routes.refuses) return new Response(null, { status: 404 });
    sent.push(request);
    const proposal = { name: "decide_expense", arguments: JSON.stringify({ decision }) };
    const message = { role: "assistant", tool_calls: [{ index: 0, id: "1", type: "function", function: proposal }] };
    const choice = { index: 0, finish_reason: "tool_calls" };
    if (!request.stream) return Response.json({ choices: [{ ...choice, message }] });
    return new Response(`data: ${JSON.stringify({ choices: [{ ...choice, delta: message }] })}\n\n`);
  }
  const onFailure = (_, error) => errors.push(error.message);
  const host = createAgentSide(() => ({ client: async () => app.admin, onFailure }), {});
  const model = wrapLanguageModel({
    model:
      provider?.({ baseURL, fetch, apiKey: "k" }).chat("served") ??
      createOpenAICompatible({ name: "own", baseURL, fetch })("served"),
    middleware: host.modelMiddleware({ kind: expense, case: () => ({ id: "c", facts }), adapters: { baseURL, fetch } }),
  });
  const options = { model, tools, system, messages: [{ role: "user", content: "A claim." }], ...call };
  const step = (await (await (streams ? streamText : generateText)(options)).steps).at(-1);
  const [{ lora, model: asked, messages, top_k }] = sent;
  const hasText = JSON.stringify(messages).includes("L1");
  return { scales: lora?.map(({ scale }) => scale), asked, hasText, top_k, errors, step, sent };
}

it.each([false, true])(
  "applies the case's adapter alone on llama.cpp, in place of text (streaming: %s)",
  async (streams) => {
    const result = await run(llamaCpp(), { streams, providerOptions: { own: { top_k: 3 } } });
    expect(result).toMatchObject({ scales: [0, 0, 1], hasText: false, top_k: 3, errors: [] });
    expect(`overrule-${result.step.providerMetadata.overrule.adapter}`).toBe(name);
  },
);

it("names the adapter as the model on vLLM, going by the weights that it loaded", async () => {
  expect(await run(vllm())).toMatchObject({ asked: name, hasText: false, errors: [] });
  expect(await run(vllm("acme/other"))).toMatchObject({ asked: "served", hasText: true });
});

it("turns Overrule's adapters off for any other request, and leaves the host's own", async () => {
  const off = { scales: [0.5, 0, 0], errors: [] };
  expect(await run(llamaCpp(), { facts: { ...FACTS, nights: 1 } })).toMatchObject({ ...off, hasText: false });
  expect(await run(llamaCpp("acme/other"))).toMatchObject({ ...off, hasText: true });
  const call = { toolCallId: "0", toolName: "decide_expense" };
  const messages = [
    { role: "user", content: "A claim." },
    { role: "assistant", content: [{ type: "tool-call", ...call, input: { decision: "pay" } }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "text", value: "Paid." } }] },
  ];
  expect(await run(llamaCpp(), { messages })).toMatchObject(off);
});

it("gives text, and says why, where the adapter cannot be applied", async () => {
  const asText = (why) => ({ hasText: true, errors: [expect.stringContaining(why)] });
  expect(await run(llamaCpp(baseModel, []))).toMatchObject(asText("has not loaded"));
  expect(await run({ ...vllm(), refuses: name })).toMatchObject({ ...asText("refused"), asked: "served" });
  expect(await run({})).toMatchObject({ ...asText("answered 503"), scales: [0] });
  expect(await run(llamaCpp(), { provider: createOpenAI })).toMatchObject(asText("createOpenAICompatible"));
  expect(await run(llamaCpp(), { tools: undefined })).toMatchObject(asText("does not offer"));
});

it("keeps the text beside the adapter under a system prompt that it was not evaluated with", async () => {
  expect(await run(llamaCpp(), { system: `${system} Today is Monday.` })).toMatchObject({ hasText: false });
  expect(await run(llamaCpp(), { system: "Be brief." })).toMatchObject({ scales: [0, 0, 1], hasText: true });
});

it("still stops a call that contradicts a gate, after a second attempt without the adapter", async () => {
  const { step, sent } = await run(llamaCpp(), { decision: "refuse" });
  expect(sent.map(({ lora }) => lora.at(-1).scale)).toEqual([1, 0]);
  expect(step).toMatchObject({ toolCalls: [], text: expect.stringContaining("Stopped") });
});
