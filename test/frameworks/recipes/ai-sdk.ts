import { type ModelMessage, stepCountIs, streamText, type ToolSet, wrapLanguageModel } from "ai";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

export function reply(request: Request, threadId: string, messages: ModelMessage[], model: Model, tools: ToolSet) {
  const about = { request, agent: support, threadId };
  return streamText({
    model: wrapLanguageModel({ model, middleware: overrule.modelMiddleware(about) }),
    tools: overrule.wrapTools(tools, { ...about, messages }),
    messages,
    stopWhen: stepCountIs(8),
  });
}
