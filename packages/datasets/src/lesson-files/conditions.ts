import { type Condition, nameSchema } from "@overrule/core";
import { z } from "zod";
import type { Path } from "./yaml.ts";

const NOT_A_BOUND = "Write a plain number such as 2500.5, or a date such as 2026-06-30";
const bound = z.union([z.number(), z.iso.date(NOT_A_BOUND)], NOT_A_BOUND);
const choices = z.array(nameSchema, "Write a list, such as [gold, platinum]").min(1).max(1000);

const comparisonsSchema = z
  .object(
    {
      is: z.boolean("Write true or false. For a choice, use `in`"),
      in: choices,
      notIn: choices,
      atLeast: bound,
      above: bound,
      atMost: bound,
      below: bound,
      missing: z.literal(true),
      present: z.literal(true),
    },
    "Write a comparison, such as { atLeast: 3 }, { in: [gold] } or { is: true }",
  )
  .partial()
  .refine((comparisons) => Object.keys(comparisons).length > 0, "Write a comparison, such as { atLeast: 3 }");

const byFact = z
  .record(nameSchema, comparisonsSchema)
  .refine((facts) => Object.keys(facts).length > 0, "Name a fact, as in `amount: { atMost: 500 }`");

/** Conditions that must all hold. A list is needed only to test a fact twice with the same operator. */
export const conditionsSchema = z.union(
  [byFact, z.array(byFact).min(1)],
  "Write a line for each fact, as in `amount: { atMost: 500 }`",
);
type Written = z.infer<typeof conditionsSchema>;

/** Each condition with the place where it is written. */
export const readConditions = (written: Written, at: Path) =>
  [written].flat().flatMap((facts, index) =>
    Object.entries(facts).flatMap(([fact, comparisons]) =>
      Object.entries(comparisons).map(([op, value]) => ({
        condition: (op === "missing" || op === "present" ? { fact, op } : { fact, op, value }) as Condition,
        path: [...at, ...(Array.isArray(written) ? [index] : []), fact],
      })),
    ),
  );

export function writeConditions(conditions: readonly Condition[]) {
  const comparisonOf = (condition: Condition) => ({ [condition.op]: "value" in condition ? condition.value : true });
  const facts = new Map<string, object>();
  for (const one of conditions) facts.set(one.fact, { ...facts.get(one.fact), ...comparisonOf(one) });
  const grouped = Object.fromEntries(facts);
  const keyOf = (all: readonly Condition[]) => JSON.stringify(all.map(({ fact, op }) => [fact, op]));
  const reread = readConditions(conditionsSchema.parse(grouped), []).map(({ condition }) => condition);
  return keyOf(reread) === keyOf(conditions) ? grouped : conditions.map((one) => ({ [one.fact]: comparisonOf(one) }));
}
