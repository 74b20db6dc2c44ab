import { createOverrule } from "overrule/server";
import { judge } from "./agent/judge.ts";
import { mailbox } from "./desk/mailbox.ts";
import { staffOfRequest } from "./desk/session.ts";
import { rolesOf, STAFF } from "./desk/staff.ts";
import { refund } from "./refund.ts";
import { support } from "./support/agent.ts";

const distillerKey = process.env.DEMO_DISTILLER_KEY;
const origin = `http://127.0.0.1:${process.env.PORT || 3000}`;

export const overrule = createOverrule({
  agents: [support],
  kinds: [refund],
  judge,
  identify(request) {
    const staff = staffOfRequest(request);
    return staff && { person: staff.id, name: staff.name, roles: rolesOf(staff), staff: true };
  },
  nudges: {
    url: `${origin}/api/overrule`,
    consoleUrl: `${origin}/review`,
    channels: { mailbox },
    rolesOf: ({ person }) => STAFF.filter(({ id }) => id === person).flatMap(rolesOf),
  },
  keys: distillerKey ? [{ key: distillerKey, role: "distiller" }] : [],
});
