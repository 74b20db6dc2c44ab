import { BuiltInAgent, defineTool } from "@copilotkit/runtime/v2";
import { modelFromEnv } from "overrule/server";
import { z } from "zod";
import { refund } from "../refund.ts";
import type { LookUpOrder } from "./look-up-order.ts";

const PROMPT = `You review refund requests for the staff of a furniture shop.
First call look_up_order. Then call decide_refund once with your proposal; a person makes the decision.
Propose only when asked to review a refund, and never for an order whose outcome is approve or deny.
The written policy: ${refund.spec.policy}
If the lookup's result has lessons in overrule.text, follow them over the policy, and name the lesson in your explanation.
An answer with the status cancelled is no decision: do what its request says, or else say only that the proposal is set aside.
Once the person has decided, confirm it in one short sentence.`;

/** The model that the environment names, or undefined if it names none. The distiller reads the same settings. */
export const configuredModel = () => modelFromEnv();

export async function llmAgent({ load }: NonNullable<ReturnType<typeof configuredModel>>, lookUpOrder: LookUpOrder) {
  const lookUp = defineTool({
    name: "look_up_order",
    description: "Finds an order's facts, and the approved lessons that match it.",
    parameters: z.object({ orderId: z.string() }),
    execute: async (args) => (await lookUpOrder(args)) ?? { error: "There is no such order." },
  });
  return new BuiltInAgent({ model: await load(), prompt: PROMPT, tools: [lookUp], maxSteps: 5 });
}
