import { type Condition, dateOf, dayOf, factNamed, NumberColumn, type Reach } from "@overrule/core";
import { gainOf, type Task } from "../search/problem.ts";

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
const SMALL_COUNT = 12;
/** What a reviewer would give, in bits, to read one digit fewer. */
const PRICE_OF_A_DIGIT = 1.5;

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

/** Moves a threshold to where a person would put it: a round number between the last row for it and the first against. */
function rounded(task: Task, condition: Condition, rest: Reach, sign: 1 | -1): Condition {
  const { history, weights, worth } = task;
  const { fact } = condition;
  const column = history.columns.get(fact);
  if (!(column instanceof NumberColumn) || !("value" in condition)) return condition;
  const upward = condition.op === "atLeast" || condition.op === "above";
  const direction = upward ? 1 : -1;
  const rows = history.select(rest, task.rows);
  const holds = history.truthOf(condition);

  // Both are measured in the direction in which the condition reaches.
  let [inside, outside] = [Infinity, -Infinity];
  for (const row of rows) {
    const [place, wanted] = [(column.cells[row] as number) * direction, (weights[row] as number) * sign > 0];
    if (holds(row) === true && wanted) inside = Math.min(inside, place);
    if (holds(row) === false && !wanted) outside = Math.max(outside, place);
  }
  if (inside === Infinity) return condition;
  const bound = (value: number, strict: boolean): Condition => ({
    fact,
    op: upward ? (strict ? "above" : "atLeast") : strict ? "below" : "atMost",
    value: column.valueFor(value),
  });
  const edge = inside * direction;
  if (column.holdsDates) {
    const { value, strict } = roundestDay(edge, Math.max(outside, inside - 31) * direction, upward);
    return bound(value, strict);
  }
  const isWhole =
    factNamed(history.kind, fact)?.type === "integer" ||
    (Number.isInteger(inside) && rows.subarray(0, 200).every((row) => !((column.cells[row] as number) % 1)));
  if (isWhole && Math.abs(edge) <= SMALL_COUNT) return bound(edge, false);

  // With nothing against it for a long way, the threshold stays near the evidence.
  const far = Math.max(outside, inside - Math.abs(inside) / (outside === -Infinity ? 5 : 2)) * direction;
  const inGap = roundestBetween(Math.min(edge, far), Math.max(edge, far));
  const nearby = [0.02, 0.1].map((slack) =>
    roundestBetween(edge - Math.abs(edge) * slack, edge + Math.abs(edge) * slack),
  );
  const options = [inGap, ...nearby, edge].flatMap((value) => [bound(value, false), bound(value, true)]);
  const merit = (option: Condition) =>
    sign * worth * gainOf(weights, history.select({ trigger: [option], exceptions: [] }, rows)) -
    PRICE_OF_A_DIGIT * digitsOf(Number("value" in option && option.value));
  return options
    .map((option) => ({ option, merit: merit(option) }))
    .reduce((best, next) => (next.merit > best.merit ? next : best)).option;
}

/** The same conditions with round thresholds. Those that the lesson had before stay as its reviewer knows them. */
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
