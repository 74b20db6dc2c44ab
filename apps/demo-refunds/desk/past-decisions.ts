import { createHash } from "node:crypto";
import type { TraceInput } from "overrule";
import { byPolicy } from "../agent/policy.ts";
import { CATEGORIES, COMPLAINTS, type RefundFacts } from "../refund.ts";
import { decides, STAFF } from "./staff.ts";

const COUNT = 48;
const DAY_MS = 86_400_000;

/** Fictional refunds on which staff accepted what the written policy said. The same on every start. */
export function pastDecisions(): TraceInput[] {
  return Array.from({ length: COUNT }, (_, index) => {
    const dice = [...createHash("sha256").update(`past ${index}`).digest()];
    const pick = <Option>(options: readonly Option[]) => options[(dice.pop() ?? 0) % options.length] as Option;
    const longStanding = index % 4 === 0;
    const facts: RefundFacts = {
      amount:
        pick(longStanding ? [140, 380, 720, 1450] : [60, 190, 420, 880, 1600, 2400, 3900, 6200]) + pick([0, 9, 25, 49]),
      customerTier: pick(longStanding ? ["gold", "platinum"] : ["standard", "standard", "silver", "gold"]),
      lateDeliveries: pick(longStanding ? [1, 3, 3, 4] : [0, 0, 1, 2]),
      refundsLast90Days: pick([0, 0, 0, 1, 2]),
      daysSinceDelivery: pick(longStanding ? [2, 5, 9, 16] : [1, 3, 6, 11, 19, 27, 41]),
      complaint: pick(COMPLAINTS),
      category: pick(CATEGORIES),
      threatensChargeback: false,
    };
    if (facts.complaint === "late") facts.lateDeliveries ||= 1;
    const { decision, explanation } = byPolicy(facts);
    const staff = pick(STAFF.filter(decides));
    return {
      id: `past-${index}`,
      kind: "refund",
      caseId: `A-${900 + index}`,
      facts,
      proposed: { decision },
      rationale: explanation,
      decided: { decision },
      actor: staff.id,
      actorName: staff.name,
      decidedAt: new Date(Date.now() - (COUNT - index) * DAY_MS).toISOString(),
    };
  });
}
