import {
  blockOnFact,
  conceptsOfReason,
  type Field,
  factNamed,
  type History,
  isList,
  isNumeric,
  numbersIn,
  type Rows,
  tally,
} from "@overrule/core";
import { affinityOf, profileOf } from "./affinity.ts";
import { canBeNamed, derive, functionOf } from "./terms.ts";

const ROWS_READ = 60;
/** A number in this range that a reason writes beside a date is a year. */
const YEARS = { from: 1990, to: 2100 };

/** Picks the aggregate that a reason means by a list: "a legal line" is whether any line's category is legal. */
function summaryOf(history: History, list: Field, rows: readonly number[]) {
  const { kind } = history;
  if (isNumeric(list)) return derive(kind, "sum", [list]);
  if (list.type === "date") return derive(kind, "max", [list]);
  if (list.type === "boolean") return derive(kind, "any", [list]);
  const read = history.reader(list.name);
  const isWritten = (row: number, value: string) =>
    history.about(row).reason?.toLowerCase().includes(value.toLowerCase().replaceAll("_", " "));
  const [written] = tally(rows, (row) =>
    [read(row) ?? []].flat().filter((value) => typeof value === "string" && isWritten(row, value)),
  );
  return written && canBeNamed(kind, list, written[0]) ? derive(kind, "any", [list], String(written[0])) : [];
}

const COMPARISONS = ["above", "below", "before", "after", "percent", "half", "quarter"];

const compares = ({ kind }: History, reason: string) => {
  const concepts = new Set(conceptsOfReason(kind, reason));
  return reason.includes("%") || COMPARISONS.some((concept) => concepts.has(concept));
};

/** Merges two amounts that a reason compares into one fact: their difference, or their ratio if it gives a share. */
function compared(history: History, fields: readonly Field[], rows: readonly number[]) {
  const reasons = [...new Set(rows.flatMap((row) => history.about(row).reason ?? []))];
  if (fields.length < 2 || !reasons.some((reason) => compares(history, reason))) return fields;
  const numbers = rows.flatMap((row) => numbersIn(history, row));
  const measures = fields.filter((field) => isNumeric(field) || field.type === "date");
  for (const [index, a] of measures.entries()) {
    const b = measures.slice(index + 1).find((other) => affinityOf(profileOf(a), profileOf(other)) > 0);
    if (!b) continue;
    const isShare = isNumeric(a) && numbers.some((number) => number > 0 && number < 1);
    // "Total above 500 and fee below 20" compares each with a number of its own.
    if (!isShare && isNumeric(a) && numbers.length > 0) continue;
    const [x, y] = [a, b].map(({ name }) => Number(history.reader(name)(rows[0] as number))) as [number, number];
    const pair = derive(history.kind, isShare ? "ratio" : "diff", isShare && x > y ? [b, a] : [a, b]);
    return [...fields.filter((field) => field !== a && field !== b), ...pair];
  }
  return fields;
}

/**
 * Maps the stored facts that reasons mention to the derived facts that they mean. "Delivered too long ago" means the
 * age of a date, and "the refund is above the order total" means a difference.
 */
export function factsMeant(history: History, mentioned: readonly string[], evidence: Rows): Field[] {
  const { kind } = history;
  const rows = [...evidence.subarray(-ROWS_READ)];
  if (rows.length === 0) return [];
  const values = mentioned
    .flatMap((name) => factNamed(kind, name) ?? [])
    .flatMap((field) => (isList(field) ? summaryOf(history, field, rows) : field))
    .filter((field) => !blockOnFact(kind, field));
  const namesYear = rows.some((row) =>
    numbersIn(history, row).some((number) => number >= YEARS.from && number <= YEARS.to),
  );
  const namesHours = rows.some((row) => conceptsOfReason(kind, history.about(row).reason ?? "").has("hour"));
  const isKnown = ({ name }: Field) => rows.some((row) => history.reader(name)(row) !== undefined);
  return compared(history, values, rows).map((field) => {
    const inHours =
      functionOf(field) === "diff"
        ? derive(kind, "diffInHours", field.derived?.operands ?? [])
        : derive(kind, "ageInHours", [field]);
    const inDays = namesYear ? [] : derive(kind, "age", [field]);
    return [...(namesHours ? inHours : []), ...inDays].find(isKnown) ?? field;
  });
}
