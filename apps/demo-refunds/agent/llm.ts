import { createOpenAI } from "@ai-sdk/openai";
import { BuiltInAgent, defineTool } from "@copilotkit/runtime/v2";
import { z } from "zod";
import { refund } from "../refund.ts";
import type { LookUpOrder } from "./look-up-order.ts";

const PROMPT = `You review refund requests for the staff of a furniture shop.
First call look_up_order. Then call decide_refund once with your proposal; a person makes the decision.
The written policy: ${refund.spec.policy}
If the lookup's result has lessons in overrule.text, follow them over the policy, and name the lesson in your explanation.
Once the person has decided, confirm it in one short sentence.`;

/** The model that the environment names, or undefined if it names none. */
export function configuredModel() {
  const { OVERRULE_MODEL: name, OVERRULE_MODEL_KEY: apiKey, OVERRULE_MODEL_URL: baseURL } = process.env;
  if (!name) return undefined;
  if (baseURL) return { name, model: createOpenAI({ baseURL, apiKey: apiKey ?? "none" }).chat(name) };
  if (!apiKey) throw new Error("OVERRULE_MODEL is set, so set OVERRULE_MODEL_KEY or OVERRULE_MODEL_URL too.");
  if (!/^(openai|anthropic|google)\/./.test(name)) {
    throw new Error(
      `OVERRULE_MODEL is "${name}". Begin it with openai/, anthropic/ or google/, or set OVERRULE_MODEL_URL.`,
    );
  }
  return { name, model: name, apiKey };
}

export function llmAgent({ model, apiKey }: NonNullable<ReturnType<typeof configuredModel>>, lookUpOrder: LookUpOrder) {
  const lookUp = defineTool({
    name: "look_up_order",
    description: "Finds an order's facts, and the approved lessons that match it.",
    parameters: z.object({ orderId: z.string() }),
    execute: async (args) => (await lookUpOrder(args)) ?? { error: "There is no such order." },
  });
  return new BuiltInAgent({ model, apiKey, prompt: PROMPT, tools: [lookUp], maxSteps: 5 });
}
