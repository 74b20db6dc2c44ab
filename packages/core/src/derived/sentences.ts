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

const days = (count: number) => counted(count, "day");

const PARTICIPLE = /(?:^| )(?:\p{L}+[^e]ed|paid|sent|sold|bought)$/u;

/** "delivered date" for "delivered at". */
const dateLabel = (date: Field) => eventOf(date).replace(PARTICIPLE, "$& date");

function describeAge(date: Field, op: Op, value: number) {
  const when = value === 0 ? AGAINST_TODAY[op] : distance(op, value, days, "ago", "from now");
  const event = eventOf(date);
  if (value <= 0) return `${dateLabel(date)} is ${when}`;
  if (!PARTICIPLE.test(event)) return `${event} was ${when}`;
  // "order was delivered …", but "last contacted …".
  return `${event.replace(/(?<!\b(?:first|last)) ((?:first |last )?\S+)$/, " was $1")} ${when}`;
}

function describeBound(field: Field, op: Op, value: number, format: (value: number) => string) {
  const [a, b] = field.derived?.operands ?? [];
  const fn = field.derived?.expression.fn;
  if (a && fn === "age") return describeAge(a, op, value);
  if (!a || !b) return undefined;
  if (fn === "diff") {
    const isDate = a.type === "date";
    const relation =
      value === 0
        ? (isDate ? DATE_BOUNDS : NUMBER_BOUNDS)[op]
        : isDate
          ? distance(op, value, days, "after", "before")
          : distance(op, value, format, "above", "below");
    const label = isDate ? dateLabel : labelOf;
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
