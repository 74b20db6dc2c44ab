import { fieldName, readFieldValue, singular } from "@overrule/core";
import { Flattener, keyInPath, type Leaf } from "./flatten.ts";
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

export const isIdAt = ({ name }: Pick<Leaf, "name">, value: unknown) => readFieldValue(name, value)?.type === "id";

function read(call: PastCall): Lookup {
  const record = recordName(call.name);
  const recordStem = record.split("_").map(singular);
  const { value, failed, isTooLarge } = readResult(call.result, record);
  const keys: Key[] = [];
  const terms: Leaf[] = [];
  for (const leaf of new Flattener().add("", [argumentsOf(call.arguments) ?? {}], false)) {
    const ids = leaf.values.filter((one) => isIdAt(leaf, one));
    const stem = leaf.name.stem.length > 0 ? leaf.name.stem : recordStem;
    for (const id of ids) keys.push({ id: idText(id), stem });
    if (ids.length === 0 && typeof leaf.values[0] === "string") terms.push(leaf);
  }
  const hasIdArgument = keys.length > 0;
  // `order_id` or `id` is an order's own. Its `user_id` names another record.
  for (const [key, id] of isObject(value) ? Object.entries(value) : []) {
    const name = fieldName(`${record}.${keyInPath(key)}`);
    const isOwn = name.isId && name.stem.join() === recordStem.join() && isIdAt({ name }, id);
    if (isOwn && !keys.some((known) => known.id === idText(id))) keys.push({ id: idText(id), stem: recordStem });
  }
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
