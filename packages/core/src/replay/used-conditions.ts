import { type Condition, conditionsOf, isBound, type Reach } from "../condition/condition.ts";
import { ChoiceColumn } from "../history/column.ts";
import type { History } from "../history/history.ts";
import { isAboutTool } from "../lesson/call-effect.ts";

/** However many conditions are in use, a new fact or threshold keeps a third of its prior probability. */
const MAX_REUSE = 2 / 3;
/** After this many conditions on a fact, the next one is as likely to repeat a split as to make a new one. */
const NEW_SPLIT_WEIGHT = 3;

/**
 * The code length under a mixture model. With probability `reuse` the pick repeats an earlier one, of which it has this
 * `share`. Otherwise it is new.
 */
const mixtureBits = (freshBits: number, reuse: number, share: number) => {
  const weight = Math.min(MAX_REUSE, reuse);
  return -Math.log2((1 - weight) * 2 ** -freshBits + weight * share);
};

/**
 * The conditions of a kind's other rules, as an adaptive prior for the next. A policy keeps coming back to the same few
 * facts and thresholds, so repeating one is a smaller coincidence, and takes less evidence, than finding a new one.
 */
export class UsedConditions {
  readonly #byFact = new Map<string, Condition[]>();
  #count = 0;

  constructor(
    private readonly history: History,
    rules: readonly Reach[],
  ) {
    for (const condition of rules.flatMap(conditionsOf)) {
      if (isAboutTool(condition)) continue;
      const uses = this.#byFact.get(condition.fact) ?? [];
      uses.push(condition);
      this.#byFact.set(condition.fact, uses);
      this.#count++;
    }
  }

  /** The bits to name a fact that would otherwise take `freshBits`. */
  factBits(fact: string, freshBits: number) {
    if (this.#count === 0) return freshBits;
    const uses = this.#byFact.get(fact)?.length ?? 0;
    return mixtureBits(freshBits, this.#count / (this.#count + this.history.columns.size), uses / this.#count);
  }

  /** The same for a condition's threshold or choices. Either side of an earlier split may be meant. */
  valueBits(condition: Condition, freshBits: number) {
    const uses = this.#byFact.get(condition.fact);
    if (!uses) return freshBits;
    const alike = uses.filter((used) => this.#splitAlike(used, condition)).length;
    return mixtureBits(freshBits, uses.length / (uses.length + NEW_SPLIT_WEIGHT), alike / uses.length / 2);
  }

  /** Whether two conditions on one fact divide the cases in the same place. */
  #splitAlike(a: Condition, b: Condition) {
    if (!("value" in a && "value" in b)) return "value" in a === "value" in b;
    if (isBound(a) && isBound(b)) {
      // On a count, "at most 2" and "at least 3".
      const [upper, lower] = a.op === "atMost" ? [a, b] : [b, a];
      const isNext = upper.op === "atMost" && lower.op === "atLeast" && Number(lower.value) - Number(upper.value) === 1;
      return a.value === b.value || isNext;
    }
    const [ours, theirs] = [a.value, b.value];
    if (!Array.isArray(ours) || !Array.isArray(theirs)) return a.op === b.op;
    const shared = ours.filter((choice) => theirs.includes(choice)).length;
    if (shared > 0) return shared === ours.length && shared === theirs.length;
    const column = this.history.column(a.fact);
    return column instanceof ChoiceColumn && ours.length + theirs.length === column.values.length - 1;
  }
}
