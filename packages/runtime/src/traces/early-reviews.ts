import { callOf, type Half } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { ofCalls } from "./calls.ts";

/** A call's age is measured when its trace is sent, so this allows for the time in transit. */
const TRANSIT_MS = 2000;

interface Arrival {
  id: string;
  /** The id that it was sent with. */
  ownId?: string;
  half: Half;
  /** Its id is stored, but its fields have not been counted. */
  isNewCall?: boolean;
  callAgeMs?: number | null;
}

/**
 * A review that arrives before its call's trace is stored under an id of its own, `thread:call~@…`. This gives the
 * call's trace that id, so that the two are joined. Models reuse call ids, so a review is only joined to a call that
 * had been made when it arrived.
 */
export async function joinEarlyReviews({ db, tenant, now, caller }: Context, agent: string, arrivals: Arrival[]) {
  const live = caller.server ? arrivals.filter(({ half, callAgeMs }) => half.proposed && callAgeMs != null) : [];
  if (live.length === 0) return;
  const ofAgent = and(eq(traces.tenant, tenant), eq(traces.kind, agent));
  const { id, otherIds, proposed, steps, receivedAt } = traces;
  const stored = await db
    .select({ id, otherIds, proposed, steps, receivedAt })
    .from(traces)
    .where(and(ofAgent, ofCalls(live.map((arrival) => callOf(arrival.id)))));
  const reviews = stored.filter((trace) => trace.id.includes("~@"));

  // Newest first, since a review is of the newest call with its id.
  for (const arrival of live.toReversed()) {
    // The transaction may be tried again, with the arrivals as it left them.
    arrival.ownId ??= arrival.id;
    const { ownId } = arrival;
    if (stored.some((trace) => trace.id === ownId)) continue;
    const madeAt = +now - Number(arrival.callAgeMs) - TRANSIT_MS;
    const review =
      reviews.find((each) => each.otherIds.includes(ownId)) ??
      reviews.find(
        (each) =>
          each.otherIds.length === 0 &&
          callOf(each.id) === callOf(arrival.id) &&
          +each.receivedAt >= madeAt &&
          (!each.proposed || each.proposed.decision === arrival.half.proposed?.decision),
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
