import { defineKind } from "overrule";
import { z } from "zod";

export const refund = defineKind({
  name: "refund",
  tool: "decide_refund",
  facts: z.object({
    amount: z.number().meta({ currency: "USD" }),
    customerTier: z.enum(["standard", "silver", "gold", "platinum"]),
    lateDeliveries: z.int(),
    opened: z.boolean(),
    orderedOn: z.iso.date(),
  }),
  action: z.object({
    decision: z.enum(["approve", "deny", "escalate"]),
    credit: z.number().meta({ currency: "USD" }).optional(),
  }),
  steps: { carrier: "open the carrier's record", photos: "look at the photos" },
  policy: "Approve refunds of up to $2,000. Deny the rest.",
  limits: [{ never: "approve", when: [{ fact: "amount", op: "above", value: 50_000 }] }],
});

/** Fictional decisions. The agent denies each, and people approve those of gold customers: one in four. */
export const history = (count = 120) =>
  Array.from({ length: count }, (_, index) => {
    const customerTier = ["standard", "silver", "gold", "platinum"][index % 4];
    return {
      id: `t${index}`,
      kind: "refund",
      caseId: `R-${1000 + index}`,
      actor: ["Maya", "Tom", "Ines"][index % 3],
      facts: {
        amount: 2100 + ((index * 137) % 3000),
        customerTier,
        lateDeliveries: index % 5,
        opened: index % 7 === 0,
        orderedOn: `2025-03-${10 + (index % 19)}`,
      },
      proposed: { decision: "deny" },
      decided: { decision: customerTier === "gold" ? "approve" : "deny" },
      reason: customerTier === "gold" ? "Loyal gold customer, worth keeping" : undefined,
    };
  });

/** The lesson that `history` bears out. */
export const GOLD = {
  trigger: [
    { fact: "customerTier", op: "in", value: ["gold"] },
    { fact: "amount", op: "atMost", value: 6000 },
  ],
  action: { decision: "approve" },
};

/** Stores `history` and proposes these lessons, which become L1, L2 and so on. */
export async function seed(host, ...lessons) {
  await host.admin("POST /v1/traces", { traces: history() });
  const proposed = [];
  for (const lesson of lessons)
    proposed.push((await host.admin("POST /v1/lessons", { kind: "refund", lesson })).lesson);
  return proposed;
}

export const approve = (host, ...lessons) =>
  host.admin("POST /v1/lessons/approve", { lessons, lawful: true, acceptThin: true, as: "Quinn Adler" });
