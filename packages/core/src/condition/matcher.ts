import { ISO_DATE } from "../days.ts";
import type { Condition, Reach } from "./condition.ts";
import { evaluateAll, PENDING } from "./evaluate.ts";

/** The size limit of one fact's cache of answers. Beyond it, new answers are computed each time. */
const MAX_BYTES = 16 * 2 ** 20;

/**
 * Two bitsets for one value of a fact, with a bit for each clause (a trigger or an exception). The first half says
 * whether the clause may hold, and the second whether it certainly holds.
 */
type Answers = Int32Array;

/** Binary search for a value's interval. Each gap between two bounds has an index, and so does each bound. */
function intervalIndex<Value>(bounds: readonly Value[], value: Value) {
  let [low, high] = [0, bounds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((bounds[middle] as Value) < value) low = middle + 1;
    else high = middle;
  }
  return 2 * low + +(bounds[low] === value);
}

/** Memoizes `evaluate` by equivalence class: values that no condition tells apart share one result. */
function answersOn(fact: string, clauses: ReadonlyMap<number, Condition[]>, words: number) {
  const values = [...clauses.values()].flat().map((condition) => ("value" in condition ? condition.value : null));
  const numbers = [...new Set(values.filter((value) => typeof value === "number"))].sort((a, b) => a - b);
  const days = [...new Set(values.filter((value) => typeof value === "string"))].sort();
  const named = new Set(values.filter((value) => Array.isArray(value)).flat());
  const known = new Map<unknown, Answers>();

  function sortOf(value: unknown) {
    if (typeof value === "number") return Number.isFinite(value) ? intervalIndex(numbers, value) : -1;
    if (typeof value !== "string")
      return typeof value === "boolean" || value === PENDING
        ? value
        : value === undefined || value === null
          ? null
          : -1;
    if (named.has(value)) return value;
    return days.length > 0 && ISO_DATE.test(value) ? -3 - intervalIndex(days, value.slice(0, 10)) : -2;
  }

  return (value: unknown): Answers => {
    const sort = sortOf(value);
    const held = known.get(sort);
    if (held) return held;
    const answers = new Int32Array(2 * words).fill(-1);
    const clear = (half: number, clause: number) => {
      const word = half + (clause >> 5);
      answers[word] = (answers[word] as number) & ~(1 << clause);
    };
    const facts = { [fact]: value };
    for (const [clause, conditions] of clauses) {
      const truth = evaluateAll(conditions, facts);
      if (truth === false) clear(0, clause);
      if (truth !== true) clear(words, clause);
    }
    if (known.size * answers.byteLength < MAX_BYTES) known.set(sort, answers);
    return answers;
  };
}

/**
 * Packs lessons into groups of 32, one bit each. A group has a 32-bit word for its triggers, then one for its lessons'
 * first exceptions, and so on. `used` marks the bits that stand for a clause.
 */
function layOut<Lesson extends Reach>(lessons: readonly Lesson[]) {
  const byFact = new Map<string, Map<number, Condition[]>>();
  const used: number[] = [];
  const groups = [];
  for (let first = 0; first < lessons.length; first += 32) {
    const [members, start] = [lessons.slice(first, first + 32), used.length];
    for (const [bit, { trigger, exceptions }] of members.entries()) {
      for (const [layer, conditions] of [trigger, ...exceptions].entries()) {
        used[start + layer] = (used[start + layer] ?? 0) | (1 << bit);
        const clause = (start + layer) * 32 + bit;
        for (const condition of conditions) {
          const ofFact = byFact.get(condition.fact) ?? new Map<number, Condition[]>();
          byFact.set(condition.fact, ofFact.set(clause, [...(ofFact.get(clause) ?? []), condition]));
        }
      }
    }
    groups.push({ members, start, end: used.length });
  }
  return { byFact, groups, used: Int32Array.from(used) };
}

/** Gives the same answers as `applies` on each lesson, for all of them at once. */
export function createMatcher<Lesson extends Reach>(lessons: readonly Lesson[]) {
  const { byFact, groups, used } = layOut(lessons);
  const words = used.length;
  // The facts that most clauses read come first, since they are the most likely to short-circuit the rest.
  const readers = [...byFact]
    .sort(([, a], [, b]) => b.size - a.size)
    .map(([fact, clauses]) => ({ fact, answersTo: answersOn(fact, clauses, words) }));

  return (facts: Readonly<Record<string, unknown>>) => {
    const answers = readers.map(({ fact, answersTo }) =>
      answersTo(Object.hasOwn(facts, fact) ? facts[fact] : undefined),
    );
    /** The bitwise AND of `some` with every fact's answers. */
    function agreed(word: number, some: number) {
      let bits = some;
      for (let fact = 0; bits !== 0 && fact < answers.length; fact++)
        bits &= (answers[fact] as Answers)[word] as number;
      return bits;
    }

    const found = { applying: [] as Lesson[], unknown: [] as Lesson[] };
    for (const { members, start, end } of groups) {
      let possible = agreed(start, used[start] as number);
      let sure = agreed(words + start, possible);
      for (let word = start + 1; possible !== 0 && word < end; word++) {
        const mayBeExcepted = agreed(word, possible & (used[word] as number));
        possible &= ~agreed(words + word, mayBeExcepted);
        sure &= ~mayBeExcepted;
      }
      for (; possible !== 0; possible &= possible - 1) {
        const bit = possible & -possible;
        (sure & bit ? found.applying : found.unknown).push(members[31 - Math.clz32(bit)] as Lesson);
      }
    }
    return found;
  };
}
