import { createOpenAI } from "@ai-sdk/openai";
import { generateText, streamText, tool, wrapLanguageModel } from "ai";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { callItem, openAiResponses, reasoningIn, reasoningItem } from "../../../../test/openai-responses.mjs";
import { stubbornModel } from "../../../../test/peers.ts";
import { createModelMiddleware } from "./middleware.ts";

/** A gate may stop `pay`, and does when the amount is over 100. */
const middleware = createModelMiddleware(async () => ({
  isGated: async (name) => name === "pay",
  stop: async ({ input }) => (JSON.parse(input).amount > 100 ? "Stopped." : undefined),
  reports: async () => [],
}));

const toolsWith = (execute) => ({
  pay: tool({ inputSchema: z.object({ amount: z.number() }), execute }),
  search: tool({ inputSchema: z.object({}), execute: async () => "found" }),
});

async function streamed(options) {
  const errors = [];
  const result = streamText({ ...options, onError: ({ error }) => errors.push(error) });
  await result.consumeStream();
  expect(errors).toEqual([]);
  return (await result.steps).at(-1);
}

describe.each([
  ["generateText", generateText],
  ["streamText", streamed],
])("%s", (_, run) => {
  it.each(["required", { type: "tool", toolName: "pay" }])(
    "ends with the notice under toolChoice %j",
    async (forced) => {
      const execute = vi.fn();
      const base = stubbornModel([["pay", { amount: 500 }]], [["pay", { amount: 5 }]]);
      const model = wrapLanguageModel({ model: base, middleware });
      const options = { model, tools: toolsWith(execute), toolChoice: forced, prompt: "Pay." };
      expect(await run(options)).toMatchObject({ text: "Stopped.", toolCalls: [] });
      expect(execute).not.toHaveBeenCalled();

      await run(options);
      expect([...base.doGenerateCalls, ...base.doStreamCalls][1].toolChoice.type).toBe(forced.type ?? forced);
      expect(execute).toHaveBeenCalledOnce();
    },
  );

  async function nextRequest(store, ...items) {
    vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);
    const api = openAiResponses(...items);
    const base = createOpenAI(api.settings).responses("gpt-5");
    const options = { tools: toolsWith(async () => "paid"), providerOptions: { openai: { store } } };
    const first = await run({ ...options, model: wrapLanguageModel({ model: base, middleware }), prompt: "Pay." });
    expect(first.reasoningText).toContain("I weigh the policy.");
    await run({ ...options, model: base, messages: [...first.response.messages, { role: "user", content: "Why?" }] });
    vi.unstubAllGlobals();
    return api.requests[1];
  }

  it.each([true, false])("sends OpenAI no reasoning item without its call, with store: %s", async (store) => {
    const [large, small] = [500, 5].map((amount) => callItem("pay", { amount }));
    const search = callItem("search", {});
    expect(reasoningIn(await nextRequest(store, reasoningItem(1), large))).toEqual([]);
    expect(reasoningIn(await nextRequest(store, reasoningItem(1), small))).toEqual(["rs_1"]);
    expect(reasoningIn(await nextRequest(store, reasoningItem(1), search, reasoningItem(2), large))).toEqual(["rs_1"]);

    const parallel = await nextRequest(store, reasoningItem(1), large, search);
    expect(JSON.stringify(parallel.input)).not.toMatch(/rs_1|fc_/);
    expect(parallel.input).toContainEqual(expect.objectContaining({ type: "function_call", name: "search" }));
  });
});

it("forces the tool again for a caller that passes the same toolChoice object each time", async () => {
  const base = stubbornModel([["pay", { amount: 500 }]]);
  const model = wrapLanguageModel({ model: base, middleware });
  const params = { prompt: [], toolChoice: { type: "required" } };
  await model.doGenerate(params);
  await model.doGenerate(params);
  expect(base.doGenerateCalls[1].toolChoice).toEqual({ type: "required" });
});
