import {
  derivedName,
  type Field,
  factNamed,
  type History,
  isList,
  isNumeric,
  type KindSpec,
  listPathOf,
  type Rows,
  tally,
  type Value,
} from "@overrule/core";

/** Of a list of choices, this many of the commonest values are asked about. */
const MAX_VALUES = 30;
/**
 * The minimum support of a list's value: `NOT_RARE` for an `any` test, and `FREQUENT` for `all`, `count` and filters.
 */
const NOT_RARE = 0.015;
const FREQUENT = 0.08;
const MAX_FILTERED_LISTS = 150;
const MAX_PRODUCTS = 20;
const MAX_TOOLS = 40;

type DerivedFunction = Parameters<typeof derivedName>[0];

/** A derived fact as a list of one, or an empty list where its operands do not suit the function. */
export function derive(kind: KindSpec, fn: DerivedFunction, operands: readonly Field[], value?: string | boolean) {
  const names = operands.map(({ name }) => name);
  const field = factNamed(kind, derivedName(fn, names, value));
  return field ? [field] : [];
}

export const functionOf = (field: Field | undefined) => field?.derived?.expression.fn;

/**
 * Whether a condition may use this value. An agent's trace holds a placeholder for any value outside a small closed
 * set.
 */
export const canBeNamed = (kind: KindSpec, field: Field, value: unknown) =>
  field.type !== "choice" || (!field.token && (!kind.agent || !!field.choices?.includes(String(value))));

/** The stored facts and the proposal's arguments, which all other facts are derived from. */
export const inputsOf = (kind: KindSpec): Field[] =>
  [...kind.facts, ...kind.parameters.flatMap((parameter) => derive(kind, "proposed", [parameter]))].filter(
    ({ type }) => type !== "text",
  );

/** The inputs that some of the rows have. An agent's catalogue also holds those of its other tools. */
export const inputsIn = (history: History, rows: Rows) =>
  inputsOf(history.kind).filter((field) => {
    const read = history.reader(field.name);
    const isKnown = (value: Value | undefined) =>
      Array.isArray(value) ? value.some((item) => item !== null) : value !== undefined;
    return rows.some((row) => isKnown(read(row)));
  });

const listOf = ({ name }: Field) => listPathOf(name);

/** The values of a list of choices that occur in at least `share` of the rows. */
function commonValues(history: History, list: Field, rows: Rows, share: number) {
  if (list.type !== "choice" || list.token) return [];
  const read = history.reader(list.name);
  return tally(rows, (row) => [...new Set([read(row) ?? []].flat())])
    .filter(([, count]) => count >= share * rows.length)
    .flatMap(([value]) => (typeof value === "string" && canBeNamed(history.kind, list, value) ? value : []))
    .slice(0, MAX_VALUES);
}

function summariesOf(history: History, list: Field, rows: Rows) {
  const { kind } = history;
  const each = (...functions: DerivedFunction[]) => functions.flatMap((fn) => derive(kind, fn, [list]));
  if (isNumeric(list)) return each("sum", "max", "min", "first", "last");
  if (list.type === "date") return each("max", "min");
  if (list.type === "boolean") return [...each("any", "all"), ...derive(kind, "count", [list], true)];
  const frequent = commonValues(history, list, rows, FREQUENT);
  return [
    ...commonValues(history, list, rows, NOT_RARE).flatMap((value) => derive(kind, "any", [list], value)),
    ...frequent.flatMap((value) => (["all", "count"] as const).flatMap((fn) => derive(kind, fn, [list], value))),
    ...(list.token || frequent.length > 0 ? each("first", "last") : []),
  ];
}

/** Lists with only some of their items, such as the prices of the items that are not final sale. */
export function filteredLists(history: History, lists: readonly Field[], rows: Rows) {
  const { kind } = history;
  const stored = kind.facts.filter(isList);
  const filters = [
    ...stored.filter(({ type }) => type === "boolean").map((field) => ({ field, values: [false, true] })),
    ...stored.map((field) => ({ field, values: commonValues(history, field, rows, FREQUENT) })),
  ];
  return filters
    .flatMap(({ field, values }) =>
      lists
        .filter((list) => !list.derived && list !== field && listOf(list) === listOf(field))
        .flatMap((list) => values.flatMap((value) => derive(kind, "where", [list, field], value))),
    )
    .slice(0, MAX_FILTERED_LISTS);
}

/** Whether each tool that the agent has been seen to call came before the proposal. */
export function stepsTaken(history: History, rows: Rows) {
  return tally(rows, (row) => history.about(row).called)
    .slice(0, MAX_TOOLS)
    .flatMap(([tool]) => factNamed(history.kind, derivedName("called", [tool])) ?? []);
}

/** Every scalar that comes from a single input: the input itself, a list's aggregates, and the ages of dates. */
export function termsOf(history: History, rows: Rows): Field[] {
  const { kind } = history;
  const inputs = inputsIn(history, rows);
  const lists = inputs.filter(isList);
  const counts = lists.flatMap(
    (list) => factNamed(kind, derivedName("count", [list.derived ? list.name : listOf(list)])) ?? [],
  );
  const numbers = lists.filter(isNumeric);
  // A quantity times a price, item by item.
  const products = numbers
    .flatMap((a, index) => numbers.slice(index + 1).flatMap((b) => derive(kind, "product", [a, b])))
    .slice(0, MAX_PRODUCTS);
  const values = [
    ...inputs.filter((input) => !isList(input)),
    ...new Map(counts.map((count) => [count.name, count])).values(),
    ...lists.flatMap((list) => summariesOf(history, list, rows)),
    ...[...products, ...filteredLists(history, numbers, rows)].flatMap((list) => derive(kind, "sum", [list])),
  ];
  const ages = values
    .filter(({ type }) => type === "date")
    .flatMap((date) => (["age", "ageInHours"] as const).flatMap((fn) => derive(kind, fn, [date])));
  return [...values, ...ages];
}
