import { asObject } from "@overrule/core";

/** The keywords of JSON Schema that a form is built from. */
export interface JsonSchema {
  $ref?: string;
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  type?: string | string[];
  title?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  format?: string;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
}

export type ResolvedSchema = JsonSchema & { type?: string; nullable?: boolean };

/** A depth limit, because references can be circular. */
const MAX_REFERENCE_DEPTH = 8;

export const typeOf = (value: unknown) =>
  value === null || value === undefined ? undefined : Array.isArray(value) ? "array" : typeof value;

function fits({ type, enum: choices, properties = {}, required = [] }: ResolvedSchema, value: unknown) {
  const object = asObject(value) ?? {};
  const tags = Object.entries(properties).flatMap(([key, part]) =>
    part?.const === undefined ? [] : part.const === object[key],
  );
  if (choices) return choices.includes(value);
  return (
    type?.replace("integer", "number") === typeOf(value) &&
    (tags.length > 0 ? !tags.includes(false) : required.every((key) => key in object))
  );
}

/** Follows references, merges `allOf`, and takes the branch of a union that fits the value. */
export function resolveSchema(given: unknown, root: unknown, value: unknown, depth = 0): ResolvedSchema {
  const { $ref, allOf = [], oneOf, anyOf = oneOf ?? [], type, ...own } = (asObject(given) ?? {}) as JsonSchema;
  if (depth > MAX_REFERENCE_DEPTH) return {};
  const resolve = (schema: unknown) => resolveSchema(schema, root, value, depth + 1);
  const target = $ref
    ?.split("/")
    .slice(1)
    .reduce((held, key) => asObject(held)?.[key], root);
  const all = [
    ...anyOf.map(resolve),
    ...(Array.isArray(type) ? type.map((each) => ({ type: each })) : []),
  ] as ResolvedSchema[];
  const branches = all.filter((branch) => branch.type !== "null");
  let branch =
    branches.find((each) => fits(each, value)) ?? branches.find((each) => each.type === typeOf(value)) ?? branches[0];
  if (branch && branches.every((each) => each.enum))
    branch = { ...branch, enum: branches.flatMap((each) => each.enum) };
  // The tag of a discriminated union offers every branch's value.
  for (const [key, part] of Object.entries(branch?.properties ?? {})) {
    if (part?.const === undefined) continue;
    const tags = branches.flatMap((each) => each.properties?.[key]?.const ?? []);
    branch = { ...branch, properties: { ...branch?.properties, [key]: { ...part, const: undefined, enum: tags } } };
  }
  const parts = [
    ...(target ? [resolve(target)] : []),
    ...allOf.map(resolve),
    branch ?? {},
    own,
    typeof type === "string" ? { type } : {},
  ] as ResolvedSchema[];
  const merged: ResolvedSchema = Object.assign({}, ...parts);
  return {
    ...merged,
    enum: merged.const === undefined ? merged.enum : [merged.const],
    properties: Object.assign({}, ...parts.map((part) => part.properties)),
    required: parts.flatMap((part) => (Array.isArray(part.required) ? part.required : [])),
    nullable: merged.nullable || branches.length < all.length,
  };
}
