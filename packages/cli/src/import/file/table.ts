import { type Findings, type Place, quoted, some, where } from "../findings.ts";
import { findHeader, nameKey, tidy } from "./header.ts";
import type { Cell, Sheet } from "./sheet.ts";

/** One of a column's different cells. Each is read once, however many rows hold it. */
export interface Entry extends Required<Place> {
  cell: Cell;
}

export class Column {
  /** By row. Undefined where the cell is empty. */
  readonly cells: (Entry | undefined)[] = [];
  /** In the order of their first rows. */
  readonly entries: Entry[] = [];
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
}

export const countOf = (entries: readonly Entry[]) => entries.reduce((sum, { count }) => sum + count, 0);

export class Table {
  /** The file's own number for each row. */
  readonly rows: number[] = [];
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

  /** Reads the rows. Those that leave `needed` empty are left out, and their place is returned. */
  fill(needed?: Column) {
    const { sheet, index, names } = this.header;
    const width = names.findLastIndex(Boolean) + 1;
    const neededAt = needed && this.columns.indexOf(needed);
    let short: Required<Place> | undefined;
    let leftOut: Required<Place> | undefined;
    const oneMore = (place: typeof short, row: number) => ({ row: place?.row ?? row, count: (place?.count ?? 0) + 1 });

    sheet.eachRow(index, (given, row) => {
      const cells = given.map(tidy);
      const filled = cells.findLastIndex((cell) => cell !== "") + 1;
      // Exports that were joined end to end repeat their header.
      if (filled === 0 || names.every((name, at) => name === (cells[at] ?? ""))) return;
      if (filled > width) {
        const fix = sheet.name ? "Name its column, or empty it." : "Put quotes around a cell that holds the separator.";
        const last = quoted(cells[filled - 1] ?? "");
        return this.findings.problem(
          `Row ${row} has ${filled} cells for ${width} columns; the last is ${last}. ${fix}`,
        );
      }
      if (neededAt !== undefined && (cells[neededAt] ?? "") === "") {
        leftOut = oneMore(leftOut, row);
        return;
      }
      if (cells.length < width) short = oneMore(short, row);
      this.rows.push(row);
      for (let at = 0; at < width; at++) this.columns[at]?.add(cells[at] ?? "", row);
    });

    this.findings.stopOnProblems();
    if (short) this.findings.notes.push(`${where(short)}: fewer cells than columns. The last ones count as empty.`);
    return leftOut;
  }
}
