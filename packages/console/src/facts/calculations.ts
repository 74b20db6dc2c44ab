// Builds derived facts one choice at a time. Every choice gives a valid fact, so a form holds nothing but its name.
import {
  derivedName,
  type Field,
  type FunctionName,
  factNamed,
  isList,
  type KindSpec,
  listPathOf,
  resultOf,
  type Scalar,
} from "@overrule/core";
import { offeredFacts } from "./offered.ts";

/**
 * Whether a fact is allowed in some place. It must depend only on the fact's type, since results are cached by type.
 */
export type Accepts = (field: Field) => boolean;

/** How a calculation reads: words, the number of an operand, or "value" for its constant. */
type Layout = readonly (string | 0 | 1)[];

export const CALCULATIONS: Record<Exclude<FunctionName, "proposed" | "called">, { label: string; layout: Layout }> = {
  any: { label: "whether any item has a value", layout: [0, "is", "value"] },
  all: { label: "whether every item has a value", layout: [0, "is", "value"] },
  count: { label: "number of items with a value", layout: [0, "is", "value"] },
  sum: { label: "total of", layout: [0] },
  min: { label: "lowest or earliest of", layout: [0] },
  max: { label: "highest or latest of", layout: [0] },
  first: { label: "first of", layout: [0] },
  last: { label: "last of", layout: [0] },
  where: { label: "only some items", layout: [0, "where", 1, "is", "value"] },
  age: { label: "days since", layout: [0] },
  ageInHours: { label: "hours since", layout: [0] },
  diffInHours: { label: "hours between two times", layout: [0, "minus", 1] },
  add: { label: "sum of two facts", layout: [0, "plus", 1] },
  diff: { label: "difference of two facts", layout: [0, "minus", 1] },
  product: { label: "product of two facts", layout: [0, "times", 1] },
  ratio: { label: "ratio of two facts", layout: [0, "divided by", 1] },
  equal: { label: "whether two facts are the same", layout: [0, "is the same as", 1] },
  among: { label: "whether a fact is in a list", layout: [0, "is among", 1] },
};
export type Calculation = keyof typeof CALCULATIONS;

export const isCalculation = (fn: string): fn is Calculation => Object.hasOwn(CALCULATIONS, fn);

/** Facts with the same key suit the same places. */
const typeKey = (field: Field) =>
  JSON.stringify([
    field.type,
    field.currency,
    field.token,
    field.time,
    field.open ? !field.choices?.length : field.choices,
    isList(field) && (field.derived ? true : listPathOf(field.name)),
  ]);

/** Asks once for each type, which keeps a picker quick among hundreds of facts. */
export function cachedByType(accepts: Accepts): Accepts {
  const answers = new Map<string, boolean>();
  return (field) => {
    const key = typeKey(field);
    if (!answers.has(key)) answers.set(key, accepts(field));
    return answers.get(key) === true;
  };
}

/** Two facts of each type, so that a calculation can start with two different ones. */
function samplesOf(kind: KindSpec) {
  const counts = new Map<string, number>();
  return offeredFacts(kind).flatMap(({ field }) => {
    const key = typeKey(field);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return (counts.get(key) ?? 0) <= 2 ? field : [];
  });
}

/** The field whose values a calculation's constant is compared with. */
export const testedBy = (operands: Field[]) => operands.at(-1) as Field;

function constantsFor(fn: Calculation, operands: Field[]): (Scalar | undefined)[] {
  if (!CALCULATIONS[fn].layout.includes("value")) return [undefined];
  const { type, choices } = testedBy(operands);
  if (type === "boolean") return [true, false];
  return type === "choice" ? (choices?.slice(0, 1) ?? []) : [0];
}

/** The fact that a function gives for these operands, with the first of the constants that suits them. */
export function calculate(
  kind: KindSpec,
  fn: Calculation,
  operands: Field[],
  constants = constantsFor(fn, operands),
): Field | undefined {
  const names = operands.map(({ name }) => name);
  for (const given of constants) {
    // "Any item is true" has one name, which leaves the constant out.
    const value = given === true && (fn === "any" || fn === "all") ? undefined : given;
    if (resultOf(fn, operands, value)) return factNamed(kind, derivedName(fn, names, value));
  }
}

/** A calculation to start from, if the kind has facts for one. It is made of `from` where that suits. */
export function startCalculation(kind: KindSpec, fn: Calculation, accepts: Accepts, from?: Field) {
  const samples = samplesOf(kind);
  for (const first of from ? [from, ...samples] : samples) {
    const others = samples.filter(({ name }) => name !== first.name);
    for (const operands of CALCULATIONS[fn].layout.includes(1) ? others.map((other) => [first, other]) : [[first]]) {
      // A list of yes or no would give a fact that is offered whole, with no value to choose.
      const constants = fn === "any" || fn === "all" ? constantsFor(fn, operands).toReversed() : undefined;
      const field = calculate(kind, fn, operands, constants);
      if (field && accepts(field)) return field;
    }
  }
}

/** A derived fact with one operand replaced. Its constant and second operand are changed too if they no longer fit. */
export function withOperand(kind: KindSpec, whole: Field, index: number, operand: Field, accepts: Accepts) {
  const { expression, operands = [] } = whole.derived ?? {};
  if (!expression || !isCalculation(expression.fn)) return undefined;
  const kept = operands.with(index, operand);
  const others = index === 0 && operands.length === 2 ? samplesOf(kind).map((other) => [operand, other]) : [];
  for (const tried of [kept, ...others]) {
    const isSameTest = expression.value === undefined || testedBy(tried).name === testedBy(operands).name;
    const fresh = constantsFor(expression.fn, tried);
    const field = calculate(kind, expression.fn, tried, isSameTest ? [expression.value, ...fresh] : fresh);
    if (field && accepts(field)) return field;
  }
}

/** A total, lowest or highest value over only the items that pass a test, if its items have a field to test. */
export function overSomeItems(kind: KindSpec, whole: Field, accepts: Accepts) {
  const { expression, operands: [list] = [] } = whole.derived ?? {};
  if (!list || !["sum", "min", "max"].includes(expression?.fn ?? "")) return undefined;
  const tests = samplesOf(kind).filter(({ type }) => type === "boolean" || type === "choice");
  const [items] = tests.flatMap((tested) => calculate(kind, "where", [list, tested]) ?? []);
  return items && withOperand(kind, whole, 0, items, accepts);
}
