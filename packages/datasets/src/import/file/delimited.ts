import Papa from "papaparse";
import { unescapeFormulas } from "../../export/formulas.ts";
import type { Findings } from "../findings.ts";
import { type Sheet, TOP_ROWS } from "./sheet.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const TOP_CHARACTERS = 1_000_000;

/**
 * One candidate sheet per delimiter, for the header to choose between. Papa's own detection counts
 * cells, so title rows and decimal commas mislead it.
 */
export function delimitedSheets(given: string, findings: Findings): Sheet[] {
  const text = given.replace(/\r\n?/g, "\n");
  return DELIMITERS.map((delimiter) => {
    const format = { delimiter, newline: "\n" } as const;
    const start = withoutSpaceBeforeQuotes(text.slice(0, TOP_CHARACTERS), delimiter);
    return {
      top: Papa.parse<string[]>(start, { ...format, preview: TOP_ROWS }).data.map((cells) => cells.map(unescaped)),
      hasDecimalPoints: delimiter === ",",
      eachRow(header, visit) {
        let row = 0;
        Papa.parse<string[]>(withoutSpaceBeforeQuotes(text, delimiter), {
          ...format,
          step({ data, errors }) {
            if (++row <= header + 1) return;
            if (errors.length === 0 && !isRowsRunTogether(data, delimiter)) visit(data.map(unescaped), row);
            else findings.problem(`Row ${row}: a quoted cell is not closed. Close it, and double any quote inside it.`);
          },
        });
      },
    };
  });
}

/**
 * Detects rows merged by a stray quote, as in 12", that a later row happens to close. That is valid
 * CSV, but each swallowed line is as wide as a row, with numbers in the same column.
 */
function isRowsRunTogether(cells: string[], delimiter: string) {
  if (!cells.some((cell) => cell.includes("\n"))) return false;
  const lines = cells
    .join(delimiter)
    .split("\n")
    .map((line) => line.split(delimiter));
  const hasNumbers = (at: number) => lines.every((line) => /^\W*\d[\d\W]*$/.test(line[at] ?? ""));
  return lines.every((line) => line.length === cells.length) && cells.some((_, at) => hasNumbers(at));
}

/** Without what exports add for a spreadsheet's sake: an apostrophe before a formula, or ="00123" to keep zeros. */
const unescaped = (cell: string) => unescapeFormulas(cell.startsWith("=") ? cell.replace(/^="([^"]*)"$/, "$1") : cell);

/** Papa treats a quote as text unless it directly follows the delimiter. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string) {
  if (!text.includes(`${delimiter} "`)) return text;
  return text.replace(new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "gm"), "$1$2");
}
