import { messageOf } from "@overrule/core";
import readWorkbook from "read-excel-file/node";
import { type Cell, type Sheet, TOP_ROWS } from "./sheet.ts";

export async function workbookSheets(bytes: Buffer, file: string): Promise<Sheet[]> {
  const sheets = await readWorkbook(bytes).catch((error) => {
    throw new Error(`${file} is not a workbook that can be read (${messageOf(error)}). Save it again as .xlsx or CSV.`);
  });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    top: data.slice(0, TOP_ROWS).map((cells) => cells.map(asCell)),
    hasDecimalPoints: false,
    eachRow(header, visit) {
      for (const [index, cells] of data.entries()) if (index > header) visit(cells.map(asCell), index + 1);
    },
  }));
}

/** Without the noise of binary fractions, so that a cell reads as it does in the sheet and in its CSV. */
function asCell(value: unknown): Cell {
  if (typeof value === "number") return Number(value.toPrecision(15));
  if (!(value instanceof Date)) return String(value ?? "");
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? "#VALUE!";
  return moment.replace(/(T00:00:00)?\.000Z$/, "");
}
