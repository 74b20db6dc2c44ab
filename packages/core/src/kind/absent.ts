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
