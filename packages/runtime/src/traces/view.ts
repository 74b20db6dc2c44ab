import type { Trace } from "@overrule/core";
import type { traces } from "@overrule/db";
import { hasRole } from "../access/authenticate.ts";
import type { Context } from "../context.ts";
import { peopleById } from "../privacy/people.ts";

/** Reviewers see the host's ids and names for people. The distiller sees only random ids. */
export async function viewTraces(context: Context, rows: readonly (typeof traces.$inferSelect)[]): Promise<Trace[]> {
  const visible = hasRole(context.caller, ["reviewer"]) ? rows.flatMap((row) => [row.actor, row.subject]) : [];
  const people = await peopleById(context, visible);
  return rows.map(({ tenant, seq, otherIds, fromServer, teams, correction, basis, ...trace }) => ({
    ...trace,
    subject: people.get(trace.subject)?.hostId ?? trace.subject,
    actor: people.get(trace.actor)?.hostId ?? trace.actor,
    actorName: people.get(trace.actor)?.name ?? null,
    decidedAt: trace.decidedAt?.toISOString() ?? null,
    receivedAt: trace.receivedAt.toISOString(),
  }));
}
