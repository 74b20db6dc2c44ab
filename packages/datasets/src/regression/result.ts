import { asObject, spelledAs, withSortedKeys } from "@overrule/core";

/** One case of a test, after it has run. */
export interface TestResult {
  /** The line or row of the file. */
  line: number;
  id: string | null;
  passed: boolean;
  /** In words. */
  expected: string;
  actual: string;
  /** The lessons that were recalled. */
  lessons: string[];
  /** Why they were, and why others were withheld. */
  why: string[];
}

/** Half a cent, since a parameter that is computed from a fact is rounded. */
const TOLERANCE = 0.005;

/** Letter case does not matter in a choice, nor order in a list. */
export function isSameValue(expected: unknown, actual: unknown): boolean {
  if (typeof expected === "number" && typeof actual === "number") return Math.abs(expected - actual) < TOLERANCE;
  if (typeof expected === "string" && typeof actual === "string")
    return expected === actual || spelledAs([actual], expected) !== undefined;
  const textOf = (value: unknown) => JSON.stringify(value, withSortedKeys);
  if (Array.isArray(expected) && Array.isArray(actual))
    return textOf(expected.map(textOf).sort()) === textOf(actual.map(textOf).sort());
  const [wanted, found] = [asObject(expected), asObject(actual)];
  if (!wanted || !found) return expected === actual;
  return Object.keys({ ...wanted, ...found }).every((key) => isSameValue(wanted[key], found[key]));
}
