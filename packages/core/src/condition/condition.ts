import { z } from "zod";
import { nameSchema } from "../names.ts";

const fact = nameSchema;
const BOUNDS = ["atLeast", "above", "atMost", "below"] as const;

/**
 * A test of one fact. Bounds take a number or an ISO date. An operator from a later release evaluates to unknown, so
 * add anything that narrows a lesson as an operator: an older release would ignore a new field.
 */
export const conditionSchema = z.discriminatedUnion("op", [
  z.object({ fact, op: z.literal("is"), value: z.boolean() }),
  z.object({ fact, op: z.enum(["in", "notIn"]), value: z.array(nameSchema).min(1).max(1000) }),
  z.object({ fact, op: z.enum(BOUNDS), value: z.union([z.number(), z.iso.date()]) }),
  z.object({ fact, op: z.enum(["missing", "present"]) }),
]);
export type Condition = z.infer<typeof conditionSchema>;

export type Bound = Extract<Condition, { op: (typeof BOUNDS)[number] }>;
export const isBound = (condition: Condition): condition is Bound =>
  (BOUNDS as readonly string[]).includes(condition.op);

/** When a lesson applies: all of the trigger, and none of the exceptions (each is a list that must all hold). */
export interface Reach {
  trigger: readonly Condition[];
  exceptions: readonly (readonly Condition[])[];
}

export const conditionsOf = (reach: Reach) => [...reach.trigger, ...reach.exceptions.flat()];

/** A key that is equal for equal conditions, whatever the order of their properties in the database. */
export const conditionKey = (condition: Condition) =>
  JSON.stringify([condition.fact, condition.op, "value" in condition && condition.value]);
