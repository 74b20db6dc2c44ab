import { Agent, type ToolsInput } from "@mastra/core/agent";
import type { MastraModelConfig } from "@mastra/core/llm";

export function agentFor(request: Request, threadId: string, model: MastraModelConfig, tools: ToolsInput) {
  const about = { request, agent: support, threadId };
  return new Agent({
    id: "support",
    name: "Support",
    instructions: "You handle support tickets.",
    model,
    tools: overrule.wrapTools(tools, about),
    inputProcessors: [overrule.mastraProcessor(about)],
  });
}
