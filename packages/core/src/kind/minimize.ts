import { z } from "zod";
import { listed } from "../english.ts";
import { nameSchema, type Scalar } from "../names.ts";
import type { Action, Facts } from "../trace/trace.ts";
import type { Field, KindSpec } from "./spec.ts";

const dateSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** The value as it is stored, or undefined where it does not fit the field. Of a date only the day is kept. */
function storedValue(field: Field, value: unknown): Scalar | undefined {
  switch (field.type) {
    case "number":
      return Number.isFinite(value) ? (value as number) : undefined;
    case "integer":
      return Number.isInteger(value) ? (value as number) : undefined;
    case "boolean":
      return typeof value === "boolean" ? value : undefined;
    case "date":
      return dateSchema.safeParse(value instanceof Date ? value.toJSON() : value).data?.slice(0, 10);
    case "choice":
      if (field.choices?.includes(value as string)) return value as string;
      return field.open ? nameSchema.safeParse(value).data : undefined;
    case "text":
      return typeof value === "string" ? value : undefined;
  }
}

function expectation(field: Field) {
  if (field.type === "choice" && !field.open) return listed(field.choices?.map((c) => `"${c}"`) ?? [], "or");
  const wording = { number: "a number", integer: "a whole number", boolean: "true or false", date: "an ISO date" };
  return field.type === "choice" || field.type === "text" ? "a string" : wording[field.type];
}

type OnMistyped = (name: string, expected: string) => void;

/** The declared fields of `source`, and nothing else. A value of the wrong type is left out and reported. */
export function minimize(fields: readonly Field[], source: unknown, onMistyped?: OnMistyped): Facts {
  const kept: Facts = {};
  if (typeof source !== "object" || source === null) return kept;
  for (const field of fields) {
    const value = (source as Record<string, unknown>)[field.name];
    if (value === undefined || value === null || typeof value === "function") continue;
    const stored = storedValue(field, value);
    if (stored === undefined) onMistyped?.(field.name, expectation(field));
    else kept[field.name] = stored;
  }
  return kept;
}

/** The decision and declared parameters of `source`, or undefined where it holds no decision of this kind. */
export function minimizeAction(kind: KindSpec, source: unknown, onMistyped?: OnMistyped): Action | undefined {
  const field: Field = { name: "decision", type: "choice", choices: kind.decisions, open: kind.openDecisions };
  const action = minimize([field, ...kind.parameters], source, onMistyped);
  return typeof action.decision === "string" ? { ...action, decision: action.decision } : undefined;
}
