import { BuiltInAgent } from "@copilotkit/runtime/v2";
import { configuredModel } from "../agent/llm.ts";
import { overrule } from "../overrule.ts";
import { support } from "./agent.ts";
import { ownTools } from "./own-tools.ts";
import { POLICY } from "./policy.ts";
import { ruleBasedSupport } from "./rule-based.ts";

const PROMPT = `You handle support tickets for the staff of a furniture shop.
When asked to handle a ticket, call get_customer and get_order. Then call at most one tool that changes something.
The written policy: ${POLICY}
Follow approved lessons and notes over the policy, and name the one that you follow.
A person answers refund_order and exchange_item, and the desk carries their answer out, so do not call a tool again.
When asked to draft a reply, look up the same, change nothing, and write three sentences to the customer. We usually promise to settle it by Friday.
Otherwise, end with one short sentence on what was done.`;

/** The support agent for one request. Overrule's part is the two calls of `wrapTools` and `attach`. */
export async function supportAgent(request: Request) {
  const about = { request, agent: support };
  const tools = overrule.wrapTools(ownTools, about);
  const model = await configuredModel()?.load();
  const agent = model
    ? new BuiltInAgent({ model, prompt: PROMPT, tools, maxSteps: 6 })
    : ruleBasedSupport(tools, request);
  return overrule.attach(agent, { ...about, staffChat: true });
}
