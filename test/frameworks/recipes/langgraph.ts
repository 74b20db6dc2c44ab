import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { StructuredTool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware } from "langchain";

const checkpointer = new MemorySaver();

export function agentFor(request: Request, model: BaseChatModel, tools: StructuredTool[]) {
  const about = { request, agent: support };
  return createAgent({
    model,
    tools: overrule.wrapTools(tools, about),
    middleware: [
      humanInTheLoopMiddleware({ interruptOn: { refund_deposit: true } }),
      overrule.langChainMiddleware(about),
    ],
    checkpointer,
  });
}
