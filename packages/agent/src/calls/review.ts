import { type Agent, type CallReview, callReviewSchema, describeIssues, OverruleError } from "@overrule/core";
import { idsReviewed, traceOfReview } from "@overrule/events";
import type { Link } from "../link.ts";

/** Stores what a person did with a call. The messages are read here, so only the trace leaves the host. */
export async function review(link: Link, agent: Agent, given: CallReview): Promise<{ traceId?: string }> {
  const { data, error } = callReviewSchema.safeParse(given);
  if (!data) throw new Error(`The review is not valid. ${describeIssues(error)}`);
  const client = await link.client();
  if (!client || link.isReplay) return {};
  const { proposals } = await client("POST /v1/traces/find", { kind: agent.name, ids: idsReviewed(data) });
  try {
    const trace = { ...traceOfReview(agent.name, data, proposals), actor: link.audience?.person };
    await client("POST /v1/traces", { traces: [trace] });
    return { traceId: trace.id };
  } catch (error) {
    const code = OverruleError.is(error) && error.code;
    if (code === "no_consent" || (code === "wrong_role" && !link.hasCaptureKey)) return {};
    // A call is not stored where its run had no consent, and that must not break the host's undo button.
    if (code !== "not_found") throw error;
    link.onFailure("A review was not stored", error);
    return {};
  }
}
