import { type Bound, dateOf, dayOf, factNamed, type History, keep, REASONS_READ, type Rows } from "@overrule/core";
import { namesDay } from "@overrule/language/reading";
import { functionOf } from "../derived/terms.ts";

/** How far from a bound a day that the reasons name may be. */
const MAX_DISTANCE_DAYS = 31;

/**
 * Bounds at a calendar day that most reasons name, as in "signed before 1 July", to try in place of a bound on a date or
 * on its age. In a short history an age fits the same cases, but it would move on by a day every day.
 */
export function namedCutOffs(history: History, bound: Bound, evidence: Rows): Bound[] {
  const field = factNamed(history.kind, bound.fact);
  const isAge = functionOf(field) === "age";
  const date = isAge ? field?.derived?.operands[0] : field;
  if (date?.type !== "date") return [];
  const rows = [...keep(evidence, (row) => history.about(row).reason !== null).subarray(-REASONS_READ)];
  const [newest] = rows.slice(-1);
  if (newest === undefined) return [];
  const valueOn = (fact: string) => history.reader(fact)(newest);
  const near = isAge
    ? dayOf(String(valueOn(date.name))) + Number(valueOn(bound.fact)) - Number(bound.value)
    : dayOf(String(bound.value));
  if (!Number.isFinite(near)) return [];

  const isNamed = (day: string) => {
    // A reason that gives its own case's date names no cut-off.
    const naming = rows.filter(
      (row) =>
        !String(history.reader(date.name)(row)).startsWith(day) && namesDay(history.about(row).reason ?? "", day),
    );
    return naming.length * 2 > rows.length;
  };
  const isLowerBound = (bound.op === "atLeast" || bound.op === "above") !== isAge;
  const ops = isLowerBound ? (["atLeast", "above"] as const) : (["below", "atMost"] as const);
  return Array.from({ length: 2 * MAX_DISTANCE_DAYS + 1 }, (_, index) => dateOf(near + index - MAX_DISTANCE_DAYS))
    .filter(isNamed)
    .flatMap((value) => ops.map((op) => ({ fact: date.name, op, value })));
}
