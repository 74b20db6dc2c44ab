import { type Action, isAbsent, isEmptyList, NO_CALL, parsed, sameValue } from "@overrule/core";
import { keyInPath } from "./paths.ts";
import { isObject, type JsonObject } from "./results.ts";

/** An action's `decision` is the tool name, so an argument called `decision` is renamed. */
export const parameterName = (path: string) => (path === "decision" ? "decision_argument" : path);
const pathOf = (parameter: string) => (parameter === "decision_argument" ? "decision" : parameter);

const keyIn = (object: JsonObject, segment: string) =>
  Object.keys(object).find((key) => keyInPath(key) === segment) ?? keyInPath(segment);

/** Only a date's day is stored, so a new day keeps the agent's time of day and notation. */
function asDateBefore(value: string, before: string) {
  if (!/^\d{4}-\d\d-\d\d$/.test(value)) return value;
  if (/^\d{4}-\d\d-\d\d[T ]/.test(before)) return value + before.slice(10);
  const [dotted] = /^\d\d?\.\d\d?\.\d{4}/.exec(before) ?? [];
  return dotted ? before.replace(dotted, value.split("-").reverse().join(".")) : value;
}

/** A tool that takes its amounts as strings gets the new one as a string too, with its currency and decimal mark. */
function asBefore(value: unknown, before: unknown) {
  if (typeof before === "number" && typeof value === "string" && /^\d+$/.test(value)) return Number(value);
  if (typeof before !== "string") return value;
  if (typeof value === "string") return asDateBefore(value, before);
  const [, prefix = "", digits = "", suffix = ""] = /^([^\d.,-]*)-?(\d[\d.,]*)([^\d.,]*)$/.exec(before) ?? [];
  if (typeof value !== "number" || !digits) return String(value);
  // "15%" was read as 0.15.
  if (suffix.includes("%")) return prefix + Number((value * 100).toFixed(6)) + suffix;
  const mark = /([.,])\d\d$/.exec(digits)?.[1];
  return prefix + (mark ? value.toFixed(2).replace(".", mark) : String(value)) + suffix;
}

const holdsJson = (node: unknown) => typeof node === "string" && /^[{[]/.test(node) && typeof parsed(node) === "object";

/** An argument may be JSON inside a string, and must stay so. */
function insideJson(node: unknown, change: (value: unknown) => unknown) {
  if (!holdsJson(node)) return change(node);
  const changed = change(parsed(node));
  return isEmptied(changed) ? changed : JSON.stringify(changed);
}

const isEmptied = (node: unknown): boolean =>
  Array.isArray(node) ? node.length > 0 && node.every(isEmptied) : isObject(node) && Object.keys(node).length === 0;

const withoutItems = (list: unknown) => (holdsJson(list) ? "[]" : isObject(list) ? {} : []);

/**
 * A copy of `node` without the value at a path, in every item of a list. An object or a list that this empties goes too.
 * With `onlyItems`, the value is a list, which stays and is emptied.
 */
function without(node: unknown, path: string[], onlyItems = false): unknown {
  if (Array.isArray(node)) return node.map((item) => without(item, path, onlyItems));
  if (!isObject(node)) return node;
  const [segment = "", ...rest] = path;
  const isList = segment.endsWith("[]");
  const key = keyIn(node, isList ? segment.slice(0, -2) : segment);
  const { [key]: before, ...others } = node;
  if (rest.length === 0 && onlyItems) return { ...node, [key]: withoutItems(before) };
  if (rest.length === 0 || before === undefined) return others;
  const after =
    isList && isObject(before)
      ? Object.fromEntries(Object.entries(before).map(([id, item]) => [id, without(item, rest, onlyItems)]))
      : insideJson(before, (value) => without(value, rest, onlyItems));
  return isEmptied(after) ? others : { ...node, [key]: after };
}

/** A copy of `object` with a new value at a path. A list's values go to its items in order. */
function withValue(object: JsonObject, [segment = "", ...rest]: string[], value: unknown): JsonObject {
  const isList = segment.endsWith("[]");
  const key = keyIn(object, isList ? segment.slice(0, -2) : segment);
  const { [key]: before, ...others } = object;
  if (holdsJson(before) && (isList || rest.length > 0)) {
    const inner = (old: unknown) => withValue({ [key]: old }, [segment, ...rest], value)[key];
    return { ...object, [key]: insideJson(before, inner) };
  }
  const set = (old: unknown, given: unknown) =>
    rest.length > 0 ? withValue(isObject(old) ? old : {}, rest, given) : asBefore(given, old);
  if (rest.length === 0 && (isAbsent(value) || value === null)) return others;
  if (!isList) return { ...object, [key]: set(before, value) };
  const items = [value].flat();
  if (isObject(before)) {
    const entries = Object.entries(before).map(([id, old], index) => {
      const given = items[index];
      return [id, isObject(old) ? set(old, given) : rest[0] === "value" ? asBefore(given, old) : old];
    });
    return { ...object, [key]: Object.fromEntries(entries) };
  }
  const olds = Array.isArray(before) ? before : [];
  return { ...object, [key]: items.map((item, index) => set(olds[index] ?? (rest.length > 0 ? {} : olds[0]), item)) };
}

/**
 * Converts an advised action back into a tool call. Arguments that the advice does not change stay
 * exactly as the agent wrote them.
 */
export function advisedCall(
  proposal: { arguments: JsonObject; action: Action },
  advised: Action | null,
  original: (standIn: unknown) => unknown,
) {
  if (!advised || advised.decision === NO_CALL) return null;
  const { decision, ...parameters } = advised;
  const topKeys = new Set(Object.keys(parameters).map((name) => pathOf(name).split(/[.[]/)[0]));
  const isKept = ([key]: [string, unknown]) => decision === proposal.action.decision || topKeys.has(keyInPath(key));
  let args = Object.fromEntries(Object.entries(proposal.arguments).filter(isKept));
  for (const [name, value] of Object.entries(parameters)) {
    const before = proposal.action[name];
    if (before !== undefined && sameValue(before, value)) continue;
    const path = pathOf(name).split(".");
    if (isAbsent(value) || isEmptyList(value)) args = without(args, path, isEmptyList(value)) as JsonObject;
    else args = withValue(args, path, Array.isArray(value) ? value.map(original) : original(value));
  }
  return { name: decision, arguments: args };
}
