import type { PreflightWarning } from "@overrule/client";
import { DAY_MS } from "@overrule/core";
import { keys } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, between, eq, gt, isNull } from "drizzle-orm";
import type { Context } from "../context.ts";

/**
 * A key is reported from this long before it expires until this long after, unless it is revoked.
 */
const NOTICE_MS = 30 * DAY_MS;

export const isValidKey = (now: Date) => and(isNull(keys.revokedAt), gt(keys.expiresAt, now));

export async function expiringKeys({ db, tenant, now }: Context): Promise<(PreflightWarning & { key: string })[]> {
  const soon = between(keys.expiresAt, new Date(+now - NOTICE_MS), new Date(+now + NOTICE_MS));
  const expiring = await db
    .select()
    .from(keys)
    .where(and(eq(keys.tenant, tenant), isNull(keys.revokedAt), soon))
    .orderBy(keys.expiresAt, keys.id);
  return expiring.map(({ id, role, ending, expiresAt }) => {
    const day = expiresAt.toISOString().slice(0, 10);
    const expired = expiresAt <= now;
    const left = counted(Math.ceil((+expiresAt - +now) / DAY_MS), "day", "days");
    return {
      key: id,
      cause: expired ? "key_expired" : "key_expiring",
      label: `Key …${ending}`,
      observedAt: now.toISOString(),
      message: `The ${role} key that ends in ${ending} ${expired ? `expired on ${day}` : `expires on ${day}, in ${left}`}.`,
      remedy: `Make a new key with \`overrule keys create\`, put it in use, and then run \`overrule keys revoke ${id}\`.`,
    };
  });
}
