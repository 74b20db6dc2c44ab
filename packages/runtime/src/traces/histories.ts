import { History, isWorthCatchingUp } from "@overrule/core";
import { traces } from "@overrule/db";
import { getTableColumns } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";
import { changesAfter, PAGE } from "./changes.ts";

const KINDS_HELD = 32;

const { otherIds, fromServer, holdout, rationale, receivedAt, basis, ...columns } = getTableColumns(traces);

export type Histories = ReturnType<typeof createHistories>;

/** What replay runs over. Each kind's decisions are read once, and after that only what has changed. */
export const createHistories = () =>
  new LRUCache<string, { history: History; seq: number; readAt: number }>({ max: KINDS_HELD });

export async function historyOf(context: Context, { spec, version }: StoredKind) {
  const { db, tenant, histories } = context;
  const key = JSON.stringify([tenant, spec.name, version]);
  const [last, now] = [histories.get(key), context.now.getTime()];
  const held = last && isWorthCatchingUp(last, now) ? last : { history: new History(spec), seq: 0, readAt: now };
  histories.set(key, held);

  for (;;) {
    const from = held.seq;
    const page = await changesAfter(context, spec.name, from, PAGE, (where) =>
      db.select(columns).from(traces).where(where).orderBy(traces.seq).limit(PAGE),
    );
    // Another request has moved it while this one waited.
    if (held.seq !== from) continue;
    held.history.remove(page.removed);
    for (const row of page.rows) held.history.put(Object.assign(row, { decidedAt: row.decidedAt?.toISOString() }));
    Object.assign(held, { seq: page.cursor, readAt: now });
    if (!page.more) return held.history;
  }
}
