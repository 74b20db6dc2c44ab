import { audit } from "@overrule/db";
import type { Context } from "../context.ts";

/** Ids, codes and counts only: the log cannot be erased. */
export type Details = typeof audit.$inferInsert.details;

export async function record(
  { db, tenant, now, caller, audited }: Context,
  event: string,
  details: Details,
  person?: string | null,
) {
  await db
    .insert(audit)
    .values({ tenant, at: now, event, person, key: caller.key, details: { ...details, ...audited } });
}
