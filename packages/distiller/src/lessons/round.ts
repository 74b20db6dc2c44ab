import {
  type Bound,
  type Condition,
  dateOf,
  dayOf,
  factNamed,
  isBound,
  keep,
  NumberColumn,
  numbersIn,
  REASONS_READ,
  type Reach,
  type Rows,
  tally,
  unitOf,
} from "@overrule/core";
import { functionOf } from "../derived/terms.ts";
import { gainOf, type Task } from "../search/problem.ts";
import { namedCutOffs } from "./cut-offs.ts";
import { waysToCompare } from "./equivalents.ts";

/** The roundest number from `low` to `high`: the one on the coarsest of the grids …, 10, 5, 1, 0.5, … */
export function roundestBetween(low: number, high: number) {
  if (low <= 0 && high >= 0) return 0;
  const middle = (low + high) / 2;
  for (let power = Math.ceil(Math.log10(Math.abs(middle))); power >= -10; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const nearest = Number((Math.round(middle / step) * step).toPrecision(15));
      if (nearest >= low && nearest <= high) return nearest;
    }
  }
  return low;
}

/** A round bound a little beyond the highest stakes in the evidence: between 1.25 and 2 times as much. */
export const reachBeyond = (highest: number) => (highest > 0 ? roundestBetween(highest * 1.25, highest * 2) : 0);

/** A count such as "3 late deliveries" is round as it is. */
export const SMALL_COUNT = 12;
/** The readability penalty for each significant digit, in bits. */
const DIGIT_BITS = 1.5;

/** Policies count days in weeks and months. */
const USUAL_DAYS = [0, 7, 14, 30, 60, 90, 180, 365, 730];
const USUAL_HOURS = [0, 0.25, 0.5, 1, 2, 4, 8, 12, 24, 48, 72];
const USUAL_SHARES = [0.25, 0.5, 0.75, 2, 3];

const digitsOf = (value: number) =>
  Math.abs(value)
    .toExponential()
    .replace(/\.|e.*/g, "")
    .replace(/(.)5$/, "$1").length + (/\d\.\d*5e/.test(value.toExponential()) ? 0.5 : 0);

/** The first of a month if one lies between two days, else the day beside the evidence. */
function roundestDay(inside: number, outside: number, upward: boolean) {
  const first = dayOf(`${dateOf(Math.max(inside, outside)).slice(0, 8)}01`);
  return first > Math.min(inside, outside) ? { value: first, strict: !upward } : { value: inside, strict: false };
}

/** The numbers that the reasons of these rows write, other than a row's own value, as in "delivered 47 days ago". */
function writtenThresholds({ history }: Task, column: NumberColumn, rows: readonly number[]) {
  const written = tally(rows.slice(-REASONS_READ), (row) =>
    numbersIn(history, row).filter((number) => number !== Math.abs(column.cells[row] as number)),
  );
  return written.filter(([, count]) => count * 2 > (written[0]?.[1] ?? 0)).map(([number]) => number);
}

/** A candidate threshold, with its readability penalty in bits. */
interface Option {
  bound: Bound;
  cost: number;
}

/**
 * The thresholds that a person might have chosen: round numbers between the last positive row and the first negative
 * one.
 */
function optionsFor(task: Task, condition: Bound, rows: Rows, sign: 1 | -1): Option[] {
  const { history, weights } = task;
  const { fact } = condition;
  const [column, field] = [history.column(fact), factNamed(history.kind, fact)];
  if (!(column instanceof NumberColumn) || !field) return [];
  const upward = condition.op === "atLeast" || condition.op === "above";
  const direction = upward ? 1 : -1;
  const holds = history.truthOf(condition);

  // Both are multiplied by `direction`, so that upper and lower bounds share this code.
  let [inside, outside] = [Infinity, -Infinity];
  const evidence: number[] = [];
  for (const row of rows) {
    const [place, wanted] = [(column.cells[row] as number) * direction, (weights[row] as number) * sign > 0];
    if (holds(row) === true && wanted) {
      inside = Math.min(inside, place);
      evidence.push(row);
    }
    if (holds(row) === false && !wanted) outside = Math.max(outside, place);
  }
  if (inside === Infinity) return [];
  const option = (value: number, strict: boolean, digits = digitsOf(value)): Option => ({
    bound: {
      fact,
      op: upward ? (strict ? "above" : "atLeast") : strict ? "below" : "atMost",
      value: column.valueFor(value),
    },
    cost: DIGIT_BITS * digits,
  });
  // People say "more than 30 days" and "within 14", but "at least 500".
  const prefersStrict = upward && field.derived !== undefined && functionOf(field) !== "proposed";
  const both = (value: number, digits?: number) =>
    [prefersStrict, !prefersStrict].map((strict) => option(value, strict, digits));
  const edge = inside * direction;
  if (column.holdsDates) {
    const { value, strict } = roundestDay(edge, Math.max(outside, inside - 31) * direction, upward);
    return [option(value, strict, 0)];
  }

  const isInDays = field.derived !== undefined && unitOf(field) === "days";
  const isWithinReach = (value: number) =>
    Math.abs(value - edge) <= Math.abs(edge) * (outside === -Infinity ? 0.75 : 1);
  const written = writtenThresholds(task, column, evidence).filter(isWithinReach);
  const comparison =
    functionOf(field) === "diff" && condition.value === 0 ? [true, false].map((strict) => option(0, strict, -1)) : [];
  const isWhole =
    field.type === "integer" ||
    (Number.isInteger(inside) && rows.subarray(0, 200).every((row) => !((column.cells[row] as number) % 1)));
  if (isWhole && Math.abs(edge) <= SMALL_COUNT && !isInDays) return [...comparison, option(edge, false, 1)];

  // If the nearest counterexample is far away, the threshold stays near the evidence.
  const far = Math.max(outside, inside - Math.abs(inside) / (outside === -Infinity ? 5 : 2)) * direction;
  const inGap = roundestBetween(Math.min(edge, far), Math.max(edge, far));
  const nearby = [0.02, 0.1].map((slack) =>
    roundestBetween(edge - Math.abs(edge) * slack, edge + Math.abs(edge) * slack),
  );
  const usual = (
    isInDays ? USUAL_DAYS : unitOf(field) === "hours" ? USUAL_HOURS : functionOf(field) === "ratio" ? USUAL_SHARES : []
  )
    .map((value) => (edge < 0 && value > 0 ? -value : value))
    .filter((value) => Math.abs(value - edge) <= Math.max(Math.abs(far - edge), Math.abs(edge) / 10, Number(isInDays)));
  // "It has expired", although no case had expired by less than a few days.
  const isNearToday = isInDays && outside <= 0 && inside >= 0 && inside <= SMALL_COUNT;
  return [
    ...comparison,
    ...(isNearToday ? both(0, 0.5) : []),
    ...written.flatMap((value) => both(value, 0)),
    ...usual.flatMap((value) => both(value, 0.9)),
    ...[inGap, ...nearby, edge].flatMap((value) => both(isInDays ? Math.round(value) : value)),
  ];
}

/** The form of a condition, and the threshold, that get the most rows right and are the easiest to read. */
function rounded(task: Task, condition: Condition, rest: Reach, sign: 1 | -1): Condition {
  if (!isBound(condition)) return condition;
  const { history, weights, bitsPerFix } = task;
  const rows = history.select(rest, task.rows);
  const holds = history.truthOf(condition);
  const evidence = keep(rows, (row) => holds(row) === true && (weights[row] as number) * sign > 0);
  const options = [
    ...namedCutOffs(history, condition, evidence).map((bound) => ({ bound, cost: -DIGIT_BITS })),
    ...waysToCompare(history, condition).flatMap((way) => optionsFor(task, way, rows, sign)),
  ];
  const score = ({ bound, cost }: Option) =>
    sign * bitsPerFix * gainOf(weights, history.select({ trigger: [bound], exceptions: [] }, rows)) - cost;
  return options
    .map((option) => ({ bound: option.bound, score: score(option) }))
    .reduce((best, next) => (next.score > best.score ? next : best), { bound: condition, score: -Infinity }).bound;
}

/** Rounds the thresholds. Inherited conditions stay unchanged, since a reviewer has already read them. */
export function withRoundThresholds(task: Task, reach: Reach) {
  const trigger = [...reach.trigger];
  const isKept = (condition: Condition) => task.inherited?.includes(condition);
  trigger.forEach((condition, index) => {
    if (!isKept(condition))
      trigger[index] = rounded(task, condition, { ...reach, trigger: trigger.toSpliced(index, 1) }, 1);
  });
  const exceptions = reach.exceptions.map((exception) =>
    exception.map((condition, index) =>
      isKept(condition)
        ? condition
        : rounded(task, condition, { trigger: [...trigger, ...exception.toSpliced(index, 1)], exceptions: [] }, -1),
    ),
  );
  return { trigger, exceptions };
}
