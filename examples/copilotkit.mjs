import { BuiltInAgent, defineTool } from "@copilotkit/runtime/v2";
import { action, carryOut, order, overrule, refund } from "./refund.mjs";

/** For `new CopilotRuntime({ agents: ({ request }) => ({ default: agentFor(request, model) }) })`. */
export function agentFor(request, model) {
  const about = { request, kind: refund, case: () => order };
  // The agent runs this tool itself, so only the wrapper can stop it.
  const execute = overrule.withCheck(carryOut, about);
  const decide = defineTool({ name: "decide_refund", description: "Decides the refund", parameters: action, execute });
  return overrule.attach(new BuiltInAgent({ model, tools: [decide], maxSteps: 3 }), about);
}
