import { createHash } from "node:crypto";
import { byPolicy } from "../agent/policy.ts";
import { CATEGORIES, COMPLAINTS, LIMIT, type Outcome, type RefundFacts, WINDOW_DAYS } from "../refund.ts";

/** From this day on, large refunds to loyal customers go to finance. */
export const POLICY_CHANGES_ON = 17;

const STAFF = [1, 2, 3].map((number) => ({ actor: `simulated-${number}`, actorName: `Simulated manager ${number}` }));

/** What staff really do, which nobody has told the agent. */
function practice(facts: RefundFacts, day: number): { decision: Outcome; reason?: string } {
  if (facts.refundsLast90Days >= 4) return { decision: "escalate", reason: "too many refunds in the last 90 days" };
  if (facts.amount > LIMIT && ["gold", "platinum"].includes(facts.customerTier) && facts.lateDeliveries >= 2) {
    return day < POLICY_CHANGES_ON
      ? { decision: "approve", reason: "loyal customer, repeated late deliveries" }
      : { decision: "escalate", reason: "loyal customer with late deliveries, but finance now signs off this amount" };
  }
  if (facts.complaint === "damaged" && facts.daysSinceDelivery > WINDOW_DAYS && facts.amount <= LIMIT)
    return { decision: "approve", reason: "damaged goods, so the return window does not apply" };
  return { decision: byPolicy(facts).decision };
}

/** A generated refund, and how a generated manager decides it. The same for the same seed, day and number. */
export function generateCase(seed: number, day: number, number: number) {
  const dice = [...createHash("sha512").update(`${seed} ${day} ${number}`).digest()];
  const pick = <Option>(options: readonly Option[]) => options[(dice.pop() ?? 0) % options.length] as Option;
  const between = (least: number, most: number) => least + Math.round(((dice.pop() ?? 0) / 255) * (most - least));
  const isLarge = between(0, 99) < 45;
  const facts: RefundFacts = {
    amount: isLarge ? between(2100, 7000) : between(40, 1950),
    customerTier: pick(["standard", "silver", "gold", "gold", "platinum"]),
    lateDeliveries: pick([0, 1, 2, 2, 3, 4]),
    refundsLast90Days: pick([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5]),
    daysSinceDelivery: between(1, 50),
    complaint: pick(COMPLAINTS),
    category: pick(CATEGORIES),
  };
  const usual = practice(facts, day);
  const isGoodwill = usual.decision === "deny" && between(0, 99) < 4;
  return {
    caseId: `SIMULATED-${day}-${number}`,
    facts,
    staff: pick(STAFF),
    verdict: isGoodwill ? { decision: "approve" as const, reason: "one-time goodwill" } : usual,
  };
}
