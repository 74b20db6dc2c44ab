import { DAY_MS, dayOf, ISO_DATE, timeIn } from "../days.ts";
import { isAbsent } from "../kind/absent.ts";
import type { Action } from "../kind/facts.ts";
import type { Field } from "../kind/spec.ts";
import { type List, type Scalar, sameValue, type Value } from "../names.ts";
import type { FunctionName } from "./expression.ts";

type Known = Value | undefined;

/** How to read a subject, which is one case or one row of a history. */
export interface Source<Subject> {
  fact(name: string): (subject: Subject) => Known;
  /** The time of the proposal, in milliseconds. */
  now(subject: Subject): number | undefined;
  proposed(subject: Subject): Action | null | undefined;
  called(subject: Subject): readonly string[] | undefined;
}

/** Cached, because parsing dominates the cost of evaluation and a history has few distinct dates. */
const parsedDays = new Map<string, number>();

function dayIn(value: Known): number {
  if (typeof value !== "string") return Number.NaN;
  if (value.length > 10) return ISO_DATE.test(value) ? dayIn(value.slice(0, 10)) : Number.NaN;
  let day = parsedDays.get(value);
  if (day === undefined) {
    if (!ISO_DATE.test(value)) return Number.NaN;
    if (parsedDays.size >= 50_000) parsedDays.clear();
    day = dayOf(value);
    parsedDays.set(value, day);
  }
  return day;
}

/** To two decimals, which tells minutes apart. */
const inHours = (milliseconds: number) => finite(Math.round(Math.floor(milliseconds / 60_000) / 0.6) / 100);

const numberIn = (value: Known | null) => (typeof value === "number" ? value : Number.NaN);

/** Rounded to nine places, so that items of 0.1 and 0.2 are not above a total of 0.3. */
function finite(value: number) {
  if (!Number.isFinite(value)) return undefined;
  // Adding 0 turns -0 into 0.
  if (Number.isInteger(value)) return value + 0;
  const scale = Math.abs(value) < 1e4 ? 1e9 : Math.abs(value) < 1e9 ? 1e4 : 1e2;
  return Math.round(value * scale) / scale + 0;
}

/** A list of which every item is known. */
const complete = (list: Known) => (Array.isArray(list) && !list.includes(null) ? (list as Scalar[]) : undefined);

/** True if an item passes, false if all are known to fail, and otherwise unknown. */
const some = (list: Known, passes: (item: Scalar) => boolean) =>
  Array.isArray(list)
    ? list.some((item) => item !== null && passes(item)) || (list.includes(null) ? undefined : false)
    : undefined;

function extreme(list: Known, isBetter: (a: Scalar, b: Scalar) => boolean) {
  const items = complete(list);
  return items?.length ? items.reduce((best, item) => (isBetter(item, best) ? item : best)) : undefined;
}

function among(a: Known, list: Known) {
  const wanted = Array.isArray(a) ? a : [a];
  const found = wanted.map((one) =>
    one === null || one === undefined ? undefined : some(list, (item) => item === one),
  );
  return found.includes(false) ? false : found.length === 0 || found.includes(undefined) ? undefined : true;
}

type Computation = (a: Known, b: Known, value: Scalar | undefined) => Known;

/** A result that depends on a missing value is missing, and so is one that needs an item of an empty list. */
const computations: Record<Exclude<FunctionName, "age" | "ageInHours" | "proposed" | "called">, Computation> = {
  diff: (a, b) => finite(typeof a === "string" ? dayIn(a) - dayIn(b) : numberIn(a) - numberIn(b)),
  diffInHours: (a, b) => inHours(timeIn(a) - timeIn(b)),
  add: (a, b) => finite(numberIn(a) + numberIn(b)),
  ratio: (a, b) => finite(numberIn(a) / numberIn(b)),
  product(a, b) {
    if (!Array.isArray(a) || !Array.isArray(b)) return finite(numberIn(a) * numberIn(b));
    return a.length === b.length ? a.map((item, at) => finite(numberIn(item) * numberIn(b[at])) ?? null) : undefined;
  },
  equal(a, b) {
    if (a === undefined || typeof a !== typeof b) return undefined;
    return Array.isArray(a) && !(complete(a) && complete(b)) ? undefined : sameValue(a, b);
  },
  among,
  count: (list, _, value) =>
    value === undefined
      ? Array.isArray(list)
        ? list.length
        : undefined
      : complete(list)?.filter((item) => item === value).length,
  sum: (list) => finite(complete(list)?.reduce((sum: number, item) => sum + numberIn(item), 0) ?? Number.NaN),
  min: (list) => extreme(list, (a, b) => a < b),
  max: (list) => extreme(list, (a, b) => a > b),
  any: (list, _, value = true) => some(list, (item) => item === value),
  all(list, _, value = true) {
    const someFail = some(list, (item) => item !== value);
    return someFail === undefined || (list as List).length === 0 ? undefined : !someFail;
  },
  first: (list) => (Array.isArray(list) ? (list[0] ?? undefined) : undefined),
  last: (list) => (Array.isArray(list) ? (list.at(-1) ?? undefined) : undefined),
  where(list, tested, value) {
    const tests = complete(tested);
    return Array.isArray(list) && tests?.length === list.length
      ? list.filter((_, at) => tests[at] === value)
      : undefined;
  },
};

/** The one evaluator of derived facts, for recall, check, replay and search. It gives undefined for a missing value. */
export function evaluatorOf<Subject>(field: Field, source: Source<Subject>): (subject: Subject) => Known {
  if (!field.derived) return source.fact(field.name);
  const { expression, operands } = field.derived;
  const { fn, value } = expression;
  const name = expression.args[0] as string;
  if (fn === "called") return (subject) => source.called(subject)?.includes(name);
  if (fn === "proposed")
    return (subject) => {
      const action = source.proposed(subject);
      // Only an edit marks an argument as absent, so a condition that could read the mark would know the outcome.
      return action && Object.hasOwn(action, name) && !isAbsent(action[name]) ? action[name] : undefined;
    };
  const [a = () => undefined, b = () => undefined] = operands.map((operand) => evaluatorOf(operand, source));
  if (fn === "age")
    return (subject) => finite(Math.floor((source.now(subject) ?? Number.NaN) / DAY_MS) - dayIn(a(subject)));
  if (fn === "ageInHours") return (subject) => inHours((source.now(subject) ?? Number.NaN) - timeIn(a(subject)));
  const compute = computations[fn];
  return (subject) => compute(a(subject), b(subject), value);
}
