import { NextRequest } from "next/server";
import { createOverrule, toNextHandlers } from "overrule/server";
import { z } from "zod";
import { staffOfRequest } from "../../../../desk/session.ts";
import { refund } from "../../../../refund.ts";
import { MONTH_COOKIE, tenantOfMonth } from "../../../../simulation/tenant.ts";

const simulated = createOverrule({
  kinds: [refund],
  identify(request) {
    const staff = staffOfRequest(request);
    const { cookies } = new NextRequest(request.url, { headers: request.headers });
    const month = z.uuid().safeParse(cookies.get(MONTH_COOKIE)?.value).data;
    return staff && month
      ? { tenant: tenantOfMonth(month), person: staff.id, name: staff.name, roles: ["reviewer"] }
      : null;
  },
});

export const { GET, POST } = toNextHandlers(simulated);
