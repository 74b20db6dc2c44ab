import { createHmac } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { DAY_MS, OverruleError } from "@overrule/core";
import { receipts } from "@overrule/db";
import { and, eq, gt, inArray, lte, or, sql } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { pickKind } from "../kinds/kinds.ts";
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
  const given = input.receipts.map(({ call, result, tool = null, sameAs = call }) => ({
    call: hash(name, call),
    result: hash(name, call, result),
    tool,
    sameAs: hash(name, sameAs),
  }));
  return { thread, given };
}

export const receiptRoutes: Handlers<"receipts"> = {
  "POST /v1/receipts": async (context, input) => {
    const { db, tenant, now } = context;
    const { thread, given } = await keyed(context, input);
    const latest = new Map(given.map((receipt) => [receipt.call, receipt]));
    // Sorted, so that two requests cannot deadlock.
    const sorted = [...latest.values()].sort((a, b) => (a.call < b.call ? -1 : 1));
    const rows = sorted.map((receipt) => ({ ...receipt, tenant, thread, at: now }));
    if (rows.length > 0)
      await db
        .insert(receipts)
        .values(rows)
        .onConflictDoUpdate({
          target: [receipts.tenant, receipts.call],
          set: { result: sql`excluded.result`, at: now },
        });
    return {};
  },

  "POST /v1/receipts/verify": async (context, input) => {
    const { thread, given } = await keyed(context, input);
    const calls = new Set(given.map(({ call }) => call));
    const isAsked = or(inArray(receipts.call, [...calls]), thread === null ? undefined : eq(receipts.thread, thread));
    const rows = await context.db
      .select()
      .from(receipts)
      .where(and(eq(receipts.tenant, context.tenant), isAsked, gt(receipts.at, cutoff(context))));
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
