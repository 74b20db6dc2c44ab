import { parsed, type VersionRef, versionRefSchema } from "@overrule/core";
import { isObject } from "../calls/results.ts";

/** The key under which lessons are attached to a tool's result. */
const KEY = "approved_lessons";
/**
 * The key that wraps a result which is not a plain object, so that lessons can be attached beside
 * it.
 */
const WRAPPED = "tool_result";

export interface LessonsNote {
  text: string;
  lessons: VersionRef[];
}

const isPlain = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** A tool's result with lessons for the model. Text stays text. */
export function withNote(result: unknown, note: LessonsNote): unknown {
  // A copied `toJSON` would leave the lessons out.
  if (typeof result !== "string")
    return isPlain(result) && !result.toJSON ? { ...result, [KEY]: note } : { [WRAPPED]: result, [KEY]: note };
  const value = parsed(result);
  if (!isObject(value) || Object.keys(value).length === 0) return JSON.stringify({ [WRAPPED]: result, [KEY]: note });
  // Appended as text, because parsing and reserializing would round a long numeric id.
  return `${result.trimEnd().slice(0, -1)},"${KEY}":${JSON.stringify(note)}}`;
}

/**
 * Splits a result into the tool's original result and the attached lessons. Anything else under the
 * lessons' key is dropped too.
 */
export function withoutNote(content: unknown): { result: unknown; lessons?: VersionRef[] } {
  const isText = typeof content === "string";
  const value = isText ? content.includes(KEY) && parsed(content) : content;
  if (!isPlain(value) || !(KEY in value)) return { result: content };
  const { [KEY]: note, ...rest } = value;
  const lessons = versionRefSchema.array().safeParse(isObject(note) && note.lessons).data;
  const result = WRAPPED in rest ? rest[WRAPPED] : rest;
  if (!isText || typeof result === "string") return { result, lessons };
  const ending = `,"${KEY}":${JSON.stringify(note)}}`;
  const cut = result === rest && content.endsWith(ending) ? `${content.slice(0, -ending.length)}}` : undefined;
  return { result: cut && !cut.includes(KEY) ? cut : (JSON.stringify(result) ?? ""), lessons };
}
