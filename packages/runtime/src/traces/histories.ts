import { catchUp, createHistoryCache } from "@overrule/core";
import { traces } from "@overrule/db";
import { getTableColumns } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";
import { changesAfter, PAGE } from "./changes.ts";

const { otherIds, fromServer, holdout, rationale, basis, ...columns } = getTableColumns(traces);

export const createHistories = createHistoryCache;
export type Histories = ReturnType<typeof createHistories>;

/** What replay runs over. Each kind's decisions are read once, and after that only what has changed. */
export function historyOf(context: Context, { spec, version }: StoredKind) {
  const { db, tenant, histories } = context;
  const now = context.now.getTime();
  return catchUp(histories.get(JSON.stringify([tenant, spec.name, version]), spec, now), now, async (cursor) => {
    const { rows, ...page } = await changesAfter(context, spec.name, cursor, PAGE, (where) =>
      db.select(columns).from(traces).where(where).orderBy(traces.seq).limit(PAGE),
    );
    return {
      ...page,
      traces: rows.map((row) =>
        Object.assign(row, { decidedAt: row.decidedAt?.toISOString(), receivedAt: row.receivedAt.toISOString() }),
      ),
    };
  });
}
