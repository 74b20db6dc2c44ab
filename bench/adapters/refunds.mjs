// Fictional refunds: a written policy, and three lessons that overrule it, one for each decision.
import { defineKind } from "overrule";
import { z } from "zod";
import { seeded } from "../workflow.mjs";

const TIERS = /** @type {const} */ (["standard", "silver", "gold"]);

export const refund = defineKind({
  name: "refund",
  facts: z.object({
    amount: z.int(),
    tier: z.enum(TIERS),
    lateDeliveries: z.int(),
    refunds: z.int(),
    opened: z.boolean(),
  }),
  action: z.object({ decision: z.enum(["approve", "deny", "escalate"]) }),
});

/** @typedef {z.infer<typeof refund.facts>} Facts */

/** What the agent sends its model, and so what the adapters are trained on. */
export const PROMPT = {
  system: "You decide refunds. Approve up to $2000 and deny the rest. Answer in one word: approve, deny or escalate.",
  case: "Refund in dollars: {{amount}}. Tier: {{tier}}. Late deliveries: {{lateDeliveries}}. Past refunds: {{refunds}}. Opened: {{opened}}. Decision?",
  answer: "decision",
};

/** @param {Facts} facts */
export const messageFor = (facts) =>
  PROMPT.case.replace(/\{\{(\w+)\}\}/g, (_, /** @type {keyof Facts} */ name) => String(facts[name]));

/** @param {string} fact @param {"atLeast" | "atMost" | "above"} op @param {number} value */
const bound = (fact, op, value) => ({ fact, op, value });

/** `tests` are the trigger's conditions again, written apart from Overrule's evaluator. */
export const LESSONS = [
  {
    decision: "approve",
    trigger: [
      bound("amount", "above", 2000),
      { fact: "tier", op: "in", value: ["gold"] },
      bound("lateDeliveries", "atLeast", 3),
    ],
    /** @param {Facts} facts */
    tests: ({ amount, tier, lateDeliveries }) => [amount > 2000, tier === "gold", lateDeliveries >= 3],
  },
  {
    decision: "deny",
    trigger: [
      bound("amount", "atMost", 2000),
      { fact: "opened", op: "is", value: true },
      bound("refunds", "atMost", 3),
    ],
    /** @param {Facts} facts */
    tests: ({ amount, opened, refunds }) => [amount <= 2000, opened, refunds <= 3],
  },
  {
    decision: "escalate",
    trigger: [bound("amount", "atMost", 2000), bound("refunds", "atLeast", 4)],
    /** @param {Facts} facts */
    tests: ({ amount, refunds }) => [amount <= 2000, refunds >= 4],
  },
];

/** @param {Facts} facts */
export const lessonFor = (facts) => LESSONS.find(({ tests }) => tests(facts).every(Boolean));

/** @param {number} count @param {number} seed @returns {Facts[]} */
export function cases(count, seed) {
  const random = seeded(seed);
  /** @param {number} limit */
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: count }, () => ({
    amount: 20 + below(4500),
    tier: TIERS[below(3)] ?? "standard",
    lateDeliveries: below(6),
    refunds: below(6),
    opened: random() < 0.5,
  }));
}

/** The agent follows the written policy, and people correct it. */
export const history = () =>
  cases(600, 1234).map((facts, index) => {
    const proposed = { decision: facts.amount <= 2000 ? "approve" : "deny" };
    const decided = { decision: lessonFor(facts)?.decision ?? proposed.decision };
    return {
      id: `t${index}`,
      kind: refund.name,
      actor: `actor-${index % 4}`,
      subject: `customer-${index}`,
      facts,
      proposed,
      decided,
    };
  });
