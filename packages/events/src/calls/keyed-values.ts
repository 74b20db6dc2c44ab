// Some results hold a value's name as data. Nothing can be judged or learned from such a value until it has a key.
import { isObject, type JsonObject } from "./results.ts";

const COLUMNS = /^(?:columns|cols|column_?names|headers?|fields)$/i;
const ROWS = /^(?:rows|data|values|results?|records)$/i;

function recordsOf(columns: unknown, rows: unknown) {
  if (!Array.isArray(columns) || !Array.isArray(rows) || columns.length === 0) return undefined;
  const names = columns.map((column) => (isObject(column) ? column.name : column));
  if (!names.every((name) => typeof name === "string") || new Set(names).size < names.length) return undefined;
  if (!rows.every((row) => Array.isArray(row) && row.length === names.length)) return undefined;
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

/** The records of a query's result, `{ columns, rows }`. */
export function recordsOfTable(object: JsonObject) {
  let columns: unknown;
  let rows: unknown;
  for (const key in object) {
    if (!Array.isArray(object[key])) continue;
    if (COLUMNS.test(key)) columns = object[key];
    else if (ROWS.test(key)) rows = object[key];
  }
  return recordsOf(columns, rows);
}

const LABEL = /^(?:key|name|label|(?:field|attribute|property|column)(?:_?name)?)$/i;
const VALUE = /^(?:field_?)?values?$/i;
const BESIDE_VALUE = /^(?:id|type|namespace|__typename|title|display_?value)$/i;

/** The name that an object such as `{ name: "tier", value: "gold" }` gives to its value. */
export function labelIn(item: unknown) {
  if (!isObject(item)) return undefined;
  for (const key in item) if (LABEL.test(key) && typeof item[key] === "string") return item[key];
}

function pairOf(item: unknown) {
  if (!isObject(item)) return undefined;
  let value: string | undefined;
  for (const key in item) {
    if (VALUE.test(key) && !value) value = key;
    else if (!LABEL.test(key) && !BESIDE_VALUE.test(key)) return undefined;
  }
  const label = labelIn(item);
  return label && value ? ([label, item[value]] as const) : undefined;
}

/**
 * A list of custom fields as one object. Outside a list that `holdsFields`, names with a number each are items, such as
 * an invoice's lines, and stay a list. A name that comes twice is ambiguous.
 */
export function objectOfPairs(items: readonly unknown[], holdsFields: boolean) {
  if (!pairOf(items[0])) return undefined;
  const values = new Map<string, unknown>();
  for (const item of items) {
    const pair = pairOf(item);
    if (!pair) return undefined;
    values.set(pair[0], values.has(pair[0]) ? null : pair[1]);
  }
  const areItems = !holdsFields && items.every((item) => typeof pairOf(item)?.[1] === "number");
  return areItems ? undefined : Object.fromEntries(values);
}
