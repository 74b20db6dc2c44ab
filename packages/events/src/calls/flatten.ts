import { type FieldValue, parsed, readFieldValue } from "@overrule/core";
import { type FieldName, fieldName } from "@overrule/language";
import { labelIn, objectOfPairs, recordsOfTable } from "./keyed-values.ts";
import { Path } from "./paths.ts";
import { isObject, type JsonObject } from "./results.ts";
import { CALL_LIMITS } from "./run.ts";

/** The values at one path, as the tool gave them and as they are read. Outside a list there is one. */
export interface Leaf {
  path: string;
  name: FieldName;
  isList: boolean;
  values: unknown[];
  readings: (FieldValue | undefined)[];
  holdsIds: boolean;
}

/** Finds the items of a list that a call's arguments name, and gives each choice a path of its own. */
export type Picker = (path: Path, items: unknown[]) => { path: Path; items: unknown[]; isList: boolean }[];

/** A derived fact holds two paths in a name of at most 256 characters. */
const MAX_PATH_LENGTH = 110;

const PERSON_KEY = /^\p{Lu}[\p{Ll}'’-]+,?(?: \p{Lu}[\p{L}'’.-]*)+$/u;

const namesItem = (key: string, item: unknown) =>
  isObject(item) && (item.id === key || item.name === key || PERSON_KEY.test(key));

/** Whether an object is a map, whose keys are data: ids, dates, or names with a record under each. */
function isMap(path: Path, object: JsonObject) {
  const keys = Object.keys(object);
  let dataKeys = 0;
  for (const key of keys) if (!path.child(key)) dataKeys++;
  if (dataKeys * 2 > keys.length) return true;
  for (const key of keys) if (!namesItem(key, object[key])) return false;
  return keys.length > 0;
}

/** GraphQL wraps each item of a list in `{ node, cursor }`. */
const withoutEdge = (item: unknown) =>
  isObject(item) && isObject(item.node) && Object.keys(item).every((key) => /^(?:node|cursor|__typename)$/.test(key))
    ? item.node
    : item;

/** A table's row without its columns' names may hold anything, so it is withheld. */
const withoutRow = (item: unknown) =>
  Array.isArray(item) && item.some((cell) => typeof cell === "string") ? item.map(() => "~") : item;

function itemsOf(path: Path, node: unknown): unknown[] | undefined {
  if (Array.isArray(node)) return node.some(Array.isArray) ? node.map(withoutRow).flat(CALL_LIMITS.depth) : node;
  if (!isObject(node) || path.text === "" || !isMap(path, node)) return undefined;
  return Object.entries(node).map(([id, item]) => (isObject(item) ? { id, ...item } : { id, value: item }));
}

/** Parses JSON inside a string, and serializes values with `toJSON`, such as a Date. */
function revived(node: unknown) {
  if (typeof node === "string") return node[0] === "{" || node[0] === "[" ? parsed(node) : node;
  if (typeof node === "bigint") return String(node);
  return isObject(node) && typeof node.toJSON === "function" ? node.toJSON() : node;
}

/** Gives keys to a result's values that have their names elsewhere. */
function withKeys(path: Path, node: object) {
  if (Array.isArray(node)) return objectOfPairs(node, path.name.holdsFields) ?? node;
  return recordsOfTable(node as JsonObject) ?? node;
}

const labelsPersonal = (node: unknown) => !!fieldName(labelIn(node) ?? "").personal;

/** Turns nested values into leaves by path, within the limits. The values of one list stay aligned by item. */
export class Flattener {
  readonly leaves = new Map<string, Leaf>();
  isTruncated = false;
  #values = 0;
  #added: Leaf[] = [];

  /** Only results have a picker. Arguments keep their shape, so that an advised call can be written back. */
  constructor(private readonly pick?: Picker) {}

  /** Returns the leaves that it added. With `onlyPicked`, those are the items that the picker finds, and no others. */
  add(path: string, nodes: unknown[], isList: boolean, onlyPicked = false) {
    this.#added = [];
    this.#visit(Path.of(path), [...nodes], isList, 0, onlyPicked);
    return this.#added;
  }

  /** May mutate `nodes`. */
  #visit(path: Path, nodes: unknown[], isList: boolean, depth: number, onlyPicked: boolean) {
    let hasValue = false;
    let hasObject = false;
    for (let index = 0; index < nodes.length; index++) {
      const node = revived(nodes[index]);
      nodes[index] = node;
      if (node === null || node === undefined) continue;
      hasValue = true;
      if (typeof node !== "object") continue;
      hasObject = true;
      if (this.pick) nodes[index] = withKeys(path, node);
    }
    if (!hasObject) {
      if (hasValue && !onlyPicked) this.#keep(path, nodes, isList);
    } else if (depth >= CALL_LIMITS.depth) this.#cut(onlyPicked);
    else {
      const lists = nodes.map((node) => itemsOf(path, node));
      if (lists.some(Boolean)) this.#visitLists(path, nodes, lists, isList, depth + 1, onlyPicked);
      else this.#visitObjects(path, nodes, isList, depth + 1, onlyPicked);
    }
  }

  #visitLists(
    path: Path,
    nodes: unknown[],
    lists: (unknown[] | undefined)[],
    isList: boolean,
    depth: number,
    onlyPicked: boolean,
  ) {
    const items: unknown[] = [];
    for (const [index, list] of lists.entries()) {
      // An unknown item becomes null in its nested lists, to keep the values aligned.
      if (!list && isList && !isObject(nodes[index])) items.push(null);
      for (const item of list ?? []) items.push(withoutEdge(item));
    }
    // A list that is too long to keep still gives the items that the call names.
    for (const picked of (!isList && this.pick?.(path, items)) || [])
      this.#visit(picked.path, picked.items, picked.isList, depth, false);
    if (onlyPicked) return;
    if (items.length > CALL_LIMITS.items) this.#cut(false);
    else if (items.length === 0) this.#keep(path.items, [], true);
    else this.#visit(path.items, items, true, depth, false);
  }

  #visitObjects(path: Path, nodes: unknown[], isList: boolean, depth: number, onlyPicked: boolean) {
    const [only] = nodes;
    if (nodes.length === 1 && isObject(only)) {
      const keys = Object.keys(only);
      // Outside a list there is one object, and no columns to line up.
      if (keys.length <= CALL_LIMITS.fields) {
        for (const key of keys) this.#visitField(path, nodes, key, [only[key]], isList, depth, onlyPicked);
        return;
      }
    }
    const columns = new Map<string, unknown[]>();
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (!isObject(node)) continue;
      for (const key of Object.keys(node)) {
        let column = columns.get(key);
        if (!column) {
          if (columns.size > CALL_LIMITS.fields) break;
          column = nodes.map(() => undefined);
          columns.set(key, column);
        }
        column[index] = node[key];
      }
    }
    if (columns.size > CALL_LIMITS.fields) this.#cut(onlyPicked);
    for (const [key, column] of columns) this.#visitField(path, nodes, key, column, isList, depth, onlyPicked);
  }

  #visitField(
    path: Path,
    owners: unknown[],
    key: string,
    column: unknown[],
    isList: boolean,
    depth: number,
    onlyPicked: boolean,
  ) {
    const child = path.child(key);
    const first = this.#added.length;
    if (child && this.leaves.size < CALL_LIMITS.fields) this.#visit(child, column, isList, depth, onlyPicked);
    else this.#cut(onlyPicked);
    // As in `{ field: "date_of_birth", value }`.
    if (child?.name.isBareValue && owners.some(labelsPersonal))
      for (const leaf of this.#added.slice(first)) {
        leaf.readings = leaf.readings.map((reading) => reading && { type: "withheld" });
        leaf.holdsIds = false;
      }
  }

  #cut(isUnwanted: boolean) {
    this.isTruncated ||= !isUnwanted;
  }

  #keep(path: Path, values: unknown[], isList: boolean) {
    const isOver = this.#values + values.length > CALL_LIMITS.values || this.leaves.size >= CALL_LIMITS.fields;
    if (isOver || path.text.length > MAX_PATH_LENGTH) return this.#cut(false);
    this.#values += values.length;
    const { text, name } = path;
    const leaf: Leaf = { path: text, name, isList, values, readings: [], holdsIds: false };
    for (const value of values) {
      const reading = readFieldValue(name, value);
      leaf.readings.push(reading);
      leaf.holdsIds ||= reading?.type === "id";
    }
    this.leaves.set(text, leaf);
    this.#added.push(leaf);
  }
}
