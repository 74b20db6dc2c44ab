import { fold } from "./values.ts";

/** In an edited call, an argument that only the other side has. */
export const ABSENT = "~0";
export const absentAt = (path: string) => (path.includes("[]") ? [ABSENT] : ABSENT);
export const isAbsent = (value: unknown) =>
  value === undefined || value === ABSENT || (Array.isArray(value) && value[0] === ABSENT);

const shapeless = (path: string) => `${fold(path.replaceAll("[]", ""))}.`;

/** The names under which a flat call gives an argument, in any spelling, and as a list or an object too. */
export const namesGiving = (call: object, argument: string) =>
  Object.keys(call).filter((name) => name !== "decision" && shapeless(name).startsWith(shapeless(argument)));

export const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;

/** The lists that a path leads through or to: `items[]` for `items[].price`. */
export const listsOn = (path: string) => Array.from(path.matchAll(/\[\]/g), ({ index }) => path.slice(0, index + 2));

/** Whether a flat call has no such argument because it gives an empty list there. */
export const isEmptiedIn = (call: Record<string, unknown>, path: string) =>
  listsOn(path).some((list) => isEmptyList(call[list]));

/** Empties a list in a flat call. A list that the call `asGiven` does not have is not added. */
export function emptyList(call: Record<string, unknown>, list: string, asGiven?: Record<string, unknown>) {
  const isGiven = !asGiven || namesGiving(asGiven, list).some((name) => !isAbsent(asGiven[name]));
  for (const name of namesGiving(call, list)) delete call[name];
  if (isGiven) call[list] = [];
}
