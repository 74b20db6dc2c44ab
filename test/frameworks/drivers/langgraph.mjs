import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { tool } from "langchain";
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

export async function converse(scene) {
  const tools = scene.tools.map(({ name, schema, run }) => tool(run, { name, description: name, schema }));
  const config = { configurable: { thread_id: scene.threadId } };
  const invoke = (input) => agentFor({}, standInModel(scene), tools).invoke(input, config);
  await invoke({ messages: [{ role: "user", content: scene.message }] });
  // The recipe always asks a person, and a gate holds even after their approval.
  const { approved, reason } = scene.answer ?? { approved: true };
  const decision = approved ? { type: "approve" } : { type: "reject", message: reason };
  await invoke(new Command({ resume: { decisions: [decision] } }));
}
