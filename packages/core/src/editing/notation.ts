import type { Field } from "../kind/spec.ts";
import type { Scalar } from "../names.ts";

/** A parsed value, or an error message. */
export type Parsed<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

/** How an editor's inputs hold values as text. The console reads "10k", where `<MyData>` has the browser's own inputs. */
export interface Notation {
  read(field: Field, text: string): Parsed<Scalar>;
  write(field: Field | undefined, value: Scalar): string;
}

/** Prefixes an error with its field's label, for display away from the field. */
export const problemWith = (label: string, problem: string) => ({
  problem: `For “${label}”: ${problem.charAt(0).toLowerCase()}${problem.slice(1)}`,
});
