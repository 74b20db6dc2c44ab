import { History } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, getTableColumns, gt } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";

const KINDS_HELD = 32;
const PAGE = 5000;

const { otherIds, fromServer, holdout, rationale, receivedAt, basis, ...columns } = getTableColumns(traces);

export type Histories = ReturnType<typeof createHistories>;

/** What replay runs over. Each kind's decisions are read once, and after that only what has changed. */
export const createHistories = () => new LRUCache<string, { history: History; seq: number }>({ max: KINDS_HELD });

export async function historyOf({ db, tenant, histories }: Context, { spec, version }: StoredKind) {
  const key = JSON.stringify([tenant, spec.name, version]);
  const held = histories.get(key) ?? { history: new History(spec), seq: 0 };
  histories.set(key, held);

  for (;;) {
    const rows = await db
      .select(columns)
      .from(traces)
      .where(and(eq(traces.tenant, tenant), eq(traces.kind, spec.name), gt(traces.seq, held.seq)))
      .orderBy(traces.seq)
      .limit(PAGE);
    for (const row of rows) {
      // Another request may have caught up while this one waited.
      if (row.seq <= held.seq) continue;
      held.history.put({ ...row, decidedAt: row.decidedAt?.toISOString() });
      held.seq = row.seq;
    }
    if (rows.length < PAGE) return held.history;
  }
}
