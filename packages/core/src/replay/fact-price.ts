import { unitOf } from "../derived/unit.ts";
import type { History } from "../history/history.ts";
import { isList } from "../kind/path.ts";
import { type Field, isNumeric, type KindSpec } from "../kind/spec.ts";

/**
 * The description length of each function, in bits. Together, all derived facts get about as much prior probability as
 * the stored ones, however many of them a search tries.
 */
const FUNCTION_BITS: Record<string, number> = {
  age: 1,
  ageInHours: 2,
  diffInHours: 3,
  called: 2,
  any: 2.5,
  sum: 2.5,
  diff: 2.5,
  count: 3,
  ratio: 3,
  equal: 3,
  among: 3,
  max: 4,
  all: 4.5,
  min: 4.5,
};
const RARE_FUNCTION_BITS = 5;
/**
 * Added for a ratio of unlike units. A few are real, such as a price per night, but most, such as an amount per late
 * delivery, only imitate a threshold on one of the two.
 */
const MIXED_UNITS_BITS = 5;
/** These give the same cases with their operands swapped, which halves the number of real candidates. */
const SYMMETRIC = ["diff", "diffInHours", "ratio", "equal", "add", "product"];
/** For a choice that does not list its values. */
const USUAL_CHOICES = 8;

const sortOf = (field: Field) =>
  `${isNumeric(field) ? "number" : field.token ? "id" : field.type}${isList(field) ? "[]" : ""}`;

const sortCounts = new WeakMap<KindSpec, Map<string, number>>();

/** How many of the kind's facts and parameters could stand where this one does. */
export function alternativesTo(kind: KindSpec, field: Field) {
  let counts = sortCounts.get(kind);
  if (!counts) {
    counts = new Map();
    for (const sort of [...kind.facts, ...kind.parameters].map(sortOf)) counts.set(sort, (counts.get(sort) ?? 0) + 1);
    sortCounts.set(kind, counts);
  }
  return counts.get(sortOf(field)) ?? 1;
}

function expressionBits(kind: KindSpec, field: Field): number {
  if (!field.derived) return Math.log2(alternativesTo(kind, field));
  const { expression, operands, sources } = field.derived;
  const { fn, value } = expression;
  if (fn === "proposed") return Math.log2(sources[0] ? alternativesTo(kind, sources[0]) : 1);
  const own = (FUNCTION_BITS[fn] ?? RARE_FUNCTION_BITS) - Number(SYMMETRIC.includes(fn));
  if (fn === "called") return own + Math.log2(Math.max(1, kind.agent?.tools.length ?? USUAL_CHOICES));
  const valueBits = typeof value === "string" ? Math.log2(operands.at(-1)?.choices?.length || USUAL_CHOICES) : 0;
  const unitBits = fn === "ratio" && new Set(operands.map(unitOf)).size > 1 ? MIXED_UNITS_BITS : 0;
  return operands.reduce((sum, operand) => sum + expressionBits(kind, operand), own + valueBits + unitBits);
}

/** A stored fact, or the age of a stored date: dates are read as ages, so that is no further candidate. */
export const isAsStored = (field: Field | undefined) =>
  !field?.derived || (field.derived.expression.fn === "age" && !field.derived.operands[0]?.derived);

/**
 * A fact's description length: the bits needed to identify it among all that a search could have tried. It depends only
 * on the kind, so the runtime and the distiller agree. With 16 stored facts, 8 of them numbers, a stored fact costs 4
 * bits and the difference of two numbers costs 7.5.
 */
export function factBits({ kind, columns }: History, field: Field | undefined) {
  const stored = Math.log2(Math.max(1, columns.size));
  if (!field?.derived || isAsStored(field)) return stored;
  if (field.derived.expression.fn === "proposed") return 1 + Math.log2(Math.max(1, kind.parameters.length));
  return expressionBits(kind, field);
}
