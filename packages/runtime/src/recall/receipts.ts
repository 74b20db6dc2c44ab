import { createHmac } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { DAY_MS, OverruleError } from "@overrule/core";
import { receipts } from "@overrule/db";
import { and, eq, gt, inArray, lte, sql } from "drizzle-orm";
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
  return input.receipts.map(({ call, result }) => ({ call: hash(name, call), result: hash(name, call, result) }));
}

export const receiptRoutes: Handlers<"receipts"> = {
  "POST /v1/receipts": async (context, input) => {
    const { db, tenant, now } = context;
    const latest = new Map((await keyed(context, input)).map(({ call, result }) => [call, result]));
    // In one order, so that two requests cannot deadlock.
    const rows = [...latest].sort().map(([call, result]) => ({ tenant, call, result, at: now }));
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
    const asked = await keyed(context, input);
    const calls = asked.map(({ call }) => call);
    const rows = await context.db
      .select({ result: receipts.result })
      .from(receipts)
      .where(and(eq(receipts.tenant, context.tenant), inArray(receipts.call, calls), gt(receipts.at, cutoff(context))));
    const stored = new Set(rows.map(({ result }) => result));
    return { seen: asked.map(({ result }) => stored.has(result)) };
  },
};

export const expireReceipts = (context: Context) =>
  context.db.delete(receipts).where(and(eq(receipts.tenant, context.tenant), lte(receipts.at, cutoff(context))));
