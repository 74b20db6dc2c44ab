import type { Condition, Reach } from "./condition.ts";
import { evaluateAll, ISO_DAY } from "./evaluate.ts";

/** How much one fact's answers may take up. Past it, new ones are worked out each time. */
const MOST_BYTES = 16 * 2 ** 20;

/**
 * What one fact says of every clause (a trigger or an exception), a bit for each: in the first half whether it may
 * hold, in the second whether it surely does.
 */
type Answers = Int32Array;

/** Values between the same two bounds get one number, and each bound one of its own. */
function stretchOf<Value>(bounds: readonly Value[], value: Value) {
  let [low, high] = [0, bounds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((bounds[middle] as Value) < value) low = middle + 1;
    else high = middle;
  }
  return 2 * low + +(bounds[low] === value);
}

/** Values that no condition tells apart share their answers, which `evaluate` gives for the first of them. */
function answersOn(fact: string, clauses: ReadonlyMap<number, Condition[]>, words: number) {
  const values = [...clauses.values()].flat().map((condition) => ("value" in condition ? condition.value : null));
  const numbers = [...new Set(values.filter((value) => typeof value === "number"))].sort((a, b) => a - b);
  const days = [...new Set(values.filter((value) => typeof value === "string"))].sort();
  const named = new Set(values.filter((value) => Array.isArray(value)).flat());
  const known = new Map<unknown, Answers>();

  function sortOf(value: unknown) {
    if (typeof value === "number") return Number.isFinite(value) ? stretchOf(numbers, value) : -1;
    if (typeof value !== "string")
      return typeof value === "boolean" ? value : value === undefined || value === null ? null : -1;
    if (named.has(value)) return value;
    return days.length > 0 && ISO_DAY.test(value) ? -3 - stretchOf(days, value) : -2;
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
    if (known.size * answers.byteLength < MOST_BYTES) known.set(sort, answers);
    return answers;
  };
}

/** Gives the same answers as `applies` on each lesson, for all of them at once. */
export function createMatcher<Lesson extends Reach>(lessons: readonly Lesson[]) {
  const clauses = lessons.map(({ trigger }) => trigger);
  const exceptionsFrom = [
    ...lessons.map(({ exceptions }) => clauses.push(...exceptions) - exceptions.length),
    clauses.length,
  ];
  const words = Math.ceil(clauses.length / 32);

  const byFact = new Map<string, Map<number, Condition[]>>();
  clauses.forEach((conditions, clause) => {
    for (const condition of conditions) {
      const ofFact = byFact.get(condition.fact) ?? new Map<number, Condition[]>();
      byFact.set(condition.fact, ofFact.set(clause, [...(ofFact.get(clause) ?? []), condition]));
    }
  });
  const readers = [...byFact].map(([fact, its]) => ({ fact, answersTo: answersOn(fact, its, words) }));
  const all = new Int32Array(2 * words);
  const mayHold = (clause: number) => (all[clause >> 5] as number) & (1 << clause);
  const holds = (clause: number) => (all[words + (clause >> 5)] as number) & (1 << clause);

  return (facts: Readonly<Record<string, unknown>>) => {
    all.fill(-1);
    for (const { fact, answersTo } of readers) {
      const answers = answersTo(Object.hasOwn(facts, fact) ? facts[fact] : undefined);
      for (let word = 0; word < all.length; word++) all[word] = (all[word] as number) & (answers[word] as number);
    }

    const found = { applying: [] as Lesson[], unknown: [] as Lesson[] };
    for (let word = 0; word * 32 < lessons.length; word++) {
      for (let bits = all[word] as number; bits !== 0; bits &= bits - 1) {
        const index = word * 32 + 31 - Math.clz32(bits & -bits);
        if (index >= lessons.length) break;
        let list: Lesson[] | undefined = holds(index) ? found.applying : found.unknown;
        const end = exceptionsFrom[index + 1] as number;
        for (let clause = exceptionsFrom[index] as number; list && clause < end; clause++) {
          if (mayHold(clause)) list = holds(clause) ? undefined : found.unknown;
        }
        list?.push(lessons[index] as Lesson);
      }
    }
    return found;
  };
}
