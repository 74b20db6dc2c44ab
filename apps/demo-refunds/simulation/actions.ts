"use server";

import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { cookies } from "next/headers";
import { signedIn } from "../desk/signed-in.ts";
import { simulateMonth } from "./month.ts";
import { MONTH_COOKIE, tenantOfMonth } from "./tenant.ts";

export async function simulate() {
  await signedIn();
  const month = randomUUID();
  // The embedded database never waits, so other requests get their turn between days.
  for await (const _day of simulateMonth({ tenant: tenantOfMonth(month) })) await setImmediate();
  (await cookies()).set(MONTH_COOKIE, month, { httpOnly: true, sameSite: "lax" });
}
