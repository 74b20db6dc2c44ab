import type { Decision } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Context } from "../context.ts";

/** What replay runs over: the kind's traces that a person decided, oldest first. */
export async function decisionsOf({ db, tenant }: Context, kind: string): Promise<Decision[]> {
  const { id, facts, proposed, decided, reason, oneOff, actor, teams } = traces;
  const rows = await db
    .select({ id, facts, proposed, decided, reason, oneOff, actor, teams })
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind), isNotNull(decided), isNotNull(facts)))
    .orderBy(traces.decidedAt, traces.seq);
  return rows as Decision[];
}
