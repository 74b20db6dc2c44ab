import { messageOf } from "@overrule/core";
import { readXlsx } from "hucre/xlsx";
import { packed, TooLargeError, unpackWorkbook } from "./archive.ts";
import { type FormatAt, formatsOf } from "./formats.ts";
import { type Cell, type Sheet, TOP_ROWS, UNCALCULATED } from "./sheet.ts";
import { shownCell, unitOf } from "./shown-cell.ts";

type Worksheet = Awaited<ReturnType<typeof readXlsx>>["sheets"][number];

/** The start of an .xls file, and of an .xlsx file that is encrypted. */
const COMPOUND_FILE = "d0cf11e0";

export async function workbookSheets(bytes: Buffer, file: string): Promise<Sheet[]> {
  if (bytes.toString("hex", 0, 4) === COMPOUND_FILE)
    throw new Error(
      `${file} has a password, or is in the old .xls format. Save it as .xlsx with no password, or as CSV.`,
    );
  try {
    const parts = await unpackWorkbook(bytes);
    const formats = await formatsOf(parts);
    const archive = packed(parts);
    parts.clear();
    const { sheets, dateSystem } = await readXlsx(archive);
    return sheets.map((sheet, index) => asSheet(sheet, formats[index], dateSystem === "1904"));
  } catch (error) {
    if (error instanceof TooLargeError) throw new Error(`${file} ${error.message}`);
    throw new Error(`${file} is not a workbook that can be read (${messageOf(error)}). Save it again as .xlsx or CSV.`);
  }
}

function asSheet(sheet: Worksheet, formatAt: FormatAt | undefined, is1904: boolean): Sheet {
  const { name, hidden, veryHidden, rows, cells, merges = [] } = sheet;
  const grid = rows.map((values, row) =>
    values.slice(0, values.findLastIndex((value) => value !== null) + 1).map((value, column): Cell => {
      if (typeof value !== "number" && !(value instanceof Date)) return String(value ?? "");
      return shownCell(value, formatAt?.(row, column), is1904);
    }),
  );
  const put = (row: number, column: number, cell: Cell) => {
    const line = grid[row] ?? [];
    while (line.length < column) line.push("");
    line[column] = cell;
  };
  for (const [place, { formula, value }] of cells ?? []) {
    if (formula === undefined || value !== null) continue;
    const [row = 0, column = 0] = place.split(",").map(Number);
    put(row, column, UNCALCULATED);
  }
  // A cell that is merged downwards stands in each of its rows. One that is merged across belongs to its first column.
  for (const { startRow, startCol, endRow } of merges) {
    const cell = grid[startRow]?.[startCol] ?? "";
    for (let row = startRow + 1; row <= Math.min(endRow, grid.length - 1); row++)
      if (cell !== "" && grid[row]?.length) put(row, startCol, cell);
  }
  return {
    name,
    isHidden: hidden || veryHidden,
    top: grid.slice(0, TOP_ROWS),
    hasDecimalPoints: false,
    unitAt: (row, column) => unitOf(formatAt?.(row - 1, column) ?? "General"),
    eachRow(header, visit) {
      for (const [index, line] of grid.entries()) if (index > header) visit(line, index + 1);
    },
  };
}
