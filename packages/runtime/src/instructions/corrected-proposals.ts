import type { Trace } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, isNotNull, ne, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { asJson } from "../traces/in-bulk.ts";

/**
 * Recomputes `correctedInChat` on the proposals that these traces are about. Call it under the kind's traces lock,
 * after instructions were stored, deleted or ruled not to be evidence.
 */
export async function markCorrectedProposals(
  { db, tenant }: Context,
  kind: string,
  changed: readonly Partial<Pick<Trace, "instruction">>[],
) {
  const ids = changed.flatMap(({ instruction }) => instruction?.about ?? []);
  if (ids.length === 0) return;
  const isCorrected = sql`exists (select from overrule.traces said
    where said.tenant = ${tenant} and said.kind = ${kind} and said.instruction is not null
      and said.instruction ->> 'about' = ${traces.id} and said.not_evidence is null)`;
  await db
    .update(traces)
    .set({ correctedInChat: isCorrected, seq: sql`default` })
    .where(
      and(
        eq(traces.tenant, tenant),
        eq(traces.kind, kind),
        sql`${traces.id} = any(array(select json_array_elements_text(${asJson(ids)})))`,
        isNotNull(traces.proposed),
        ne(traces.correctedInChat, isCorrected),
      ),
    );
}
