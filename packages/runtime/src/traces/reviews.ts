import { OverruleError } from "@overrule/core";
import { storeReview } from "@overrule/events";
import type { Handlers } from "../context.ts";
import { currentKinds, pickKind } from "../kinds/kinds.ts";
import { findProposals } from "./find.ts";
import { traceRoutes } from "./routes.ts";

export const reviewRoutes: Handlers<"reviews"> = {
  "POST /v1/reviews": async (context, { agent, ...review }) => {
    const { spec } = pickKind(await currentKinds(context), agent, "agent");
    if (!spec.agent)
      throw new OverruleError(
        422,
        "invalid_input",
        `"${agent}" is a kind. Send its decisions to POST /v1/traces.`,
        "agent",
      );
    const { traceId, isWaiting } = await storeReview(agent, review, {
      at: +context.now,
      find: (query) => findProposals(context, query),
      write: async (trace) => traceRoutes["POST /v1/traces"](context, { traces: [trace] }),
    });
    return { traceId, ...(isWaiting && { waiting: true as const }) };
  },
};
