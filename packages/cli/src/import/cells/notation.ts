import { amountIn, currencyOf, marksOf } from "@overrule/core";
import type { Cell } from "../file/sheet.ts";
import { countOf } from "../file/table.ts";
import { type Findings, quoted, where } from "../findings.ts";
import type { FileOptions } from "../options.ts";
import { momentIn } from "./dates.ts";
import type { Read, Source } from "./source.ts";

/**
 * Each column read in both of two ways, with the way that it is written: the one that its own cells show, or else the
 * one on which the other columns agree. `doubtful` is the first cell whose meaning depends on that.
 */
function bothWays<Way extends string, Reading extends Partial<Record<Way, unknown>>>(
  sources: readonly Source[],
  [one, other]: readonly [Way, Way],
  read: (cell: Cell) => Reading | undefined,
) {
  const columns = sources.map((source) => {
    const { entries } = source.column;
    const readings = new Map(entries.map(({ cell }) => [cell, read(cell)]));
    const allows = (cell: Cell, way: Way) => readings.get(cell)?.[way] !== undefined;
    const differing = entries.filter(({ cell }) => readings.get(cell)?.[one] !== readings.get(cell)?.[other]);
    const against = (way: Way) => countOf(differing.filter(({ cell }) => !allows(cell, way)));
    const [forOne, forOther] = [against(other), against(one)];
    const shown = forOne + forOther === 0 ? undefined : forOne >= forOther ? one : other;
    const doubtful = differing.find(({ cell }) => allows(cell, one) && allows(cell, other));
    return { source, readings, shown, doubtful };
  });
  const ways = new Set(columns.map(({ shown }) => shown).filter((way) => way !== undefined));
  const [shared] = ways.size === 1 ? ways : [];
  return columns.map((column) => ({ ...column, shown: column.shown ?? shared }));
}

export function numberReaders(
  sources: readonly Source[],
  given: FileOptions["decimal"],
  hasDecimalPoints: boolean,
  findings: Findings,
) {
  const numeric = sources.filter(({ field }) => field.type === "number" || field.type === "integer");
  return bothWays(numeric, ["point", "comma"], amountIn).map(({ source, readings, shown, doubtful }) => {
    const { column, field } = source;
    const isPlain = hasDecimalPoints && !column.entries.some(({ cell }) => String(cell).includes(","));
    const mark = given ?? (isPlain ? "point" : shown);
    if (!mark && doubtful) {
      const { point, comma } = readings.get(doubtful.cell) ?? {};
      findings.problem(
        `${where(doubtful, column.name)}: ${quoted(doubtful.cell)} may be ${point} or ${comma}. Add --decimal point for the first, or --decimal comma for the second.`,
      );
    }
    const unit = [...readings.values()].find((amount) => amount?.unit)?.unit;
    const currency = field.currency ?? currencyOf(unit);
    const units = currency ? [undefined, ...marksOf(currency)] : [unit];

    const read: Read = (cell) => {
      const amount = readings.get(cell);
      if (!amount) return { fault: "is not a number" };
      const value = amount[mark ?? "point"];
      if (value === undefined) return { fault: `is not written with a decimal ${mark ?? "point"}, as the rest are` };
      if (!units.includes(amount.unit) && (amount.unit || typeof cell === "string"))
        return { fault: `is not in ${currency ?? "percent"}, as the rest are` };
      return field.type === "integer" && !Number.isInteger(value) ? { fault: "is not a whole number" } : value;
    };
    return [source, read] as const;
  });
}

export function dateReaders(sources: readonly Source[], given: FileOptions["dates"], findings: Findings) {
  const dated = sources.filter(({ field }) => field.type === "date" || field.type === "moment");
  return bothWays(dated, ["day-first", "month-first"], momentIn).map(({ source, readings, shown, doubtful }) => {
    const order = given ?? shown;
    if (!order && doubtful) {
      const [first, second] = Object.values(readings.get(doubtful.cell) ?? {}).map((moment) => moment.slice(0, 10));
      findings.problem(
        `${where(doubtful, source.column.name)}: ${quoted(doubtful.cell)} may be ${first} or ${second}. Add --dates day-first for the first, or --dates month-first for the second.`,
      );
    }

    const read: Read = (cell) => {
      const both = readings.get(cell);
      const moment = both?.[order ?? "day-first"];
      if (moment) return source.field.type === "date" ? moment.slice(0, 10) : new Date(moment).toISOString();
      if (both?.["day-first"] ?? both?.["month-first"]) return { fault: `is not written ${order}, as the rest are` };
      if (both) return { fault: "is a day or time that does not exist" };
      const isSerial = /^\d{5}([.,]\d+)?$/.test(String(cell));
      return { fault: isSerial ? "is a spreadsheet's day number, not a date" : "is not a date such as 2024-01-31" };
    };
    return [source, read] as const;
  });
}
