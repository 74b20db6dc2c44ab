const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/**
 * An AI SDK model that records its prompts, and takes no notice of them. It makes one of `calls` at each step, or
 * a list of them in parallel, and then says `text`.
 */
export function standInModel(specificationVersion, { calls, prompts, text = "Done" }) {
  function next({ prompt }) {
    prompts.push(JSON.stringify(prompt));
    const made = [calls.shift() ?? []].flat().map(({ id, name, args }) => ({
      type: "tool-call",
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    }));
    return { made, finishReason: { unified: made.length > 0 ? "tool-calls" : "stop" } };
  }
  return {
    specificationVersion,
    provider: "stand-in",
    modelId: "stand-in",
    supportedUrls: {},
    async doGenerate(params) {
      const { made, finishReason } = next(params);
      return { content: made.length > 0 ? made : [{ type: "text", text }], finishReason, usage, warnings: [] };
    },
    async doStream(params) {
      const { made, finishReason } = next(params);
      const said = ["text-start", "text-delta", "text-end"].map((type) => ({ type, id: "text", delta: text }));
      const parts = [...(made.length > 0 ? made : said), { type: "finish", finishReason, usage }];
      return { stream: ReadableStream.from(parts) };
    },
  };
}
