import { OverruleError } from "@overrule/core";
import { idsReviewed, traceOfReview, untilUpToDate } from "@overrule/events";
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
    return untilUpToDate(async () => {
      const { proposals } = await findProposals(context, { kind: agent, ids: idsReviewed(review) });
      const trace = {
        ...traceOfReview(agent, review, proposals, +context.now),
        proposalsSeen: review.callId ? proposals.length : null,
      };
      await traceRoutes["POST /v1/traces"](context, { traces: [trace] });
      return { traceId: trace.id };
    });
  },
};
