import { readFieldValue } from "@overrule/core";
import type { FieldName } from "@overrule/language";
import { Flattener, type Leaf } from "./flatten.ts";
import { Path } from "./paths.ts";
import { argumentsOf, isObject, readResult, recordName } from "./results.ts";
import type { PastCall } from "./run.ts";

/** An id, with the words of the field that holds it. */
export interface Key {
  id: string;
  stem: readonly string[];
}

/** A finished call, as far as it can be read without knowing which record is wanted. */
export interface Lookup {
  tool: string;
  record: string;
  value: unknown;
  failed: boolean;
  isTooLarge: boolean;
  /** The ids that name its record: those in its arguments, and the result's own. */
  keys: Key[];
  hasIdArgument: boolean;
  /** Its other string arguments, such as a search's terms. */
  terms: Leaf[];
}

export const idText = (value: unknown) => String(value).trim();

export const isIdAt = (name: FieldName, value: unknown) => readFieldValue(name, value)?.type === "id";

function read(call: PastCall): Lookup {
  const record = recordName(call.name);
  const recordStem = Path.of(record).words;
  const { value, failed, isTooLarge } = readResult(call.result, record);
  const keys: Key[] = [];
  const terms: Leaf[] = [];
  let isAskedById = false;
  for (const leaf of new Flattener().add("", [argumentsOf(call.arguments) ?? {}], false)) {
    const ids = leaf.values.filter((_, index) => leaf.readings[index]?.type === "id");
    const stem = leaf.name.stem.length > 0 ? leaf.name.stem : recordStem;
    for (const id of ids) keys.push({ id: idText(id), stem });
    isAskedById ||= ids.length > 0 && !leaf.name.personal;
    if (ids.length === 0 && typeof leaf.values[0] === "string") terms.push(leaf);
  }
  const hasIdArgument = keys.length > 0;
  const path = Path.of(record);
  const inResult = Object.entries(isObject(value) ? value : {}).flatMap(([key, id]): Key | [] => {
    const name = path.child(key)?.name;
    return name?.isId && isIdAt(name, id) ? { id: idText(id), stem: name.stem } : [];
  });
  // `order_id` or `id` is an order's own id, while its `user_id` refers to another record. If a
  // record was found by e-mail address or name, its id may not be named after the tool, so the
  // first id is used.
  const isSearch = !isAskedById && keys.length + terms.length > 0;
  const own = inResult.find(({ stem }) => stem.join() === recordStem.join()) ?? (isSearch ? inResult[0] : undefined);
  if (own && !keys.some(({ id }) => id === own.id)) keys.push(own);
  const isPlain = typeof value !== "object" && value !== undefined;
  return {
    tool: call.name,
    record,
    value: isPlain ? { result: value } : value,
    failed: !!(call.failed || failed),
    isTooLarge: !!isTooLarge,
    keys,
    hasIdArgument,
    terms,
  };
}

const lookups = new WeakMap<PastCall, { result: unknown; lookup: Lookup }>();

export function lookupOf(call: PastCall) {
  const held = lookups.get(call);
  if (held && held.result === call.result) return held.lookup;
  const lookup = read(call);
  lookups.set(call, { result: call.result, lookup });
  return lookup;
}

/** Whether a call failed, by its own mark or by what its result says. */
export const hasFailed = (call: PastCall) => lookupOf(call).failed;
