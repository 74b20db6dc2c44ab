import { isDitto } from "../cells/words.ts";
import { abbreviatedList, type Findings, type Place, quoted, where } from "../findings.ts";
import { findCaptions, findSummary, subheaderProblem } from "./captions.ts";
import { findFooter } from "./footer.ts";
import { cleanCell, findHeader, nameKey } from "./header.ts";
import type { Cell, Sheet } from "./sheet.ts";
import { type Decided, findTotals, isNumber } from "./totals.ts";

/** A distinct cell value in a column. It is parsed once, however many rows contain it. */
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

  /** Makes these cells empty. */
  clear(entries: ReadonlySet<Entry | undefined>) {
    if (entries.size === 0) return;
    this.cells = this.cells.map((entry) => (entries.has(entry) ? undefined : entry));
    this.entries = this.entries.filter((entry) => !entries.has(entry));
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

  /** Every column of this name. */
  requireAll(name: string) {
    const all = this.columns.filter((column) => column.name !== "" && column.name === name);
    return all.length > 1 ? all : [this.require(name)];
  }

  require(name: string) {
    const column = name === "" ? undefined : this.find(name);
    if (column) return column;
    throw new Error(`${this.findings.file} has no column ${quoted(name)}. Its columns are: ${this.listColumns()}.`);
  }

  listColumns = () => abbreviatedList(this.header.names.filter(Boolean), 40);

  /** Reads the rows, without totals and footers. `decided` is the column of decisions, with those that a kind declares. */
  fill(decided?: Decided) {
    const { sheet, index, names } = this.header;
    const { findings } = this;
    const width = names.findLastIndex(Boolean) + 1;
    const short = new Set<number>();
    const long = new Set<number>();
    const keys = names.slice(0, width).map(nameKey);
    let stray: Entry | undefined;
    const dittoRows = new Set<number>();

    sheet.eachRow(index, (given, row) => {
      const cells = given.map(cleanCell);
      const filled = cells.findLastIndex((cell) => cell !== "") + 1;
      if (filled === 0 || isRule(cells)) return;
      // Exports that were joined end to end repeat their header.
      if (
        filled >= width &&
        keys.every((_, at) => typeof cells[at] === "string" && keys.includes(nameKey(cells[at])))
      ) {
        const again = cells.slice(0, width).map((cell) => nameKey(String(cell)));
        if (again.every((key, at) => key === keys[at])) return;
        if (keys.every((key) => again.includes(key)))
          return findings.problem(
            `Row ${row} names the columns again in another order. Save each table as its own file.`,
          );
      }
      if (filled > width) {
        const last = cells[filled - 1] ?? "";
        // A sheet with a side note is saved with every row padded to that width. Any other long row
        // has shifted cells.
        if (!sheet.name && cells.length !== names.length)
          return findings.problem(
            `Row ${row} has ${filled} cells for ${width} columns; the last is ${quoted(last)}. Put quotes around a cell that holds the separator.`,
          );
        stray = { row, cell: last, ...stray, count: (stray?.count ?? 0) + 1 };
        if (cells.slice(0, width).every((cell) => cell === "")) return;
      }
      if (cells.length < width && !sheet.name) short.add(row);
      if (cells.length > names.length && !sheet.name) long.add(this.rows.length);
      this.rows.push(row);
      for (let at = 0; at < width; at++) {
        const column = this.columns[at];
        const cell = cells[at] ?? "";
        const above = isDitto(cell, names[at] ?? "") ? column?.cells.at(-1) : undefined;
        if (above) dittoRows.add(row);
        column?.add(above?.cell ?? cell, row);
        const unit = typeof cells[at] === "number" && sheet.unitAt?.(row, at);
        if (unit && !column?.units.has(unit)) column?.units.set(unit, row);
      }
    });
    if (decided) this.refuseShifted(long, decided.column);
    findings.stopOnProblems();
    if (stray) findings.notes.push(`${where(stray)}: ${quoted(stray.cell)} is beside the table, so it is left out.`);
    const [row] = dittoRows;
    if (row) findings.notes.push(`${where({ row, count: dittoRows.size })}: a ditto mark is read as the cell above.`);

    const totals = findTotals(this, decided, findings);
    const footer = findFooter(this, totals, decided?.column);
    this.noteLeftOut([...totals], "totals");
    this.noteLeftOut(footer, "the report's footer");
    const leftOut = new Set([...totals, ...footer]);
    const summary = decided ? findSummary(this, leftOut, decided) : [];
    for (const index of summary) leftOut.add(index);
    const captions = decided ? findCaptions(this, decided).filter((index) => !leftOut.has(index)) : [];
    this.noteLeftOut(summary, "a summary below the table");
    this.noteLeftOut(captions, "headings with no facts");
    this.remove(new Set([...leftOut, ...captions]));
    const subheader = decided && subheaderProblem(this, decided);
    if (subheader) findings.problem(subheader);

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

  /** An unquoted 1,200 pushes a row's decision to the right, which goes unseen where the row ends in empty cells. */
  private refuseShifted(long: ReadonlySet<number>, decided: Column) {
    if (long.size === 0) return;
    const decisions = new Set(decided.cells.flatMap((entry, index) => (entry && !long.has(index) ? entry.cell : [])));
    const later = this.columns.slice(this.columns.indexOf(decided) + 1);
    for (const index of long) {
      const isDecision = ({ cells }: Column) => decisions.has(cells[index]?.cell ?? "");
      if (decided.cells[index] && !isDecision(decided) && later.some(isDecision))
        this.findings.problem(
          `Row ${this.rows[index]} has more cells than the header, and its decision stands in a later column. Put quotes around a cell that holds the separator.`,
        );
    }
  }

  private noteLeftOut(indexes: readonly number[], as: string) {
    const rows = indexes.map((index) => {
      const entries = this.filledAt(index).map(({ entry }) => entry);
      const label = entries.find((entry) => !isNumber(entry)) ?? entries[0];
      return `row ${this.rows[index]} (${quoted(label?.cell ?? "")})`;
    });
    if (rows.length > 0) this.findings.notes.push(`Left out, as ${as}: ${abbreviatedList(rows, 6)}.`);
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
