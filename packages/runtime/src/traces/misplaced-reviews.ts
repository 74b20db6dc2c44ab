// A review that gives only a call's id goes to the newest call stored under it. Models reuse ids, so if a newer call
// was still on its way, the review is on the wrong one until that call arrives. Each such review, and the answer that
// it replaced, is therefore kept for as long as a call can be late.
import { isDeepStrictEqual } from "node:util";
import { callOf, type Half, type KindSpec } from "@overrule/core";
import { recentAnswers, traces } from "@overrule/db";
import { and, eq, inArray, isNotNull, lt, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { ofCalls } from "./calls.ts";
import { derivedColumns } from "./derived-columns.ts";

/** A server retries a write for two minutes. */
const KEPT_MS = 10 * 60_000;

type Row = typeof recentAnswers.$inferSelect;
export type RecentAnswer = Omit<Row, "tenant" | "kind" | "at">;
type Answered = Pick<Half, "actor" | "teams" | "decided" | "reason" | "oneOff" | "steps" | "revision">;

/** The person's side of a trace, if it has one. */
export function answerIn(traceId: string, half: Answered, byCallId = false): RecentAnswer[] {
  const { actor: person, teams, reason, oneOff, revision } = half;
  const steps = half.steps.filter(({ by }) => by === "person");
  const last = steps.at(-1);
  const decided = last?.name === "accepted" ? null : half.decided;
  const answer = { decided, reason, oneOff, teams, steps, revision };
  return last ? [{ traceId, madeAt: last.madeAt ?? 0, byCallId, person, answer }] : [];
}

export const expireRecentAnswers = ({ db, tenant, now }: Context) =>
  db.delete(recentAnswers).where(and(eq(recentAnswers.tenant, tenant), lt(recentAnswers.at, new Date(+now - KEPT_MS))));

export async function keepAnswers(context: Context, kind: string, answers: readonly RecentAnswer[]) {
  const { db, tenant, now: at } = context;
  if (answers.length > 0) await expireRecentAnswers(context);
  const target = [recentAnswers.tenant, recentAnswers.kind, recentAnswers.traceId, recentAnswers.madeAt];
  for (const answer of answers)
    await db
      .insert(recentAnswers)
      .values({ ...answer, tenant, kind, at })
      .onConflictDoUpdate({ target, set: { at } });
}

/** A later answer replaces an earlier one, unless it only repeats it. */
const standing = (answers: readonly RecentAnswer[]) =>
  answers
    .toSorted((a, b) => a.madeAt - b.madeAt)
    .map(({ person, answer }) => ({ ...answer, actor: person }))
    .filter(({ decided, reason, oneOff }, index, all) => {
      return reason || oneOff || !isDeepStrictEqual(decided, all[index - 1]?.decided);
    })
    .at(-1);

const UNDECIDED = { decided: null, reason: null, oneOff: false, teams: [], steps: [], revision: 0, actor: null };

/**
 * Gives each review by id to the newest call that had been made by then, and gives the call that loses it its own answer
 * back. `arrived` are the ids of the calls that were just stored. Returns whether a trace changed.
 */
export async function moveMisplacedReviews(context: Context, agent: KindSpec, arrived: readonly string[]) {
  const { db, tenant, now } = context;
  if (arrived.length === 0) return false;
  const ofAgent = and(eq(traces.tenant, tenant), eq(traces.kind, agent.name));
  const underIds = and(ofAgent, ofCalls(arrived.map(callOf)));
  const ofTraces = and(
    eq(recentAnswers.tenant, tenant),
    eq(recentAnswers.kind, agent.name),
    inArray(recentAnswers.traceId, db.select({ id: traces.id }).from(traces).where(underIds)),
  );
  const kept = await db.select().from(recentAnswers).where(ofTraces);
  if (kept.length === 0) return false;
  const madeAt = ({ steps }: Pick<Half, "steps">) => steps.find(({ type }) => type === "proposal")?.madeAt ?? Infinity;
  const stored = await db
    .select()
    .from(traces)
    .where(and(underIds, isNotNull(traces.proposed)));
  const calls = stored.sort((a, b) => madeAt(a) - madeAt(b));

  // An acceptance that came before its call has no decision yet.
  const changed = new Set(calls.flatMap(({ id, decided, revision }) => (!decided && revision > 0 ? id : [])));
  const isKept = (one: RecentAnswer) => kept.some((row) => row.traceId === one.traceId && row.madeAt === one.madeAt);
  const others = calls.flatMap((call) => answerIn(call.id, call)).filter((answer) => !isKept(answer));
  for (const row of kept.filter(({ byCallId }) => byCallId)) {
    const owner = calls.findLast((call) => callOf(call.id) === callOf(row.traceId) && madeAt(call) < row.madeAt);
    if (!owner || owner.id === row.traceId) continue;
    changed.add(owner.id).add(row.traceId);
    const itself = and(eq(recentAnswers.traceId, row.traceId), eq(recentAnswers.madeAt, row.madeAt));
    await db.delete(recentAnswers).where(and(ofTraces, itself));
    row.traceId = owner.id;
    await db.insert(recentAnswers).values(row).onConflictDoNothing();
  }

  for (const call of calls.filter(({ id }) => changed.has(id))) {
    const answer = standing([...kept, ...others].filter(({ traceId }) => traceId === call.id));
    const decided = answer ? (answer.decided ?? call.proposed) : null;
    const { steps, ...decision } = { ...(answer ?? UNDECIDED), decided };
    await db
      .update(traces)
      .set({
        ...decision,
        steps: [...call.steps.filter(({ by }) => by !== "person"), ...steps],
        decidedAt: decided && (call.decidedAt ?? now),
        ...derivedColumns(agent, { ...call, ...decision }),
        seq: sql`default`,
      })
      .where(and(ofAgent, eq(traces.id, call.id)));
  }
  return changed.size > 0;
}
