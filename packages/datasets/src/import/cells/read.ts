import { type Facts, type Field, isList, MAX_TEXT_LENGTH, type Value } from "@overrule/core";
import { UNCALCULATED } from "../file/sheet.ts";
import { countOf, type Entry, type Table } from "../file/table.ts";
import { type Findings, quoted, where } from "../findings.ts";
import type { FileOptions } from "../options.ts";
import { dateReaders, numberReaders } from "./notation.ts";
import { choiceReader, listReader, MAX_NAME_LENGTH, type Read, readTruth, type Source, textReader } from "./source.ts";
import { isBlank, isDitto, isNone, isSpreadsheetError } from "./words.ts";

const MAX_PROBLEMS_PER_COLUMN = 3;

/** A source's value in each row. */
type Values = (Value | undefined)[];

interface Options extends FileOptions {
  /** Whether a field's cells that do not fit count as empty, with a note, where most of their column does fit. */
  leavesOutStrays?(field: Source["field"]): boolean;
}

/** Reads every cell as its field's type, or throws with the places of those that cannot be read. */
export function readSources(table: Table, sources: readonly Source[], options: Options, findings: Findings) {
  const single = sources.filter(({ field }) => !isList(field as Field));
  const notated = new Map([
    ...numberReaders(single, options.decimal, table.hasDecimalPoints, findings),
    ...dateReaders(single, options.dates, findings),
  ]);
  const readerOf = (source: Source) => {
    const { type } = source.field;
    if (!single.includes(source)) return listReader(source.field as Field);
    if (type === "choice") return choiceReader(source, single);
    if (type === "boolean") return readTruth;
    return notated.get(source) ?? textReader(type === "text" ? MAX_TEXT_LENGTH : MAX_NAME_LENGTH);
  };
  const values = new Map(sources.map((source) => [source, readColumn(source, readerOf(source), options, findings)]));
  findings.stopOnProblems();
  return values;
}

/** The values that these sources have in one row, by their fields' names. */
export function recordAt(values: ReadonlyMap<Source, Values>, sources: readonly Source[], index: number) {
  const record: Facts = {};
  for (const source of sources) {
    const value = values.get(source)?.[index];
    if (value !== undefined) record[source.field.name] = value;
  }
  return record;
}

const errorIn = ({ cell }: Entry) => ({
  fault:
    cell === UNCALCULATED
      ? "is a formula with no saved result, which opening and saving the workbook gives it"
      : "is a spreadsheet's error",
});

/** The table has replaced every ditto mark that has a value above it. */
function dittoIn({ cell }: Entry, heading: string) {
  if (isDitto(cell, heading)) return { fault: "is a ditto mark with no value above it" };
  return cell === "''" && isDitto('"', heading) ? { fault: "may be a ditto mark or an empty cell" } : undefined;
}

function readColumn(
  { column, field, required, otherwise }: Source,
  read: Read,
  options: Options,
  findings: Findings,
): Values {
  const values = new Map<Entry | undefined, Value>();
  const faulty: (Entry & { fault: string })[] = [];
  const about = (entry: Entry) => `${where(entry, column.name)}: ${quoted(entry.cell)}`;
  for (const entry of column.entries) {
    const value = isSpreadsheetError(entry.cell) ? errorIn(entry) : (dittoIn(entry, column.name) ?? read(entry.cell));
    const mayBeEmpty = !required && isBlank(entry.cell) && !(field.type === "choice" && isNone(entry.cell));
    if (typeof value !== "object" || Array.isArray(value)) values.set(entry, value);
    else if (mayBeEmpty) findings.notes.push(`${about(entry)} counts as empty.`);
    else faulty.push({ ...entry, ...value });
  }

  const areStrays = options.leavesOutStrays?.(field) && 2 * countOf(faulty) < countOf(column.entries);
  const report = (text: string) => (areStrays ? findings.notes.push(text) : findings.problem(text));
  const outcome = areStrays
    ? "It counts as empty."
    : `Correct the cell${otherwise && !faulty.some(({ cell }) => isSpreadsheetError(cell)) ? `, or ${otherwise}` : ""}.`;
  for (const entry of faulty.slice(0, MAX_PROBLEMS_PER_COLUMN)) report(`${about(entry)} ${entry.fault}. ${outcome}`);
  const rest = faulty.slice(MAX_PROBLEMS_PER_COLUMN);
  if (rest[0]) report(`${where({ ...rest[0], count: countOf(rest) }, column.name)}: the cell does not fit either.`);
  return column.cells.map((entry) => values.get(entry));
}
