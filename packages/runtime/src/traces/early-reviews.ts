import { callOf, type Half, OverruleError } from "@overrule/core";
import { traces } from "@overrule/db";
import { PROPOSALS_CHANGED } from "@overrule/events";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Context } from "../context.ts";
import { ofCalls } from "./calls.ts";
import { MAX_FOUND } from "./find.ts";

/** A call's age is measured when its trace is sent, so this allows for the time in transit. */
const TRANSIT_MS = 2000;

interface Arrival {
  id: string;
  /** The id that it was sent with. */
  ownId?: string;
  half: Half;
  /** Its id is stored, but its fields have not been counted. */
  isNewCall?: boolean;
  /** A person has answered a call with its id, perhaps meaning this one. */
  followsAnswer?: boolean;
  callAgeMs?: number | null;
  proposalsSeen?: number | null;
}

/** A call that is stored between a review's lookup and its write would otherwise never be joined to it. */
export async function refuseStaleReviews({ db, tenant }: Context, agent: string, arrivals: readonly Arrival[]) {
  for (const { id, proposalsSeen } of arrivals) {
    if (proposalsSeen == null || proposalsSeen >= MAX_FOUND) continue;
    const ofCall = and(eq(traces.tenant, tenant), eq(traces.kind, agent), ofCalls([callOf(id)]));
    if ((await db.$count(traces, and(ofCall, isNotNull(traces.proposed)))) > proposalsSeen)
      throw new OverruleError(409, PROPOSALS_CHANGED, "Another call with this id was just stored. Review it again.");
  }
}

const earlierOf = ({ steps }: Pick<Half, "steps">) => steps.find(({ type }) => type === "proposal")?.earlier;

function mayBeSameCall(review: Pick<Half, "proposed" | "steps">, call: Half) {
  const [its, calls] = [earlierOf(review), earlierOf(call)];
  const isSameTool = !review.proposed || review.proposed.decision === call.proposed?.decision;
  return isSameTool && (its === undefined || calls === undefined || its === calls);
}

/**
 * A review that arrives before its call's trace is stored under an id of its own, `thread:call~@…`. This gives the
 * call's trace that id, so that the two are joined. Models reuse call ids, so a review is only joined to a call that
 * had been made when it arrived.
 */
export async function joinEarlyReviews(context: Context, agent: string, arrivals: Arrival[]) {
  const { db, tenant, now, caller } = context;
  const live = caller.server ? arrivals.filter(({ half, callAgeMs }) => half.proposed && callAgeMs != null) : [];
  if (live.length === 0) return;
  const ofAgent = and(eq(traces.tenant, tenant), eq(traces.kind, agent));
  const { id, otherIds, proposed, steps, receivedAt } = traces;
  const stored = await db
    .select({ id, otherIds, proposed, steps, receivedAt })
    .from(traces)
    .where(and(ofAgent, ofCalls(live.map((arrival) => callOf(arrival.id)))));
  const reviews = stored.filter((trace) => trace.id.includes("~@"));
  const answered = new Set(
    stored.flatMap(({ id, steps }) => (steps.some(({ by }) => by === "person") ? callOf(id) : [])),
  );

  // Newest first, since a review is of the newest call with its id.
  for (const arrival of live.toReversed()) {
    // The transaction may be tried again, with the arrivals as it left them.
    arrival.ownId ??= arrival.id;
    const { ownId } = arrival;
    if (stored.some((trace) => trace.id === ownId)) continue;
    arrival.followsAnswer = answered.has(callOf(ownId));
    const madeAt = +now - Number(arrival.callAgeMs) - TRANSIT_MS;
    const review =
      reviews.find((each) => each.otherIds.includes(ownId)) ??
      reviews.find(
        (each) =>
          each.otherIds.length === 0 &&
          callOf(each.id) === callOf(arrival.id) &&
          +each.receivedAt >= madeAt &&
          mayBeSameCall(each, arrival.half),
      );
    if (!review) continue;
    if (review.otherIds.length === 0) {
      review.otherIds = [ownId];
      await db
        .update(traces)
        .set({ otherIds: review.otherIds })
        .where(and(ofAgent, eq(traces.id, review.id)));
    }
    if (arrival.id === review.id) continue;
    arrival.id = review.id;
    arrival.isNewCall = !review.proposed;
    // With the person's step, the call's tool becomes known as an acting one.
    arrival.half.steps = [...arrival.half.steps, ...review.steps.filter(({ by }) => by === "person")];
  }
}
