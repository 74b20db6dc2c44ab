import { type Findings, type Place, quoted, some, where } from "../findings.ts";
import { findFooter } from "./footer.ts";
import { findHeader, nameKey, tidy } from "./header.ts";
import type { Cell, Sheet } from "./sheet.ts";
import { type Decided, findTotals, isNumber } from "./totals.ts";

/** One of a column's different cells. Each is read once, however many rows hold it. */
export interface Entry extends Required<Place> {
  cell: Cell;
}

export class Column {
  /** By row. Undefined where the cell is empty. */
  cells: (Entry | undefined)[] = [];
  /** In the order of their first rows. */
  entries: Entry[] = [];
  /** The currencies that a workbook shows the column's numbers in, each with its first row. */
  readonly units = new Map<string, number>();
  private readonly known = new Map<Cell, Entry>();

  constructor(readonly name: string) {}

  add(cell: Cell, row: number) {
    let entry = this.known.get(cell);
    if (!entry && cell !== "") {
      entry = { cell, row, count: 0 };
      this.known.set(cell, entry);
      this.entries.push(entry);
    }
    if (entry) entry.count++;
    this.cells.push(entry);
  }

  /** Forgets the cells at these indexes. `rows` are the numbers of the rows that remain. */
  remove(indexes: ReadonlySet<number>, rows: readonly number[]) {
    for (const entry of this.entries) entry.count = 0;
    this.cells = this.cells.filter((_, index) => !indexes.has(index));
    this.entries = [];
    for (const [index, entry] of this.cells.entries()) {
      if (!entry || entry.count++ > 0) continue;
      entry.row = rows[index] ?? entry.row;
      this.entries.push(entry);
    }
  }
}

export const countOf = (entries: readonly Entry[]) => entries.reduce((sum, { count }) => sum + count, 0);

export class Table {
  /** The file's own number for each row. */
  rows: number[] = [];
  readonly columns: Column[];
  readonly hasDecimalPoints: boolean;
  private readonly header;

  /** Finds the header by the names that are `expected` in it. The table has no rows until `fill`. */
  constructor(
    sheets: readonly Sheet[],
    expected: readonly string[],
    private readonly findings: Findings,
  ) {
    this.header = findHeader(findings.file, sheets, expected);
    this.hasDecimalPoints = this.header.sheet.hasDecimalPoints;
    this.columns = this.header.names.map((name) => new Column(name));
  }

  /** The column of exactly this name, or else of this name in another letter case or naming style. */
  find(name: string, among = this.columns) {
    const exact = among.filter((column) => column.name === name);
    const found = exact.length > 0 ? exact : among.filter((column) => nameKey(column.name) === nameKey(name));
    if (found.length < 2) return found[0];
    const positions = found.map((column) => this.columns.indexOf(column) + 1).join(" and ");
    throw new Error(`${this.findings.file} names columns ${positions} alike: ${quoted(name)}. Rename all but one.`);
  }

  require(name: string) {
    const column = name === "" ? undefined : this.find(name);
    if (column) return column;
    throw new Error(`${this.findings.file} has no column ${quoted(name)}. Its columns are: ${this.listColumns()}.`);
  }

  listColumns = () => some(this.header.names.filter(Boolean), 40);

  /** Reads the rows, without totals and footers. `decided` is the column of decisions, with those that a kind declares. */
  fill(decided?: Decided) {
    const { sheet, index, names } = this.header;
    const { findings } = this;
    const width = names.findLastIndex(Boolean) + 1;
    const short = new Set<number>();
    let stray: (Required<Place> & { cell: Cell }) | undefined;

    sheet.eachRow(index, (given, row) => {
      const cells = given.map(tidy);
      const filled = cells.findLastIndex((cell) => cell !== "") + 1;
      // Exports that were joined end to end repeat their header.
      if (filled === 0 || isRule(cells) || names.every((name, at) => name === (cells[at] ?? ""))) return;
      if (filled > width) {
        const last = cells[filled - 1] ?? "";
        // A sheet with a note beside its table is saved with every row as wide as that. Otherwise cells have shifted.
        if (!sheet.name && cells.length !== names.length)
          return findings.problem(
            `Row ${row} has ${filled} cells for ${width} columns; the last is ${quoted(last)}. Put quotes around a cell that holds the separator.`,
          );
        stray = { row, cell: last, ...stray, count: (stray?.count ?? 0) + 1 };
        if (cells.slice(0, width).every((cell) => cell === "")) return;
      }
      if (cells.length < width && !sheet.name) short.add(row);
      this.rows.push(row);
      for (let at = 0; at < width; at++) {
        const column = this.columns[at];
        column?.add(cells[at] ?? "", row);
        const unit = typeof cells[at] === "number" && sheet.unitAt?.(row, at);
        if (unit && !column?.units.has(unit)) column?.units.set(unit, row);
      }
    });
    findings.stopOnProblems();
    if (stray) findings.notes.push(`${where(stray)}: ${quoted(stray.cell)} is beside the table, so it is left out.`);

    const totals = findTotals(this, decided, findings);
    const footer = findFooter(this, totals, decided?.column);
    this.noteLeftOut([...totals], "totals");
    this.noteLeftOut(footer, "the report's footer");
    this.remove(new Set([...totals, ...footer]));

    const [first, ...others] = this.rows.filter((row) => short.has(row));
    if (first === undefined) return;
    const place = where({ row: first, count: others.length + 1 });
    findings.notes.push(`${place}: fewer cells than columns. The last ones count as empty.`);
  }

  /** The cells of a row that are not empty. */
  filledAt(index: number) {
    return this.columns.flatMap((column) => {
      const entry = column.cells[index];
      return entry ? { column, entry } : [];
    });
  }

  private noteLeftOut(indexes: readonly number[], as: string) {
    const rows = indexes.map((index) => {
      const entries = this.filledAt(index).map(({ entry }) => entry);
      const label = entries.find((entry) => !isNumber(entry)) ?? entries[0];
      return `row ${this.rows[index]} (${quoted(label?.cell ?? "")})`;
    });
    if (rows.length > 0) this.findings.notes.push(`Left out, as ${as}: ${some(rows, 6)}.`);
  }

  remove(indexes: ReadonlySet<number>) {
    if (indexes.size === 0) return;
    this.rows = this.rows.filter((_, index) => !indexes.has(index));
    for (const column of this.columns) column.remove(indexes, this.rows);
  }
}

/** A line that is drawn across a text report, as under the header of psql's output or an SAP list. */
const isRule = (cells: readonly Cell[]) =>
  cells.every((cell) => cell === "" || (typeof cell === "string" && /^([-=_+:| ]{3,}|```\w*)$/.test(cell)));
