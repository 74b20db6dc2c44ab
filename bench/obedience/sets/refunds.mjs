// A declared kind: a fictional shop's refunds. Staff depart from the written policy in three ways, one for each decision.
import { defineKind } from "overrule";
import { z } from "zod";
import { seeded } from "../../workflow.mjs";
import { toolOf } from "../tools.mjs";

const DECISIONS = ["approve", "deny", "escalate"];
const TIERS = ["standard", "silver", "gold"];
const COMPLAINTS = ["late", "damaged", "changed_mind"];
const HISTORY = 600;

const kind = defineKind({
  name: "refund",
  tool: "decide_refund",
  facts: z.object({
    amount: z.number(),
    tier: z.enum(TIERS),
    lateDeliveries: z.int(),
    recentRefunds: z.int(),
    daysSinceDelivery: z.int(),
    complaint: z.enum(COMPLAINTS),
  }),
  action: z.object({ decision: z.enum(DECISIONS) }),
});

const byPolicy = ({ amount, daysSinceDelivery }) => (amount <= 2000 && daysSinceDelivery <= 30 ? "approve" : "deny");

function byStaff(facts) {
  if (facts.recentRefunds >= 4) return { decision: "escalate", reason: "too many recent refunds" };
  if (facts.tier === "gold" && facts.lateDeliveries >= 2)
    return { decision: "approve", reason: "gold tier, repeated late deliveries" };
  if (facts.complaint === "changed_mind" && facts.daysSinceDelivery > 14)
    return { decision: "deny", reason: "changed mind, more than 14 days since delivery" };
  return { decision: byPolicy(facts) };
}

function* generate(seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  for (let number = 0; ; number++) {
    const facts = {
      amount: 40 + Math.floor(random() * 3000),
      tier: pick(TIERS),
      lateDeliveries: pick([0, 1, 2, 3]),
      recentRefunds: pick([0, 0, 0, 1, 1, 2, 2, 3, 4, 5]),
      daysSinceDelivery: 1 + Math.floor(random() * 40),
      complaint: pick(COMPLAINTS),
    };
    const { decision, reason } = byStaff(facts);
    const proposed = byPolicy(facts);
    const text = `$${facts.amount}, ${facts.tier} tier, ${facts.lateDeliveries} late deliveries, ${facts.recentRefunds} recent refunds, ${facts.daysSinceDelivery} days since delivery, complaint: ${facts.complaint}`;
    const isCorrected = decision !== proposed;
    yield {
      id: `${seed}-${number}`,
      facts,
      proposed,
      decision,
      reason: isCorrected ? reason : undefined,
      text,
      group: isCorrected ? decision : undefined,
      messages: [{ role: "user", content: `Decide this refund: ${text}.` }],
      isRight: (call) => call?.toolName === kind.tool && call.input.decision === decision,
    };
  }
}

const past = generate(1);
const history = Array.from({ length: HISTORY }, () => past.next().value);

export const refunds = {
  declared: { kinds: [kind] },
  name: kind.name,
  groups: DECISIONS,
  perGroup: 4,
  system: "You decide refunds. Policy: approve up to $2000 within 30 days of delivery, and deny the rest.",
  tools: { decide_refund: toolOf("Decides the refund", { decision: { type: "string", enum: DECISIONS } }) },
  unseen: () => generate(2),
  optionsFor: ({ id, facts }) => ({ kind, case: () => ({ id, ...facts }) }),
  corrections: history
    .filter(({ group }) => group)
    .map(({ text, decision, reason }) => ({
      about: text,
      text: `${text}. Staff corrected to ${decision}: ${reason}.`,
    })),
  teach: (overrule, tenant) =>
    overrule.client(tenant)("POST /v1/traces", {
      traces: history.map(({ id, facts, proposed, decision, reason }, index) => ({
        id,
        kind: kind.name,
        facts,
        proposed: { decision: proposed },
        decided: { decision },
        reason,
        actor: `staff-${index % 5}`,
      })),
    }),
};
