// A tool's schema or signature fills in the arguments that a model leaves out, before any wrapper sees the call.
import { type Action, isAbsent, sameValue } from "@overrule/core";
import { readCall } from "./read-call.ts";
import { isObject } from "./results.ts";

/** The parts of `value` for which a JSON Schema has a default, each replaced by that default. */
export function defaultsFor(value: unknown, schema: unknown): unknown {
  if (!isObject(schema)) return undefined;
  const { properties, items, anyOf = schema.oneOf } = schema;
  if (Array.isArray(value) && isObject(items) && schema.default === undefined)
    return value.map((item) => defaultsFor(item, items) ?? null);
  if (isObject(value) && isObject(properties))
    return Object.fromEntries(Object.keys(value).map((key) => [key, defaultsFor(value[key], properties[key])]));
  const branches = Array.isArray(anyOf) ? anyOf.map((branch) => defaultsFor(value, branch)) : [];
  return schema.default ?? branches.find((each) => each !== undefined);
}

/** The arguments that an advised action leaves out. */
export const omittedBy = (advised: Action | null | undefined) =>
  Object.entries(advised ?? {}).flatMap(([name, value]) => (isAbsent(value) ? name : []));

/**
 * A proposal without the `omitted` arguments that have their default values, as those already are as good as left out.
 * Undefined if there are none.
 */
export function withoutDefaults(proposed: Action, omitted: readonly string[], defaults: unknown) {
  if (!isObject(defaults) || omitted.length === 0) return undefined;
  const filledIn = readCall({ calls: [] }, { name: proposed.decision, arguments: defaults }).proposed;
  // An id or a text has a stand-in, whose number says nothing about its value.
  const isDefault = (name: string) => !/^[#~]/.test(`${proposed[name]}`) && sameValue(proposed[name], filledIn[name]);
  const kept = Object.entries(proposed).filter(([name]) => !(omitted.includes(name) && isDefault(name)));
  return kept.length < Object.keys(proposed).length ? (Object.fromEntries(kept) as Action) : undefined;
}
