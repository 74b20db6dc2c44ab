import { defineKind } from "@overrule/core";
import { z } from "zod";
import { times } from "./expense.ts";
import { pick, seeded } from "./learning.ts";

export const returns = defineKind({
  name: "return",
  facts: z.object({ amount: z.number(), daysSincePurchase: z.int() }),
  action: z.object({ decision: z.enum(["approve", "deny"]) }),
});

const COVERED = [
  "Still under warranty",
  "the warranty covers this",
  "Warranty runs to June",
  "2-year warranty applies",
];
const OTHERS = ["looks worn", "no receipt", "box was opened", "seal broken", "as discussed", "fine by me"];

/** The agent denies every return. People approve one in five, for what `say` words and no fact holds. */
export function returnCases(count, seed = 1, say = (random) => pick(random, COVERED)) {
  const random = seeded(seed);
  return times(count, (n) => ({
    id: `trace-${n}`,
    caseId: `case-${n}`,
    kind: "return",
    facts: { amount: Math.round(random() * 500), daysSincePurchase: Math.round(random() * 300) },
    proposed: { decision: "deny" },
    decided: { decision: n % 5 === 0 ? "approve" : "deny" },
    reason: n % 5 === 0 ? say(random) : random() < 0.5 ? pick(random, OTHERS) : undefined,
  }));
}
