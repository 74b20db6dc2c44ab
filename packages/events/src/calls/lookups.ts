import { readFieldValue, recordName } from "@overrule/core";
import { wasUnsuccessful } from "./failures.ts";
import { Flattener, type Leaf } from "./flatten.ts";
import { holdsChoices, idText, type Key, keyAt, markAsIds, mayBeNumericId, stemText } from "./ids.ts";
import { Path } from "./paths.ts";
import { argumentsOf, isObject, readResult } from "./results.ts";
import type { PastCall } from "./run.ts";

/** A finished call, parsed independently of the call whose facts are being collected. */
export interface Lookup {
  tool: string;
  record: string;
  value: unknown;
  failed: boolean;
  /** It gives facts, but did not do its job. */
  isUnsuccessful: boolean;
  isTooLarge: boolean;
  /** The ids that name its record: those in its arguments, and the result's own. */
  keys: Key[];
  hasIdArgument: boolean;
  /** The ids at the top of its result, which may name other records. */
  mentions: Key[];
  /** Its other arguments, such as a search's terms. */
  terms: Leaf[];
  /** Its only argument, where that is a string that does not show itself to be an id. */
  alias: string | undefined;
}

function read(call: PastCall): Lookup {
  const record = recordName(call.name);
  const path = Path.of(record);
  const recordStem = path.words;
  const { value, failed, isTooLarge } = readResult(call.result, record);
  const keys: Key[] = [];
  const terms: Leaf[] = [];
  let isAskedById = false;
  for (const leaf of new Flattener().add("", [argumentsOf(call.arguments) ?? {}], false)) {
    if (leaf.name.stem.at(-1) === recordStem.at(-1) && mayBeNumericId(leaf)) markAsIds(leaf);
    const ids = leaf.values.filter((_, index) => leaf.readings[index]?.type === "id");
    for (const id of ids)
      keys.push(
        leaf.name.stem.length > 0 ? keyAt(leaf.name, id) : { id: idText(id), stem: recordStem, nouns: recordStem },
      );
    isAskedById ||= ids.length > 0 && !leaf.name.personal;
    if (ids.length === 0 && leaf.values.length > 0) terms.push(leaf);
  }
  const hasIdArgument = keys.length > 0;
  const mentions: Key[] = [];
  const fields = isObject(value) ? value : {};
  for (const key of Object.keys(fields)) {
    const id = fields[key];
    const name = typeof id === "object" ? undefined : path.child(key)?.name;
    if (!name || (name.personal && !name.isId) || readFieldValue(name, id)?.type !== "id") continue;
    const mention = keyAt(name, id);
    if (stemText(name.stem) === stemText(recordStem)) mention.nouns = recordStem;
    mentions.push(mention);
  }
  // `order_id` or `id` is an order's own. Its `user_id` names another record. Where a record was found by an e-mail
  // address or a name, its id may not be named after the tool, and then it is the first.
  const texts = terms.filter(({ values }) => typeof values[0] === "string");
  const isSearch = !isAskedById && keys.length + texts.length > 0;
  const own =
    mentions.find(({ stem }) => stemText(stem) === stemText(recordStem)) ?? (isSearch ? mentions[0] : undefined);
  if (own && !keys.some(({ id, stem }) => id === own.id && stemText(stem) === stemText(own.stem))) keys.push(own);
  const [only] = texts;
  const hasAlias = !hasIdArgument && texts.length === 1 && only && !only.isList && holdsChoices(only);
  const whole = typeof value !== "object" && value !== undefined ? { result: value } : value;
  return {
    tool: call.name,
    record,
    value: whole,
    failed: !!(call.failed || failed),
    isUnsuccessful: isObject(whole) && wasUnsuccessful(call.name, whole),
    isTooLarge: !!isTooLarge,
    keys,
    hasIdArgument,
    mentions,
    terms,
    alias: hasAlias ? String(only.values[0]) : undefined,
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
export const hasFailed = (call: PastCall) => lookupOf(call).failed || lookupOf(call).isUnsuccessful;
