import type { ParsedInput } from "@overrule/client";
import { traces } from "@overrule/db";
import { and, count, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import type { Context } from "../context.ts";

const inSome = (condition: SQL) => sql<boolean>`coalesce(bool_or(${condition}), false)`;

/**
 * Summarizes a kind's decisions by the request that stored them, so that an import reads only the
 * batches that it may duplicate.
 */
export async function findBatches({ db, tenant }: Context, input: ParsedInput<"POST /v1/traces/batches">) {
  const ids = sql`(select jsonb_array_elements_text(${JSON.stringify(input.ids)}::text::jsonb))`;
  const matches = inSome(sql`${traces.id} in ${ids} or split_part(${traces.id}, '-', 1) in ${ids}`);
  const rows = await db
    .select({
      receivedAt: traces.receivedAt,
      matches,
      after: sql`min(${traces.seq}) - 1`.mapWith(Number),
      last: sql`max(${traces.seq})`.mapWith(Number),
      lowestId: sql<string>`min(${traces.id})`,
      has: {
        decidedAt: inSome(sql`${traces.decidedAt} <> ${traces.receivedAt}`),
        proposed: inSome(isNotNull(traces.proposed)),
        reason: inSome(isNotNull(traces.reason)),
        actor: inSome(isNotNull(traces.actor)),
        subject: inSome(isNotNull(traces.subject)),
      },
    })
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, input.kind), isNotNull(traces.decided)))
    .groupBy(traces.receivedAt)
    .having(or(matches, sql`${count()} >= ${input.fewest}`));
  return { batches: rows.map((row) => ({ ...row, receivedAt: row.receivedAt.toISOString() })) };
}
