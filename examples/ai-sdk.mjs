import { stepCountIs, tool, wrapLanguageModel } from "ai";
import { action, carryOut, order, overrule, refund } from "./refund.mjs";

/** The settings for `generateText` or `streamText`. */
export const review = (model) => ({
  model: wrapLanguageModel({ model, middleware: overrule.modelMiddleware({ kind: refund, case: () => order }) }),
  system: "You review refunds. The limit is $2,000.",
  prompt: `Decide the refund for ${order.id}.`,
  tools: { decide_refund: tool({ inputSchema: action, execute: carryOut }) },
  stopWhen: stepCountIs(3),
});
