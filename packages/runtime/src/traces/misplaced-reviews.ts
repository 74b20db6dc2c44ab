// A review that gives only a call's id goes to the newest call stored under it. Models reuse ids, so if a newer call
// was still on its way, the review is on the wrong one until that call arrives.
import { callOf, type Half } from "@overrule/core";
import { traces } from "@overrule/db";
import { fingerprint } from "@overrule/language";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";

type Steps = Pick<Half, "steps">;

const proposalIn = ({ steps }: Steps) => steps.find(({ type }) => type === "proposal");
const answerIn = ({ steps }: Steps) => steps.findLast(({ by }) => by === "person");

/** Whether a stored call holds an undo or a rejection that was given after the newer `call` had been made. */
export function hasReviewOf(stored: Steps, call: Steps) {
  const [older, newer, answer] = [proposalIn(stored), proposalIn(call), answerIn(stored)];
  if (!older?.madeAt || !newer?.madeAt || !answer?.madeAt) return false;
  const fits = answer.name === (newer.status === "done" ? "undone" : "rejected");
  return fits && older.madeAt < newer.madeAt && newer.madeAt < answer.madeAt;
}

/** Takes the last review off a stored call, and stores it as one that waits for its call. Updates `holder` to match. */
export async function detachReview({ db, tenant, now }: Context, agent: string, holder: Steps & { id: string }) {
  const isHolder = and(eq(traces.tenant, tenant), eq(traces.kind, agent), eq(traces.id, holder.id));
  const [{ seq, ...row }] = (await db.select().from(traces).where(isHolder)) as [typeof traces.$inferSelect];
  const answer = answerIn(row);
  const review = {
    ...row,
    id: `${callOf(row.id)}~@${fingerprint(`${row.id} ${answer?.madeAt}`)}`,
    otherIds: [] as string[],
    ...{ caseId: null, facts: null, proposed: null, recalled: null, holdout: null, checked: null, fromServer: [] },
    steps: row.steps.filter((step) => step === answer),
    correction: false,
    receivedAt: now,
  };
  await db.insert(traces).values(review);

  // Of an answer that the review replaced, only an acceptance can be restored. Otherwise the call is undecided again.
  const rest = { steps: row.steps.filter((step) => step !== answer) };
  const wasAccepted = answerIn(rest)?.name === "accepted";
  holder.steps = wasAccepted ? rest.steps : rest.steps.filter(({ by }) => by !== "person");
  const decision = wasAccepted
    ? { decided: row.proposed, revision: 1 }
    : { decided: null, decidedAt: null, actor: null, teams: [], revision: 0 };
  const unmarked = { reason: null, oneOff: false, oneOffInReason: false, correction: false };
  await db
    .update(traces)
    .set({ ...decision, ...unmarked, steps: holder.steps, seq: sql`default` })
    .where(isHolder);
  return review;
}
