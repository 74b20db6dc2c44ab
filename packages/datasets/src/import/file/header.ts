import { stripVTControlCharacters } from "node:util";
import { abbreviatedList, quoted } from "../findings.ts";
import type { Cell, Sheet } from "./sheet.ts";

const PLAIN = /^[ -~]*$/;
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Surrogate}\u200b\u200e\u200f\ufeff]/gu;

/** Trims a cell, and removes invisible and control characters. */
export function cleanCell(cell: Cell): Cell {
  if (typeof cell === "number") return cell;
  if (PLAIN.test(cell)) return cell.trim();
  return stripVTControlCharacters(cell).replace(/\r\n?/g, "\n").replace(INVISIBLE, "").normalize().trim();
}

/**
 * Normalizes a name, so that "Late deliveries", "late_deliveries" and "lateDeliveries" are equal.
 */
export const nameKey = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "") || name;

/** The row with the most expected names. Ties go to the fullest row, then the first. */
export function findHeader(file: string, sheets: readonly Sheet[], expected: readonly string[]) {
  const wanted = new Set(expected.map(nameKey));
  const rows = sheets.flatMap((sheet) =>
    sheet.top.map((cells, index) => {
      const names = cells.map((cell) => String(cleanCell(cell)).replace(/\s+/g, " "));
      const filled = names.filter(Boolean);
      const known = new Set(filled.map(nameKey).filter((key) => wanted.has(key))).size;
      return { sheet, index, names, known, filled: filled.length };
    }),
  );
  const [best] = rows.toSorted((a, b) => b.known - a.known || b.filled - a.filled);
  if (!best?.filled) throw new Error(`${file} is empty. It needs a row of column names, then a row for each case.`);

  const rivals = new Set(rows.filter(({ known }) => known > 0 && known === best.known).map(({ sheet }) => sheet.name));
  if (rivals.size > 1) {
    const names = abbreviatedList([...rivals].map((name = "") => quoted(name)));
    throw new Error(`${file} has these columns on several sheets: ${names}. Choose one with --sheet.`);
  }
  return best;
}
