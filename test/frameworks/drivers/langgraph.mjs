import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent, createMiddleware, tool } from "langchain";
import { agentFor } from "../recipes/langgraph.ts";

function standInModel({ calls, prompts }) {
  class StandIn extends BaseChatModel {
    _llmType() {
      return "stand-in";
    }
    bindTools = () => this;
    async _generate(messages) {
      prompts.push(JSON.stringify(messages.map(({ content }) => content)));
      const message = new AIMessage({ content: "", tool_calls: calls.splice(0, 1) });
      return { generations: [{ text: "", message }] };
    }
  }
  return new StandIn({});
}

/** The recipe without `humanInTheLoopMiddleware`. */
async function converseUnasked({ variant, threadId, ...scene }) {
  const [lookUp, refund] = scene.tools.map(({ name, schema, run, asks }) => {
    const askFirst = (args) => (interrupt("May I?").approved ? run(args) : "Not paid");
    return tool(asks ? askFirst : run, { name, description: name, schema });
  });
  const checkpointer = new MemorySaver();
  function newAgent() {
    const about = { request: {}, agent: support };
    const withTool = variant.ofMiddleware ? [createMiddleware({ name: "Refunds", tools: [refund] })] : [];
    const tools = overrule.wrapTools(variant.ofMiddleware ? [lookUp] : [lookUp, refund], about);
    const middleware = [...withTool, overrule.langChainMiddleware(about)];
    return createAgent({ model: standInModel(scene), tools, middleware, checkpointer });
  }
  const [agent, input, calls] = [
    newAgent(),
    { messages: [{ role: "user", content: scene.message }] },
    [...scene.calls],
  ];
  const config = { configurable: { thread_id: threadId } };
  if (variant.afterAnotherThread) {
    await agent.invoke(input, { configurable: { thread_id: "another" } });
    scene.calls.push(...calls);
  }
  await agent.invoke(input, config);
  if (!scene.answer) return;
  await scene.settled();
  await newAgent().invoke(new Command({ resume: scene.answer }), config);
}

export async function converse(scene) {
  if (scene.variant) return converseUnasked(scene);
  const tools = scene.tools.map(({ name, schema, run }) => tool(run, { name, description: name, schema }));
  const config = { configurable: { thread_id: scene.threadId } };
  const invoke = (input) => agentFor({}, standInModel(scene), tools).invoke(input, config);
  await invoke({ messages: [{ role: "user", content: scene.message }] });
  await scene.settled();
  // The recipe always asks a person, and a gate holds even after their approval.
  const { approved, reason } = scene.answer ?? { approved: true };
  const decision = approved ? { type: "approve" } : { type: "reject", message: reason };
  await invoke(new Command({ resume: { decisions: [decision] } }));
}
