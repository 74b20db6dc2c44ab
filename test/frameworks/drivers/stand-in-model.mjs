const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/**
 * An AI SDK model that records its prompts, and takes no notice of them. It makes one of `calls` at each step, and
 * then says `text`.
 */
export function standInModel(specificationVersion, { calls, prompts, text = "Done" }) {
  function next({ prompt }) {
    prompts.push(JSON.stringify(prompt));
    const { id, name, args } = calls.shift() ?? {};
    const part = id
      ? { type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(args) }
      : { type: "text", text };
    return { part, finishReason: { unified: id ? "tool-calls" : "stop" } };
  }
  return {
    specificationVersion,
    provider: "stand-in",
    modelId: "stand-in",
    supportedUrls: {},
    async doGenerate(params) {
      const { part, finishReason } = next(params);
      return { content: [part], finishReason, usage, warnings: [] };
    },
    async doStream(params) {
      const { part, finishReason } = next(params);
      const said = ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "text", delta: text }));
      const parts = [...(part.type === "text" ? said : [part]), { type: "finish", finishReason, usage }];
      return { stream: ReadableStream.from(parts) };
    },
  };
}
