import type { Scalar, Value } from "@overrule/core";
import type { Leaf } from "./flatten.ts";
import { idText } from "./ids.ts";

type Part = "fact" | "argument";

/** Replaces the ids and the withheld values of one trace with `#1` and `~1`, and remembers what each stood for. */
export class StandIns {
  readonly #byValue = { "#": new Map<string, string>(), "~": new Map<string, string>() };
  readonly #originals = new Map<unknown, unknown>();
  /** The first time that each date argument gave for a day. */
  readonly #times = new Map<string, number>();

  /** Only a date's day is stored, so an edit of its time alone would look like an acceptance. */
  #isAnotherTime(place: string, value: unknown) {
    const time = typeof value === "number" ? value : Date.parse(`${value}`);
    if (!this.#times.has(place)) this.#times.set(place, time);
    return !Object.is(this.#times.get(place), time);
  }

  #standIn(sign: "#" | "~", value: unknown) {
    const text = idText(value);
    let standIn = this.#byValue[sign].get(text);
    if (!standIn) {
      standIn = sign + (this.#originals.size + 1);
      this.#originals.set(standIn, value);
      this.#byValue[sign].set(text, standIn);
    }
    return standIn;
  }

  #valueAt({ path, values, readings }: Leaf, index: number, part: Part, areIds: boolean): Scalar | null {
    const [found, value] = [readings[index], values[index]];
    if (!found) return null;
    if (found.type === "id" || (areIds && found.type === "choice")) return this.#standIn("#", value);
    if (found.type === "withheld") return part === "fact" ? "~" : this.#standIn("~", value);
    if (found.type === "date" && part === "argument" && this.#isAnotherTime(`${path} ${index} ${found.value}`, value))
      return this.#standIn("~", value);
    return found.value ?? null;
  }

  /** A leaf as a trace holds it. A withheld argument is numbered, so that an edit of it shows; a fact is not. */
  valueOf(leaf: Leaf, part: Part): Value | undefined {
    const { values, readings, isList, holdsIds } = leaf;
    // Some ids in a list such as ["NO6JO3", "UHDAHF"] do not look like ids alone, so the majority
    // decides.
    const areIds = isList && holdsIds && readings.filter((found) => found?.type === "id").length * 2 >= readings.length;
    const read = values.map((_, index) => this.#valueAt(leaf, index, part, areIds));
    return isList ? read : (read[0] ?? undefined);
  }

  original = (value: unknown) => (this.#originals.has(value) ? this.#originals.get(value) : value);
}
