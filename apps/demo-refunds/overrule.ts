import { createOverrule } from "overrule/server";
import { judge } from "./agent/judge.ts";
import { staffOfRequest } from "./desk/session.ts";
import { refund } from "./refund.ts";

const distillerKey = process.env.DEMO_DISTILLER_KEY;

export const overrule = createOverrule({
  kinds: [refund],
  judge,
  identify(request) {
    const staff = staffOfRequest(request);
    return staff && { person: staff.id, name: staff.name, roles: [staff.job === "reviewer" ? "reviewer" : "capture"] };
  },
  keys: distillerKey ? [{ key: distillerKey, role: "distiller" }] : [],
});
