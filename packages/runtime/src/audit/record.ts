import { audit } from "@overrule/db";
import type { Context } from "../context.ts";

/** `details` holds ids and codes only: the log cannot be erased. */
export async function record(
  { db, tenant, now, caller }: Context,
  event: string,
  details: Record<string, string | number | null>,
  person?: string | null,
) {
  await db.insert(audit).values({ tenant, at: now, event, person, key: caller.key, details });
}
