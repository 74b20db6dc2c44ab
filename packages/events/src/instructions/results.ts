import { MAX_NAME_LENGTH, MAX_NAMES, parsed } from "@overrule/core";
import { Flattener } from "../calls/flatten.ts";
import { isObject } from "../calls/results.ts";
import { withoutNote } from "../reviews/lessons-note.ts";
import { beforeLessons } from "./message-text.ts";

const MAX_DEPTH = 12;

const withoutLessons = (result: unknown) =>
  withoutNote(typeof result === "string" ? beforeLessons(result) : result).result;

/** Every string in a value, including JSON inside strings. The lessons that Overrule attached are left out. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (depth > MAX_DEPTH) return [];
  const inner = parsed(depth === 0 ? withoutLessons(value) : value);
  if (Array.isArray(inner)) return inner.flatMap((item) => stringsIn(item, depth + 1));
  if (!isObject(inner)) return typeof inner === "string" ? [inner] : [];
  return Object.entries(inner).flatMap(([key, item]) => (key === "overrule" ? [] : stringsIn(item, depth + 1)));
}

/** The people's names in tool results, newest first, to redact from what a person wrote. */
export function namesInResults(results: readonly unknown[]) {
  const names = results
    .toReversed()
    .flatMap((result) =>
      new Flattener()
        .add("result", [withoutLessons(result)], false)
        .flatMap(({ name, values }) => (name.personal === "a name" ? values : [])),
    );
  const fitting = names.filter((name): name is string => typeof name === "string" && name.length <= MAX_NAME_LENGTH);
  return [...new Set(fitting)].slice(0, MAX_NAMES);
}
