import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { NextResponse } from "next/server";
import { staffOfRequest } from "../../../desk/session.ts";
import { simulateMonth } from "../../../simulation/month.ts";
import { MONTH_COOKIE, tenantOfMonth } from "../../../simulation/tenant.ts";

/** Simulates a month, and sends a byte for each day that is done. It goes on to the end if the page is left. */
export function POST(request: Request) {
  if (!staffOfRequest(request)) return new Response("Sign in first.", { status: 401 });
  const month = randomUUID();
  let isRead = true;
  const days = new ReadableStream({
    async start(stream) {
      for await (const { day } of simulateMonth({ tenant: tenantOfMonth(month) })) {
        if (isRead) stream.enqueue(Uint8Array.of(day));
        // The embedded database never waits, so other requests get their turn between days.
        await setImmediate();
      }
      if (isRead) stream.close();
    },
    cancel() {
      isRead = false;
    },
  });
  const response = new NextResponse(days, { headers: { "content-type": "application/octet-stream" } });
  response.cookies.set(MONTH_COOKIE, month, { httpOnly: true, sameSite: "lax" });
  return response;
}
