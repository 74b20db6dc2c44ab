import type { Trace } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, desc, eq, inArray } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import type { Context } from "../context.ts";
import { peopleById } from "../privacy/people.ts";

/** Reviewers see the host's ids and names for people. The distiller sees only random ids. */
export async function viewTraces(context: Context, rows: readonly (typeof traces.$inferSelect)[]): Promise<Trace[]> {
  const visible = hasRole(context.caller, ["reviewer"]) ? rows.flatMap((row) => [row.actor, row.subject]) : [];
  const people = await peopleById(context, visible);
  return rows.map(({ tenant, seq, otherIds, fromServer, correction, oneOffInReason, basis, ...trace }) => ({
    ...trace,
    subject: people.get(trace.subject)?.hostId ?? trace.subject,
    actor: people.get(trace.actor)?.hostId ?? trace.actor,
    actorName: people.get(trace.actor)?.name ?? null,
    decidedAt: trace.decidedAt?.toISOString() ?? null,
    receivedAt: trace.receivedAt.toISOString(),
  }));
}

/** Newest first. */
export async function viewTracesById(context: Context, kind: string, ids: string[]) {
  const rows = await context.db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, context.tenant), eq(traces.kind, kind), inArray(traces.id, ids)))
    .orderBy(desc(traces.decidedAt), desc(traces.seq));
  return viewTraces(context, rows);
}
