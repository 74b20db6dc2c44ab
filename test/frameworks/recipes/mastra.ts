import { Agent, type ToolsInput } from "@mastra/core/agent";
import { wrapLanguageModel } from "ai";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

export function agentFor(request: Request, threadId: string, model: Model, tools: ToolsInput) {
  const about = { request, agent: support, threadId };
  return new Agent({
    id: "support",
    name: "Support",
    instructions: "You handle support tickets.",
    model: wrapLanguageModel({ model, middleware: overrule.modelMiddleware(about) }),
    tools: overrule.wrapTools(tools, about),
  });
}
