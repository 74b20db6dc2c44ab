// A generated workflow: 20 facts, an agent that knows only the written policy, four unwritten rules, and 2% noise.
import { defineKind } from "overrule";
import { z } from "zod";

const NOISE = 0.02;
const DECISIONS = /** @type {const} */ (["approve", "deny", "escalate"]);
/** The highest value of each. Whole numbers up to 12 are counts; the rest have two decimals. */
export const NUMBERS = {
  amount: 5000,
  weight: 80,
  distance: 900,
  score: 100,
  margin: 50,
  delays: 6,
  refunds: 8,
  items: 12,
  tickets: 4,
  visits: 10,
};
/** How many choices each has. */
const CHOICES = { tier: 4, category: 12, complaint: 5, channel: 3, depot: 20, carrier: 6 };
const FLAGS = ["photo", "insured", "gift", "express"];

/** @typedef {Record<string, number | string | boolean>} Facts */

/** @param {string} name @param {number} count */
const choicesOf = (name, count) => Array.from({ length: count }, (_, index) => `${name}${index}`);

export const kind = defineKind({
  name: "claim",
  facts: z.object({
    ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, z.number()])),
    ...Object.fromEntries(Object.entries(CHOICES).map(([name, count]) => [name, z.enum(choicesOf(name, count))])),
    ...Object.fromEntries(FLAGS.map((name) => [name, z.boolean()])),
  }),
  action: z.object({ decision: z.enum(DECISIONS) }),
});

/** @param {Facts} facts */
const written = (facts) => (Number(facts.amount) > 2000 ? "deny" : "approve");

/** @param {Facts} facts */
export function correct(facts) {
  if (Number(facts.refunds) >= 7 && !facts.insured) return "escalate";
  if (facts.category === "category3") return "deny";
  if ((facts.tier === "tier2" || facts.tier === "tier3") && Number(facts.delays) >= 5) return "approve";
  if (facts.complaint === "complaint1" && facts.photo && Number(facts.weight) <= 30) return "approve";
  return written(facts);
}

/** @param {number} state */
export const seeded = (state) => () => {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
};

/** @param {number} count @param {number} seed */
export function* traces(count, seed) {
  const random = seeded(seed);
  /** @param {number} limit */
  const below = (limit) => Math.floor(random() * limit);
  for (let row = 0; row < count; row++) {
    /** @type {Facts} */
    const facts = {};
    for (const [name, most] of Object.entries(NUMBERS))
      facts[name] = most <= 12 ? below(most + 1) : below(most * 100) / 100;
    for (const [name, choices] of Object.entries(CHOICES)) facts[name] = `${name}${below(choices)}`;
    for (const name of FLAGS) facts[name] = random() < 0.5;
    const right = correct(facts);
    const decision = (random() < NOISE && DECISIONS.filter((other) => other !== right)[below(2)]) || right;
    yield {
      id: `${seed}-${row}`,
      kind: kind.name,
      facts,
      proposed: { decision: written(facts) },
      decided: { decision },
    };
  }
}
