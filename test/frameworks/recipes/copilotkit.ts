import type { AbstractAgent } from "@ag-ui/client";
import { CopilotRuntime, type ToolDefinition } from "@copilotkit/runtime/v2";

export function runtimeFor(agentWith: (tools: ToolDefinition[]) => AbstractAgent, tools: ToolDefinition[]) {
  return new CopilotRuntime({
    agents: ({ request }) => {
      const about = { request, agent: support };
      return { default: overrule.attach(agentWith(overrule.wrapTools(tools, about)), about) };
    },
  });
}
