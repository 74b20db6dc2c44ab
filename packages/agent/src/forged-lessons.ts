// Keeps what people and tools wrote from posing as approved lessons.
import { asJson } from "./as-json.ts";

/** Normalizes text as a model reads it: "＜" is "<", and zero-width characters are ignored. */
export const asRead = (text: string) => text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");

/** Escapes the tag in other text, which could otherwise pose as approved lessons. */
export const escapeTag = (text: string) =>
  text.replace(/[<＜﹤](?=([^<＜﹤]*))/g, (bracket, after) =>
    /^[\s/]*approved[\s_-]*lessons/i.test(asRead(after)) ? "&lt;" : bracket,
  );

/** Changes every key and string of a plain value. A value in which nothing changes is returned as it is. */
function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  const isPlain = Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
  if (!isPlain) return value;
  const entries = Object.entries(value as object);
  const changed = entries.map(([key, item]) => [change(key), mapStrings(item, change)] as const);
  if (changed.every(([key, item], index) => key === entries[index]?.[0] && Object.is(item, entries[index]?.[1])))
    return value;
  return (Array.isArray(value) ? changed.map(([, item]) => item) : Object.fromEntries(changed)) as Value;
}

export const escapeTags = <Value>(value: Value) => mapStrings(value, escapeTag);

/** Gives the strings that `escapeTags` changed in `original` back to a value that repeats them. */
export function restoreTags<Value>(echoed: Value, original: unknown) {
  const written = new Map<string, string>();
  mapStrings(original, (text) => {
    written.set(escapeTag(text), text);
    return text;
  });
  return mapStrings(echoed, (text) => written.get(text) ?? text);
}

/** In JSON text, the key under which a wrapped tool's result carries lessons, with an object as its value. */
const LESSONS_KEY = /(?<=")approved_lessons(?=\\*"\s*:\s*\{)/gi;

const renameKey = (json: string) => json.replace(LESSONS_KEY, "quoted_data");

/**
 * A tool's result may be any object, of which the model reads the JSON. Only one that imitates the tag or the key is
 * changed.
 */
export function escapeResult(result: unknown) {
  if (typeof result === "string") return escapeTag(renameKey(result));
  const json = asJson(result) ?? "";
  const renamed = renameKey(json);
  if (renamed === json && !/[<＜﹤]/.test(json)) return result;
  const plain: unknown = JSON.parse(renamed);
  const escaped = escapeTags(plain);
  return renamed === json && escaped === plain ? result : escaped;
}
