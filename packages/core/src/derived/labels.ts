import { asValue, onOneLine } from "@overrule/language";
import { labelOf, pathInWords } from "../kind/label.ts";
import { listPathOf } from "../kind/path.ts";
import type { Field } from "../kind/spec.ts";
import type { Scalar } from "../names.ts";
import type { Expression, FunctionName } from "./expression.ts";

const NOUNS: Record<string, string> = {
  arrives: "arrival",
  begins: "start",
  closes: "closing",
  departs: "departure",
  due: "due date",
  ends: "end",
  expires: "expiry",
  opens: "opening",
  renews: "renewal",
  starts: "start",
};

/** "delivered" for "delivered at", and "policy expiry" for "policy expires on". */
export const eventOf = (date: Field) =>
  labelOf(date)
    .replace(/ (?:at|on)$|(?<=ed) date$/, "")
    .replace(/\S+$/, (word) => (Object.hasOwn(NOUNS, word) ? (NOUNS[word] as string) : word));

/** "order items" for `order.items[].price`. */
const itemsOf = (path: string) => onOneLine(pathInWords(listPathOf(path).slice(0, -2)));

const constant = (value: Scalar) => asValue(String(value).replaceAll("_", " "));

/** A test of one item, such as ["item", "is final sale"] or ["item's category", "is legal"]. */
export function itemTest(list: Field, value: Scalar = true): [subject: string, predicate: string] {
  const not = value === false ? "not " : "";
  const isOfObjects = !list.derived && !list.name.endsWith("[]");
  if (!isOfObjects) return [labelOf(list), typeof value === "boolean" ? `is ${not}true` : `is ${constant(value)}`];
  const item = labelOf({ name: listPathOf(list.name), nested: true });
  const property = labelOf({ ...list, name: list.name.slice(listPathOf(list.name).length + 1) });
  if (typeof value !== "boolean") return [`${item}’s ${property}`, `is ${constant(value)}`];
  return [
    item,
    /^has /.test(property)
      ? property.replace("has ", not ? "has no " : "has ")
      : `is ${not}${property.replace(/^is /, "")}`,
  ];
}

const whereOf = (list: Field, value?: Scalar) => `where the ${itemTest(list, value).join(" ")}`;

/** Without brackets, "a minus b minus c" would have two readings. */
const term = (field: Field) =>
  ["diff", "add", "ratio", "product"].includes(field.derived?.expression.fn ?? "")
    ? `(${labelOf(field)})`
    : labelOf(field);

type Labeller = (a: Field, b: Field, expression: Expression) => string;

const labellers: Record<FunctionName, Labeller> = {
  age: (date) => `days since ${eventOf(date)}`,
  ageInHours: (date) => `hours since ${eventOf(date)}`,
  diffInHours: (a, b) => `hours from ${eventOf(b)} to ${eventOf(a)}`,
  diff: (a, b) => (a.type === "date" ? `days from ${eventOf(b)} to ${eventOf(a)}` : `${term(a)} minus ${term(b)}`),
  add: (a, b) => `${term(a)} plus ${term(b)}`,
  ratio: (a, b) => `${term(a)} divided by ${term(b)}`,
  product: (a, b) => `${term(a)} times ${term(b)}`,
  equal: (a, b) => `${labelOf(a)} is the same as ${labelOf(b)}`,
  among: (a, list) => `${labelOf(a)} is among the ${labelOf(list)} values`,
  count(list, _, { value }) {
    const { fn, args: [name = ""] = [], value: wanted } = list.derived?.expression ?? {};
    const tested = list.derived?.operands[1];
    const items = `number of ${fn === "proposed" ? "proposed " : ""}${itemsOf(list.derived ? name : list.name)}`;
    return [items, tested && whereOf(tested, wanted), value !== undefined && whereOf(list, value)]
      .filter(Boolean)
      .join(" ");
  },
  sum: (list) => `total ${labelOf(list)}`,
  min: (list) => `${list.type === "date" ? "earliest" : "lowest"} ${labelOf(list)}`,
  max: (list) => `${list.type === "date" ? "latest" : "highest"} ${labelOf(list)}`,
  any: (list, _, { value }) => `any ${itemTest(list, value).join(" ")}`,
  all: (list, _, { value }) => `every ${itemTest(list, value).join(" ")}`,
  first: (list) => `first ${labelOf(list)}`,
  last: (list) => `last ${labelOf(list)}`,
  where: (list, tested, { value }) => `${labelOf(list)} ${whereOf(tested, value)}`,
  proposed: (parameter) => `proposed ${labelOf(parameter)}`,
  called: (tool) => `${asValue(tool.name)} was called first`,
};

/** A derived fact's label, such as "days since delivered" or "total item price". A boolean's label is a clause. */
export const derivedLabel = (expression: Expression, [a, b]: Field[]) =>
  labellers[expression.fn](a as Field, b as Field, expression);
