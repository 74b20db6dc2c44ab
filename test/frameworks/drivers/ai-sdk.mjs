import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { defineKind, judged } from "overrule";
import { connectOverrule } from "overrule/agent";
import { z } from "zod";
import { callItem, openAiResponses, reasoningIn, reasoningItem } from "../../openai-responses.mjs";
import { reply } from "../recipes/ai-sdk.ts";
import { standInModel } from "./stand-in-model.mjs";

const { specificationVersion } = createOpenAI({ apiKey: "unused" })("gpt-5");

/** The recipe, with AI SDK 7's `toolApproval` in place of `needsApproval`, or with no `messages` for `wrapTools`. */
function replyWithApproval({ toolApproval: status, steps = 8, noMessages }, request, threadId, messages, model, tools) {
  const about = { request, agent: support, threadId };
  return streamText({
    model: wrapLanguageModel({ model, middleware: overrule.modelMiddleware(about) }),
    tools: overrule.wrapTools(tools, noMessages ? about : { ...about, messages }),
    toolApproval: status && { refund_deposit: status },
    messages,
    stopWhen: stepCountIs(steps),
  });
}

export async function converse(scene) {
  const { toolApproval, inPage, throws, noMessages } = scene.variant ?? {};
  const fail = () => Promise.reject(new Error("The bank is closed."));
  const tools = Object.fromEntries(
    scene.tools.map(({ name, schema: inputSchema, run, asks }) => {
      const execute = throws && name === "refund_deposit" ? fail : run;
      return [
        name,
        tool(asks && inPage ? { inputSchema } : { inputSchema, execute, needsApproval: asks && !toolApproval }),
      ];
    }),
  );
  const messages = [{ role: "user", content: scene.message }];
  async function turn() {
    const given = [{}, scene.threadId, messages, standInModel(specificationVersion, scene), tools];
    const result = toolApproval || noMessages ? replyWithApproval(scene.variant, ...given) : reply(...given);
    messages.push(...(await (result.responseMessages ?? result.response.then((response) => response.messages))));
    await scene.settled();
  }
  await turn();
  const { approvalId, toolCallId, toolName } = messages.at(-1).content.at(-1);
  const answer = inPage
    ? { type: "tool-result", toolCallId, toolName, output: { type: "json", value: scene.answer } }
    : { type: "tool-approval-response", approvalId, ...scene.answer };
  messages.push(scene.answer ? { role: "tool", content: [answer] } : { role: "user", content: "Thanks." });
  await turn();
}

/** What only the AI SDK has: its models as judges, a forced tool, and OpenAI's reasoning items. */
export async function more() {
  const asked = [];
  const facts = z.object({ isAngry: judged("Is the customer angry?", z.boolean()) });
  const kind = defineKind({
    name: "refund",
    tool: "pay",
    facts,
    action: z.object({ decision: z.enum(["pay", "deny"]) }),
  });
  const judge = { model: standInModel(specificationVersion, { calls: [], prompts: [], text: '{"isAngry":true}' }) };
  // Overrule is down, so every call is stopped.
  const fetch = (_, { body }) => Promise.reject(new Error(`down ${body && asked.push(JSON.parse(body))}`));
  const down = connectOverrule({ url: "http://host.test", key: "unused", fetch, judge, onError() {} });
  await down.recall(kind, { case: { id: "1", facts: {}, text: "This is outrageous." } });

  globalThis.AI_SDK_LOG_WARNINGS = false;
  const forced = [];
  for (const run of [generateText, streamText]) {
    const api = openAiResponses(reasoningItem(1), callItem("pay", { decision: "pay" }));
    const base = createOpenAI(api.settings).responses("gpt-5");
    const seen = { ran: 0, errors: 0 };
    const result = await run({
      model: wrapLanguageModel({ model: base, middleware: down.modelMiddleware({ kind }) }),
      tools: { pay: tool({ inputSchema: z.object({ decision: z.string() }), execute: () => seen.ran++ }) },
      toolChoice: { type: "tool", toolName: "pay" },
      prompt: "Pay.",
      onError: () => seen.errors++,
    });
    const [{ text, toolCalls, response }] = await result.steps;
    await generateText({ model: base, messages: [...response.messages, { role: "user", content: "Why?" }] });
    forced.push({ ...seen, text, toolCalls, reasoningSent: reasoningIn(api.requests[1]) });
  }
  return { specificationVersion, judgedFacts: asked[0].facts, forced };
}
