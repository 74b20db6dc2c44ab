import { argumentsIn } from "@overrule/core";
import { singular, wordsOfKey } from "@overrule/language";
import { isError } from "./failures.ts";
import { recordsInText } from "./labelled-text.ts";
import { parsedResult } from "./python-text.ts";
import { CALL_LIMITS } from "./run.ts";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A call's arguments, or undefined where they are not one JSON object. */
export function argumentsOf(given: unknown) {
  const value = typeof given === "string" ? argumentsIn(given.trim()) : (given ?? {});
  return isObject(value) ? value : undefined;
}

const PAYLOAD =
  /^(?:data|results?|output|response|payload|body|value|json|content|matches|hits|records|rows|edges|nodes)$/i;
const METADATA =
  /^(?:ok|success|status|status_?code|code|message|errors?|is_?error|warnings|_?meta|metadata|_?links|extensions|headers|request_?id|trace_?id|jsonrpc|type|object|pagination|page|next|next_?cursor|has_?more|count|total_?(?:count|results|pages)|page_?(?:size|info)|per_?page|offset|cursor)$/i;

const isTextBlocks = (value: unknown): value is { text: string }[] =>
  Array.isArray(value) &&
  value.some((block) => block?.type === "text" && typeof block.text === "string") &&
  value.every((block) => /^(?:text|image|audio|resource|resource_link)$/.test(block?.type));

const isResource = (value: unknown): value is JsonObject & { attributes: JsonObject } =>
  isObject(value) && isObject(value.attributes) && "id" in value && typeof value.type === "string";

/** A JSON:API resource as a plain record, with `policy_id` for its relationship `policy`. */
function recordOfResource(resource: unknown) {
  if (!isResource(resource)) return resource;
  const { attributes, relationships, links: _, ...rest } = resource;
  const related = Object.entries(isObject(relationships) ? relationships : {}).flatMap(([name, link]) => {
    const data = isObject(link) ? link.data : undefined;
    if (Array.isArray(data)) return [[`${singular(name)}_ids`, data.map((one) => one?.id)]];
    return isObject(data) ? [[`${name}_id`, data.id]] : [];
  });
  return { ...rest, ...attributes, ...Object.fromEntries(related), id: rest.id };
}

const JSON_START = /^\s*["[{]/;

/** Unwraps one envelope, or returns the value itself if it is not one. */
function unwrapEnvelope(value: unknown, record: string): unknown {
  if (typeof value === "string") return JSON_START.test(value) ? parsedResult(value) : recordsInText(value);
  if (isTextBlocks(value)) {
    const parts = value.flatMap(({ text }) => (text === undefined ? [] : [unwrapEnvelope(text, record)]));
    const records = parts.filter((part) => typeof part === "object");
    return records.length > 1 ? records : (records[0] ?? parts[0]);
  }
  if (!isObject(value)) return value;
  if (isResource(value)) return recordOfResource(value);
  if (Array.isArray(value.data) && value.data.some(isResource)) return value.data.map(recordOfResource);
  if (isResource(value.data)) return value.data;
  if (isObject(value.structuredContent)) return value.structuredContent;
  const [key, ...others] = Object.keys(value).filter((name) => !METADATA.test(name));
  if (key === undefined || others.length > 0) return value;
  const inner = value[key];
  const isNested = typeof inner === "object" || (typeof inner === "string" && /^\s*[[{]/.test(inner));
  if (PAYLOAD.test(key)) return isNested || value.type === "text" ? inner : value;
  return isNested && singular(wordsOfKey(key).join("_")) === singular(record) ? inner : value;
}

const MAX_ENVELOPES = 6;

/** A tool's result without its envelopes: `data`, MCP content blocks, or JSON inside a string. */
export function readResult(given: unknown, record: string): { value?: unknown; failed?: true; isTooLarge?: true } {
  let value = given;
  for (let round = 0; round < MAX_ENVELOPES; round++) {
    const texts = isTextBlocks(value) ? value.map(({ text }) => text) : [value];
    if (texts.some((text) => typeof text === "string" && text.length > CALL_LIMITS.characters))
      return { isTooLarge: true };
    const inner = unwrapEnvelope(value, record);
    const wasJson = typeof value === "string" && inner !== value && JSON_START.test(value);
    if (!wasJson && isError(value)) return { failed: true };
    if (inner === value) break;
    value = inner;
  }
  return { value };
}
