// The generated workflow as a product would capture it: with cases, people, times, steps and reasons.
import { randomUUID } from "node:crypto";
import { seeded, traces } from "./workflow.mjs";

const REASONS = [
  (n) => `Loyal customer and the third delay this year, see ticket ${n}`,
  (n) => `Spoke to them on +1 415 555 ${String(n % 10_000).padStart(4, "0")}, the photo shows the damage`,
  (n) => `They wrote from customer${n}@example.com that the parcel was not insured`,
  () => "Too many refunds lately",
  (n) => `This category is never refunded above ${n % 900} dollars`,
];
const YEAR_MS = 365 * 86_400_000;

/** `count` traces over the last year, oldest first. Every correction has a reason, most of them unique. */
export function* captured(count, seed) {
  const random = seeded(seed);
  const start = Date.now() - YEAR_MS;
  let index = 0;
  for (const trace of traces(count, seed)) {
    const { proposed, decided } = trace;
    const number = Math.floor(random() * 1e6);
    yield {
      ...trace,
      id: randomUUID(),
      caseId: `case-${seed}-${index}`,
      actor: `clerk-${number % 40}`,
      reason: proposed.decision === decided.decision ? undefined : REASONS[number % REASONS.length](number),
      steps: [
        { id: "proposal", by: "agent", type: "proposal", name: proposed.decision },
        { id: "decision", by: "person", type: "decision", name: decided.decision },
      ],
      decidedAt: new Date(start + (YEAR_MS * index++) / count).toISOString(),
    };
  }
}

/** @template Item @param {Iterable<Item>} items @param {number} size */
export function* inBatches(items, size) {
  let batch = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export async function fill(client, count, seed) {
  for (const batch of inBatches(captured(count, seed), 1000)) await client("POST /v1/traces", { traces: batch });
}
