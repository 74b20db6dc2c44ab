import { createHmac } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { DAY_MS, OverruleError } from "@overrule/core";
import { receipts } from "@overrule/db";
import { and, eq, lte, or, sql } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { pickKind } from "../kinds/kinds.ts";
import { jsonPlaceholder, prepared } from "../store/prepared.ts";
import { recallDataOf } from "./cache.ts";

const KEPT_MS = 7 * DAY_MS;

const cutoff = ({ now }: Context) => new Date(+now - KEPT_MS);

/** With the tenant's key, so that a copy of the table cannot be searched for a guessed result. */
async function keyed(context: Context, input: ParsedInput<"POST /v1/receipts">) {
  if (!context.caller.server)
    throw new OverruleError(403, "not_a_server", "Only a server's key may vouch for a tool's result.");
  const { kinds, seed } = await recallDataOf(context);
  const { name } = pickKind(kinds, input.kind).spec;
  const hash = (...parts: string[]) => createHmac("sha256", seed).update(JSON.stringify(parts)).digest("base64url");
  const thread = input.thread === undefined ? null : hash(name, input.thread);
  const given = input.receipts.map(({ call, result, tool = null, sameAs = call }) => {
    const ofCall = hash(name, call);
    return {
      call: ofCall,
      result: hash(name, call, result),
      tool,
      sameAs: sameAs === call ? ofCall : hash(name, sameAs),
    };
  });
  return { thread, given };
}

const upsertReceipts = prepared((db) =>
  db
    .insert(receipts)
    .select(sql`select ${sql.placeholder("tenant")}, call, result, ${sql.placeholder("at")}::text::timestamptz,
        ${sql.placeholder("thread")}::text, tool, "sameAs"
      from json_to_recordset(${jsonPlaceholder("rows")}) as given (call text, result text, tool text, "sameAs" text)`)
    .onConflictDoUpdate({
      target: [receipts.tenant, receipts.call],
      set: { result: sql`excluded.result`, at: sql`excluded.at` },
    }),
);

/** The receipts of some calls, and all those of a thread. A null thread equals none. */
const selectReceipts = prepared((db) => {
  const { tenant, call, thread, at, result, tool, sameAs } = receipts;
  const isAsked = or(
    sql`${call} = any(array(select json_array_elements_text(${jsonPlaceholder("calls")})))`,
    eq(thread, sql.placeholder("thread")),
  );
  const isKept = sql`${at} > ${sql.placeholder("cutoff")}::text::timestamptz`;
  return db
    .select({ result, tool, sameAs })
    .from(receipts)
    .where(and(eq(tenant, sql.placeholder("tenant")), isAsked, isKept));
});

export const receiptRoutes: Handlers<"receipts"> = {
  "POST /v1/receipts": async (context, input) => {
    const { db, tenant, now } = context;
    const { thread, given } = await keyed(context, input);
    const latest = new Map(given.map((receipt) => [receipt.call, receipt]));
    // Sorted, so that two requests cannot deadlock.
    const sorted = [...latest.values()].sort((a, b) => (a.call < b.call ? -1 : 1));
    if (sorted.length > 0)
      await upsertReceipts(db, { tenant, thread, at: now.toISOString(), rows: JSON.stringify(sorted) });
    return {};
  },

  "POST /v1/receipts/verify": async (context, input) => {
    const { thread, given } = await keyed(context, input);
    const { db, tenant } = context;
    const calls = JSON.stringify(given.map(({ call }) => call));
    const rows = await selectReceipts(db, { tenant, thread, calls, cutoff: cutoff(context).toISOString() });
    const stored = new Set(rows.map(({ result }) => result));
    // A call whose result was changed counts as left out, or a browser could make a refund look as if it had failed.
    const results = new Set(given.map(({ result }) => result));
    const present = new Set(rows.flatMap(({ result, sameAs }) => (results.has(result) ? [sameAs] : [])));
    const omitted = rows.flatMap(({ tool, sameAs }) => (tool === null || present.has(sameAs) ? [] : tool));
    return { seen: given.map(({ result }) => stored.has(result)), omitted: [...new Set(omitted)] };
  },
};

export const expireReceipts = (context: Context) =>
  context.db.delete(receipts).where(and(eq(receipts.tenant, context.tenant), lte(receipts.at, cutoff(context))));
