import { CopilotRuntime, createCopilotRuntimeHandler } from "@copilotkit/runtime/v2";
import { configuredModel, llmAgent } from "../../../../agent/llm.ts";
import { lookUpOrderFor } from "../../../../agent/look-up-order.ts";
import { ruleBasedAgent } from "../../../../agent/rule-based.ts";
import { findCase } from "../../../../desk/orders.ts";
import { staffOfRequest } from "../../../../desk/session.ts";
import { overrule } from "../../../../overrule.ts";
import { refund } from "../../../../refund.ts";

const runtime = new CopilotRuntime({
  agents: async ({ request }) => {
    const model = configuredModel();
    const lookUpOrder = lookUpOrderFor(request);
    const agent = model ? await llmAgent(model, lookUpOrder) : ruleBasedAgent(lookUpOrder);
    // The agent finds its order during the run, so the middleware only asks for the order that an answer is about.
    const middleware = overrule.middleware({
      request,
      kind: refund,
      humanInTheLoop: true,
      case: (_, orderId) => findCase(orderId),
    });
    return { default: agent.use(middleware) };
  },
  identifyUser: (request) => {
    const staff = staffOfRequest(request);
    if (!staff) throw new Error("Nobody is signed in.");
    return { id: staff.id, name: staff.name };
  },
});

const copilotKit = createCopilotRuntimeHandler({ runtime, basePath: "/api/copilotkit" });

const handler = (request: Request) =>
  staffOfRequest(request) ? copilotKit(request) : new Response("Sign in first.", { status: 401 });

export { handler as GET, handler as POST };
