import { createRequire } from "node:module";
import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { vi } from "vitest";

process.env.COPILOTKIT_TELEMETRY_DISABLED = "true";

/** CopilotKit is the demo's dependency, so it is found from there. */
export const copilotKit = () =>
  createRequire(new URL("../apps/demo-refunds/", import.meta.url))("@copilotkit/runtime/v2");

/** Vite names a missing optional peer after the package that imports it, so this is in the examples' own package. */
export const lendCopilotKit = () => vi.doMock("@copilotkit/runtime/v2", copilotKit);

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** A model that takes no notice of its prompt. Each step is a list of `[tool, arguments]`; after the last it says "Done". */
export function stubbornModel(...steps) {
  let count = 0;
  function next() {
    const calls = (steps.shift() ?? []).map(([toolName, args]) => ({
      type: "tool-call",
      toolCallId: `call-${++count}`,
      toolName,
      input: JSON.stringify(args),
    }));
    return { calls, finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop" } };
  }
  const streamed = (call) => [
    { type: "tool-input-start", id: call.toolCallId, toolName: call.toolName },
    ...call.input.match(/.{1,7}/g).map((delta) => ({ type: "tool-input-delta", id: call.toolCallId, delta })),
    { type: "tool-input-end", id: call.toolCallId },
    call,
  ];
  const done = ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "text", delta: "Done" }));
  return new MockLanguageModelV3({
    async doGenerate() {
      const { calls, finishReason } = next();
      return {
        content: calls.length > 0 ? calls : [{ type: "text", text: "Done" }],
        finishReason,
        usage,
        warnings: [],
      };
    },
    async doStream() {
      const { calls, finishReason } = next();
      const chunks = [...(calls.length > 0 ? calls.flatMap(streamed) : done), { type: "finish", finishReason, usage }];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
}
