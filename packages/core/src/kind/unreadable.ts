import { asObject } from "../json.ts";

export const UNREADABLE_PARTS = ["proposal", "answer", "case", "step"] as const;

/** What could not be read. It names only what the kind declares, and never holds a value. */
export interface Unreadable {
  kind: string;
  part: (typeof UNREADABLE_PARTS)[number];
  field?: string;
}

export type OnUnreadable = (error: Error & { unreadable: Unreadable }) => void;

/** An error for `onError`, which carries its report for the preflight. */
export const unreadable = (kind: string, part: Unreadable["part"], problem: string, field?: string) =>
  Object.assign(new Error(`A "${kind}" ${part} could not be read: ${problem}.`), { unreadable: { kind, part, field } });

const raise = (error: Error) => {
  throw error;
};

/** For `minimize`. */
export const onMistyped =
  (kind: string, part: Unreadable["part"], report: OnUnreadable = raise) =>
  (field: string, expected: string) =>
    report(unreadable(kind, part, `"${field}" must be ${expected}`, field));

/** For what `misnamedParameter` finds. */
export const misnamed = (kind: string, field: string) =>
  unreadable(kind, "answer", `"${field}" may be under another key`, field);

export const isUnreadable = (error: unknown): error is Parameters<OnUnreadable>[0] => !!asObject(error)?.unreadable;
