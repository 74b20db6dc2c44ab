import { isList, listPathOf } from "../kind/path.ts";
import type { Field } from "../kind/spec.ts";
import type { Scalar } from "../names.ts";
import type { FunctionName } from "./expression.ts";

/** The type of a function's result. */
type Result = Pick<Field, "type" | "choices" | "open" | "ordered" | "currency" | "token" | "time"> & {
  isList?: boolean;
};

/** Gives undefined where the operands do not suit the function. */
type Signature = (operands: Field[], value: Scalar | undefined) => Result | false | undefined;

const BOOLEAN: Result = { type: "boolean" };
const INTEGER: Result = { type: "integer" };
const HOURS: Result = { type: "number" };

const isTimestamp = (field?: Field) => !!field?.time && !isList(field);

const sortOf = ({ type }: Field) => (type === "integer" ? "number" : type);
const itemOf = ({ type, choices, open, ordered, currency, token, time }: Field): Result => ({
  type,
  choices,
  open,
  ordered,
  currency,
  token,
  time,
});

const sameCurrency = (a: Field, b: Field) => !a.currency || !b.currency || a.currency === b.currency;
/** Stored text is redacted, so two different texts may have become equal. */
const areComparable = (a: Field, b: Field) => sortOf(a) === sortOf(b) && a.type !== "text" && sameCurrency(a, b);

const canHold = (field: Field, value: Scalar) =>
  field.type === "choice"
    ? typeof value === "string" && !field.token && (field.open || field.choices?.includes(value))
    : typeof value === sortOf(field);

const pair =
  (result: (a: Field, b: Field) => ReturnType<Signature>): Signature =>
  ([a, b], value) =>
    a && b && value === undefined && result(a, b);

const arithmetic = (a: Field, b: Field): Result | false =>
  sortOf(a) === "number" &&
  areComparable(a, b) &&
  !isList(a) &&
  !isList(b) && { type: a.type === b.type ? a.type : "number", currency: a.currency ?? b.currency };

const ofList =
  (...sorts: string[]): Signature =>
  ([list, other], value) =>
    list && isList(list) && !other && value === undefined && sorts.includes(sortOf(list)) && itemOf(list);

/** On a boolean list, `true` is implied and may not be written, so that each test has one canonical name. */
const quantifier: Signature = ([list, other], value) =>
  list &&
  isList(list) &&
  !other &&
  (value === undefined ? list.type === "boolean" : value !== true && canHold(list, value)) &&
  BOOLEAN;

const ANY_SORT = ["number", "date", "boolean", "choice"];

// A function, so that a page that reads no derived fact can leave all of this out of its bundle.
const signatures = (): Record<FunctionName, Signature> => ({
  age: ([date, other], value) => date?.type === "date" && !isList(date) && !other && value === undefined && INTEGER,
  ageInHours: ([date, other], value) => isTimestamp(date) && !other && value === undefined && HOURS,
  diffInHours: pair((a, b) => isTimestamp(a) && isTimestamp(b) && HOURS),
  diff: pair((a, b) =>
    a.type === "date" && b.type === "date" ? !isList(a) && !isList(b) && INTEGER : arithmetic(a, b),
  ),
  add: pair(arithmetic),
  ratio: pair(
    (a, b) =>
      arithmetic(a, b) && { type: "number", currency: b.type === "integer" && !b.currency ? a.currency : undefined },
  ),
  product: pair((a, b) => {
    const isAligned = isList(a) && isList(b) && !a.derived && !b.derived && listPathOf(a.name) === listPathOf(b.name);
    return (
      sortOf(a) === "number" &&
      sortOf(b) === "number" &&
      (isAligned || !(isList(a) || isList(b))) && {
        type: a.type === b.type ? a.type : "number",
        currency: a.currency ?? b.currency,
        isList: isAligned,
      }
    );
  }),
  equal: pair((a, b) => areComparable(a, b) && isList(a) === isList(b) && BOOLEAN),
  among: pair((a, list) => areComparable(a, list) && isList(list) && BOOLEAN),
  count: ([list, other], value) =>
    list && isList(list) && !other && (value === undefined || canHold(list, value)) && INTEGER,
  sum: ofList("number"),
  min: ofList("number", "date"),
  max: ofList("number", "date"),
  any: quantifier,
  all: quantifier,
  first: ofList(...ANY_SORT),
  last: ofList(...ANY_SORT),
  where: ([list, tested], value) =>
    list &&
    tested &&
    [list, tested].every((field) => isList(field) && !field.derived) &&
    listPathOf(list.name) === listPathOf(tested.name) &&
    value !== undefined &&
    canHold(tested, value) && { ...itemOf(list), isList: true },
  proposed: ([parameter, other], value) =>
    parameter && !other && value === undefined && { ...itemOf(parameter), isList: isList(parameter) },
  called: ([, other], value) => !other && value === undefined && BOOLEAN,
});

/** The type that a function gives for these operands, unless they do not suit it. */
export const resultOf = (fn: FunctionName, operands: Field[], value: Scalar | undefined) =>
  signatures()[fn](operands, value);
