import { type FieldName, fieldName, isDataKey, parsed } from "@overrule/core";
import { isObject, type JsonObject } from "./results.ts";
import { CALL_LIMITS } from "./run.ts";

/** The values at one path, as the tool gave them. Outside a list there is one. */
export interface Leaf {
  path: string;
  name: FieldName;
  isList: boolean;
  values: unknown[];
}

/** Finds the items of a list that a call's arguments name, and gives each choice a path of its own. */
export type Picker = (path: string, items: unknown[]) => { path: string; items: unknown[]; isList: boolean }[];

/** A key as a path holds it. */
export const keyInPath = (key: string) => key.replace(/[.[\](),"$\p{C}]|^(?=__proto__$)|^$/gu, "_");

const PERSON_KEY = /^\p{Lu}[\p{Ll}'’-]+,?(?: \p{Lu}[\p{L}'’.-]*)+$/u;

/** Whether an object is a map, whose keys are data: ids, dates, or names with records of one shape under them. */
function isMap(object: JsonObject) {
  const keys = Object.keys(object);
  if (keys.length === 0) return false;
  if (keys.filter(isDataKey).length * 2 > keys.length) return true;
  return keys.every((key) => {
    const item = object[key];
    return isObject(item) && (PERSON_KEY.test(key) || item.id === key || item.name === key);
  });
}

function itemsOf(node: unknown): unknown[] | undefined {
  if (Array.isArray(node)) return node.some(Array.isArray) ? node.flat(CALL_LIMITS.depth) : node;
  if (!isObject(node) || !isMap(node)) return undefined;
  return Object.entries(node).map(([id, item]) => (isObject(item) ? { id, ...item } : { id, value: item }));
}

/** JSON that a tool put into a string, and values such as a Date that know their own JSON. */
function revived(node: unknown) {
  if (typeof node === "string") return node[0] === "{" || node[0] === "[" ? parsed(node) : node;
  if (typeof node === "bigint") return String(node);
  return isObject(node) && typeof node.toJSON === "function" ? node.toJSON() : node;
}

/** Turns nested values into leaves by path, within the limits. The values of one list stay aligned by item. */
export class Flattener {
  readonly leaves = new Map<string, Leaf>();
  isTruncated = false;
  #values = 0;

  constructor(private readonly pick?: Picker) {}

  /** Returns the leaves that it added. With `onlyPicked`, those are the items that the picker finds, and no others. */
  add(path: string, nodes: unknown[], isList: boolean, onlyPicked = false) {
    const added: Leaf[] = [];
    this.#visit(path, nodes, isList, 0, onlyPicked, added);
    return added;
  }

  #visit(path: string, given: unknown[], isList: boolean, depth: number, onlyPicked: boolean, added: Leaf[]) {
    const nodes = given.map(revived);
    if (!nodes.some((node) => typeof node === "object" && node !== null)) {
      if (!onlyPicked && nodes.some((node) => node !== null && node !== undefined))
        this.#keep(path, nodes, isList, added);
      return;
    }
    if (depth >= CALL_LIMITS.depth) return this.#cut(onlyPicked);

    const lists = nodes.map((node) => (path === "" ? undefined : itemsOf(node)));
    if (lists.some(Boolean)) {
      // An item that is unknown stays so in the lists inside it.
      const items = lists.flatMap((list, index) => list ?? (isObject(nodes[index]) || !isList ? [] : [null]));
      // A list that is too long to keep still gives the items that the call names.
      for (const picked of (!isList && this.pick?.(path, items)) || [])
        this.#visit(picked.path, picked.items, picked.isList, depth + 1, false, added);
      if (onlyPicked) return;
      if (items.length > CALL_LIMITS.items) this.#cut(false);
      else if (items.length === 0) this.#keep(`${path}[]`, [], true, added);
      else this.#visit(`${path}[]`, items, true, depth + 1, false, added);
      return;
    }

    const keys = new Set(nodes.flatMap((node) => (isObject(node) ? Object.keys(node) : [])));
    for (const key of keys) {
      if (this.leaves.size >= CALL_LIMITS.fields) return this.#cut(onlyPicked);
      // A stray id or date among the names of fields is no name.
      if (path !== "" && isDataKey(key)) {
        this.#cut(onlyPicked);
        continue;
      }
      const values = nodes.map((node) => (isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined));
      this.#visit(path ? `${path}.${keyInPath(key)}` : keyInPath(key), values, isList, depth + 1, onlyPicked, added);
    }
  }

  #cut(isUnwanted: boolean) {
    this.isTruncated ||= !isUnwanted;
  }

  #keep(path: string, values: unknown[], isList: boolean, added: Leaf[]) {
    const isOver = this.#values + values.length > CALL_LIMITS.values || this.leaves.size >= CALL_LIMITS.fields;
    if (isOver || path.length > LONGEST_PATH) return this.#cut(false);
    this.#values += values.length;
    const leaf = { path, name: fieldName(path), isList, values };
    this.leaves.set(path, leaf);
    added.push(leaf);
  }
}

/** A derived fact holds two paths in a name of at most 256 characters. */
const LONGEST_PATH = 110;
