import { asValue, counted } from "@overrule/language";
import { type Bound, type Condition, isBound } from "../condition/condition.ts";
import { labelOf } from "../kind/label.ts";
import type { Field } from "../kind/spec.ts";
import { eventOf, itemTest } from "./labels.ts";

type Op = Bound["op"];

const MIRRORED: Record<Op, Op> = { atLeast: "atMost", above: "below", atMost: "atLeast", below: "above" };
const AMOUNTS: Record<Op, string> = { atLeast: "at least", above: "more than", atMost: "at most", below: "less than" };
export const NUMBER_BOUNDS: Record<Op, string> = {
  atLeast: "at least",
  above: "above",
  atMost: "at most",
  below: "below",
};
export const DATE_BOUNDS: Record<Op, string> = {
  atLeast: "on or after",
  above: "after",
  atMost: "on or before",
  below: "before",
};
const AGAINST_TODAY: Record<Op, string> = {
  atLeast: "today or earlier",
  above: "in the past",
  atMost: "today or later",
  below: "in the future",
};

/** "more than 30 days ago", or for a negative value "less than 30 days from now". */
const distance = (op: Op, value: number, amount: (value: number) => string, positive: string, negative: string) =>
  `${AMOUNTS[value > 0 ? op : MIRRORED[op]]} ${amount(Math.abs(value))} ${value > 0 ? positive : negative}`;

/** Beyond two years, a count of days is hard to picture. */
function days(count: number) {
  const years = Math.round(count / 365.25);
  return `${counted(count, "day")}${years >= 2 && Math.abs(count - years * 365.25) < 7 ? ` (${years} years)` : ""}`;
}

const hours = (count: number) => (count < 1 ? counted(Math.round(count * 60), "minute") : counted(count, "hour"));

const PARTICIPLE = /(?:^| )(?:\p{L}+[^e]ed|paid|sent|sold|bought)$/u;

/** "delivered date" for "delivered at", and "due date" for "due on". */
export function dateLabel(date: Field, noun = "date") {
  const event = eventOf(date);
  return PARTICIPLE.test(event) || labelOf(date).startsWith(`${event} `) ? `${event} ${noun}` : event;
}

function describeAge(date: Field, op: Op, value: number, inHours: boolean) {
  const now = inHours ? AGAINST_TODAY[op].replace("today", "now") : AGAINST_TODAY[op];
  const when = value === 0 ? now : distance(op, value, inHours ? hours : days, "ago", "from now");
  const event = eventOf(date);
  if (value <= 0) return `${dateLabel(date, inHours ? "time" : "date")} is ${when}`;
  if (!PARTICIPLE.test(event)) return `${event} was ${when}`;
  // "order was delivered …", but "last contacted …".
  return `${event.replace(/(?<!\b(?:first|last)) ((?:first |last )?\S+)$/, " was $1")} ${when}`;
}

function describeBound(field: Field, op: Op, value: number, format: (value: number) => string) {
  const [a, b] = field.derived?.operands ?? [];
  const fn = field.derived?.expression.fn;
  const inHours = fn === "ageInHours" || fn === "diffInHours";
  if (a && (fn === "age" || fn === "ageInHours")) return describeAge(a, op, value, inHours);
  if (!a || !b) return undefined;
  if (fn === "diff" || inHours) {
    const isDate = a.type === "date";
    const relation =
      value === 0
        ? (isDate ? DATE_BOUNDS : NUMBER_BOUNDS)[op]
        : isDate
          ? distance(op, value, inHours ? hours : days, "after", "before")
          : distance(op, value, format, "above", "below");
    const label = (side: Field) => (isDate ? dateLabel(side, inHours ? "time" : "date") : labelOf(side));
    return `${label(a)} is ${relation} ${label(b)}`;
  }
  if (fn !== "ratio" || field.currency) return undefined;
  const share = value >= 2 ? `${format(value)} times` : `${format(Number((value * 100).toPrecision(12)))}% of`;
  return `${labelOf(a)} is ${NUMBER_BOUNDS[op]} ${share} ${labelOf(b)}`;
}

function describeTruth(field: Field, holds: boolean) {
  const [a, b] = (field.derived?.operands ?? []) as [Field, Field];
  const { fn, value } = field.derived?.expression ?? {};
  switch (fn) {
    case "equal":
      return holds ? labelOf(field) : `${labelOf(a)} differs from ${labelOf(b)}`;
    case "among":
      return holds ? labelOf(field) : `${labelOf(a)} is not among the ${labelOf(b)} values`;
    case "any":
      return holds ? labelOf(field) : `no ${itemTest(a, value).join(" ")}`;
    case "all":
      return holds ? labelOf(field) : `not ${labelOf(field)}`;
    case "called":
      return holds ? labelOf(field) : `${asValue(a.name)} was not called first`;
  }
}

/**
 * A condition on a derived fact as a colleague would say it: "delivered more than 30 days ago". Undefined where
 * "LABEL is at least 3" says it as well. `format` writes a number in the fact's unit.
 */
export function describeDerived(field: Field, condition: Condition, format: (value: number) => string) {
  if (condition.op === "is") return describeTruth(field, condition.value);
  if (isBound(condition))
    return typeof condition.value === "number"
      ? describeBound(field, condition.op, condition.value, format)
      : undefined;
  if (describeTruth(field, true) && !("value" in condition))
    return `it is ${condition.op === "missing" ? "not " : ""}known whether ${labelOf(field)}`;
}
