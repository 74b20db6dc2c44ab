import type { Field } from "../kind/spec.ts";
import type { Scalar } from "../names.ts";

/** What some typing means, or what is wrong with it. */
export type Parsed<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

/** How an editor's inputs hold values as text. The console reads "10k", where `<MyData>` has the browser's own inputs. */
export interface Notation {
  read(field: Field, text: string): Parsed<Scalar>;
  write(field: Field | undefined, value: Scalar): string;
}

/** A value's problem, where it is shown away from its field. */
export const problemWith = (label: string, problem: string) => ({
  problem: `For “${label}”: ${problem.charAt(0).toLowerCase()}${problem.slice(1)}`,
});
