import { CopilotRuntime, createCopilotRuntimeHandler } from "@copilotkit/runtime/v2";
import { configuredModel, llmAgent } from "../../../../agent/llm.ts";
import { lookUpOrderFor } from "../../../../agent/look-up-order.ts";
import { ruleBasedAgent } from "../../../../agent/rule-based.ts";
import { findCase } from "../../../../desk/orders.ts";
import { staffOfRequest } from "../../../../desk/session.ts";
import { decides } from "../../../../desk/staff.ts";
import { overrule } from "../../../../overrule.ts";
import { refund } from "../../../../refund.ts";
import { supportAgent } from "../../../../support/mount.ts";

const runtime = new CopilotRuntime({
  agents: async ({ request }) => {
    const model = configuredModel();
    const lookUpOrder = lookUpOrderFor(request);
    const agent = model ? await llmAgent(model, lookUpOrder) : ruleBasedAgent(lookUpOrder);
    // The agent finds its order during the run, so the middleware only asks for the order that an answer is about.
    const refunds = overrule.attach(agent, {
      request,
      kind: refund,
      humanInTheLoop: true,
      case: (_, orderId) => findCase(orderId),
    });
    return { default: refunds, support: await supportAgent(request) };
  },
  identifyUser: (request) => {
    const staff = staffOfRequest(request);
    if (!staff) throw new Error("Nobody is signed in.");
    return { id: staff.id, name: staff.name };
  },
});

const copilotKit = createCopilotRuntimeHandler({ runtime, basePath: "/api/copilotkit" });

function handler(request: Request) {
  const staff = staffOfRequest(request);
  if (!staff) return new Response("Sign in first.", { status: 401 });
  // The support agent acts by itself, so only those who work the queue may run it.
  return decides(staff) ? copilotKit(request) : new Response("Switch person first.", { status: 403 });
}

export { handler as GET, handler as POST };
