import type { Amount } from "@overrule/core";
import type { Cell } from "../file/sheet.ts";
import { countOf } from "../file/table.ts";
import { type Findings, quoted, where } from "../findings.ts";
import type { FileOptions } from "../options.ts";
import { type Moment, momentIn } from "./dates.ts";
import { secondsIn, unitOfTime } from "./durations.ts";
import { currenciesOf, likelyCurrency, moneyIn } from "./money.ts";
import type { Read, Source } from "./source.ts";
import { withoutUnit } from "./units.ts";
import { isNoDate } from "./words.ts";

const SHARED_ZONE = /\b[ABCI]ST\b/;

/**
 * Reads each column in two notations, such as day-first and month-first, and infers the right one
 * from its own cells or else from the other columns. `doubtful` is the first cell whose meaning
 * depends on the notation.
 */
function inferNotation<Way extends string, Reading extends Partial<Record<Way, unknown>>>(
  sources: readonly Source[],
  [one, other]: readonly [Way, Way],
  read: (cell: Cell, source: Source) => Reading | undefined,
) {
  const columns = sources.map((source) => {
    const { entries } = source.column;
    const readings = new Map(entries.map(({ cell }) => [cell, read(cell, source)]));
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
  const amountOf = (cell: Cell, { field }: Source) => moneyIn(withoutUnit(cell, field));
  return inferNotation(numeric, ["point", "comma"], amountOf).map(({ source, readings, shown, doubtful }) => {
    const { column, field } = source;
    // Money rarely has three decimals, so €1.200 is ambiguous even in a comma-separated file.
    const isMoney = doubtful && ![undefined, "%"].includes(readings.get(doubtful.cell)?.unit);
    const isPlain = hasDecimalPoints && !isMoney && !column.entries.some(({ cell }) => String(cell).includes(","));
    const mark = given ?? (isPlain ? "point" : shown);
    if (!mark && doubtful) {
      const { point, comma } = readings.get(doubtful.cell) ?? {};
      findings.problem(
        `${where(doubtful, column.name)}: ${quoted(doubtful.cell)} may be ${point} or ${comma}. Add --decimal point for the first, or --decimal comma for the second.`,
      );
    }
    const { unitName, fits } = unitOfColumn(source, [...readings.values()]);
    for (const [unit, row] of column.units)
      if (!fits(unit))
        findings.problem(
          `${where({ row }, column.name)}: the cell is shown in ${unit}, not in ${unitName} as the rest are.`,
        );

    const read: Read = (cell) => {
      const amount = readings.get(cell);
      if (!amount) return readDuration(source, cell);
      const value = amount[mark ?? "point"];
      if (value === undefined) return { fault: `is not written with a decimal ${mark ?? "point"}, as the rest are` };
      if (!fits(amount.unit) && (amount.unit || (typeof cell === "string" && value !== 0)))
        return { fault: `is not in ${unitName}, as the rest are` };
      return field.type === "integer" && !Number.isInteger(value) ? { fault: "is not a whole number" } : value;
    };
    return [source, read] as const;
  });
}

/** A column has one currency, or is in percent. "$" may stand for the kind's CAD, but not beside "CA$". */
function unitOfColumn({ column, field }: Source, amounts: readonly (Amount | undefined)[]) {
  const units = [...new Set([...amounts.flatMap((amount) => amount?.unit ?? []), ...column.units.keys()])];
  const [first] = units;
  const currency = field.currency ?? likelyCurrency(first);
  const isOtherDollar = (unit: string) => unit === "$" && currency !== "USD" && units.some((one) => /.\$$/.test(one));
  const fits = (unit?: string) => {
    if (unit === undefined) return currency !== undefined || first !== "%";
    if (currency) return currenciesOf(unit).has(currency) && !isOtherDollar(unit);
    return unit === first;
  };
  return { unitName: currency ?? (first === "%" ? "percent" : first), fits };
}

function readDuration({ column, field }: Source, cell: Cell): ReturnType<Read> {
  const seconds = secondsIn(cell, /(?<!h:)\bmm?:ss/i.test(column.name));
  if (seconds === undefined) return { fault: "is not a number" };
  const unit = unitOfTime(field);
  if (!unit)
    return { fault: `is a duration, and the fact's name and title do not say whether it counts hours or minutes` };
  const value = Number((seconds / unit.seconds).toFixed(6));
  return field.type === "integer" && !Number.isInteger(value)
    ? { fault: `is not a whole number of ${unit.name}` }
    : value;
}

/**
 * Finds the first cell, such as 24-01-31, that may be year-first, as in Sweden and Japan. That is
 * likely if year-first gives no far-future date, and either the cell uses dashes or the usual order
 * does give one.
 */
function mayBeYearFirst({ column }: Source, readings: ReadonlyMap<Cell, Moment | undefined>, order: keyof Moment) {
  const limit = String(new Date().getUTCFullYear() + 2);
  const dates = column.entries.filter(({ cell }) => readings.get(cell));
  const areLikely = (way: keyof Moment) => dates.every(({ cell }) => (readings.get(cell)?.[way] ?? limit) < limit);
  const first = dates.find(({ cell }) => readings.get(cell)?.[order] !== readings.get(cell)?.["year-first"]);
  return first && areLikely("year-first") && (/^\d\d-/.test(String(first.cell)) || !areLikely(order))
    ? first
    : undefined;
}

/**
 * Unix time in seconds or milliseconds, for the years 2001 to 2033. Applied only to columns that
 * are known to be dates.
 */
const fromUnixTime = (cell: Cell) =>
  /^1\d{9}(\d{3})?$/.test(String(cell)) ? new Date(Number(String(cell).padEnd(13, "0"))).toISOString() : cell;

export function dateReaders(sources: readonly Source[], given: FileOptions["dates"], findings: Findings) {
  const dated = sources.filter(({ field }) => field.type === "date" || field.type === "moment");
  const readMoment = (cell: Cell) => (isNoDate(cell) ? undefined : momentIn(fromUnixTime(cell)));
  return inferNotation(dated, ["day-first", "month-first"], readMoment).map(({ source, readings, shown, doubtful }) => {
    const order = given ?? shown;
    if (!order && doubtful) {
      const [first, second] = Object.values(readings.get(doubtful.cell) ?? {}).map((moment) => moment?.slice(0, 10));
      findings.problem(
        `${where(doubtful, source.column.name)}: ${quoted(doubtful.cell)} may be ${first} or ${second}. Add --dates day-first for the first, or --dates month-first for the second.`,
      );
    }
    const usual = order ?? "day-first";
    const short = given || (!order && doubtful) ? undefined : mayBeYearFirst(source, readings, usual);
    if (short) {
      const day = readings.get(short.cell)?.["year-first"]?.slice(0, 10);
      findings.problem(
        `${where(short, source.column.name)}: ${quoted(short.cell)} may be ${day}. Add --dates year-first if it is, or else --dates ${usual}.`,
      );
    }
    const shared = source.column.entries.find(({ cell }) => SHARED_ZONE.test(String(cell)));
    const offset = shared && readings.get(shared.cell)?.[usual]?.slice(-6);
    if (offset && source.field.type === "moment")
      findings.notes.push(
        `${where(shared, source.column.name)}: several zones are called ${String(shared.cell).match(SHARED_ZONE)?.[0]}. It is read as UTC${offset}.`,
      );

    const read: Read = (cell) => {
      const both = readings.get(cell);
      const moment = both?.[usual];
      // As it is stored: to the minute, in the zone that it was written in. A cell with only a day has no time.
      if (moment && source.field.time && (!moment.includes("T00:00") || String(cell).includes(":")))
        return moment.replace(/(?<=T\d\d:\d\d)[:\d.]*/, "").replace("+00:00", "Z");
      if (moment) return source.field.type === "date" ? moment.slice(0, 10) : new Date(moment).toISOString();
      if (both?.["day-first"] ?? both?.["month-first"]) return { fault: `is not written ${order}, as the rest are` };
      if (both) return { fault: "has a day, time or zone that does not exist" };
      const isSerial = /^\d{5}([.,]\d+)?$/.test(String(cell));
      return { fault: isSerial ? "is a spreadsheet's day number, not a date" : "is not a date such as 2024-01-31" };
    };
    return [source, read] as const;
  });
}
