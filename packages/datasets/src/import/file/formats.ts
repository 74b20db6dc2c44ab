import { readXlsx } from "hucre/xlsx";
import { columnNumber, isWorksheet, type Parts, packed } from "./archive.ts";

const TAG = /<(?:\w+:)?(row|c)(\s[^<>]*)?>/g;
const REFERENCE = /\sr=["']([A-Z]*)(\d+)/;
const NO_STRINGS = Buffer.from("<sst/>");
const STYLE = /\ss=["'](\d+)/;

/** The number format of the cell at a row and column, both counted from 0. */
export type FormatAt = (row: number, column: number) => string | undefined;

/**
 * The number formats of each sheet, in workbook order. Having hucre attach a style to every cell
 * takes gigabytes in a large workbook, so it reads stub sheets with one cell for each style in use.
 */
export async function formatsOf(parts: Parts): Promise<FormatAt[]> {
  const sheets = [...parts]
    .filter(([name]) => isWorksheet(name))
    .map(([name, part]) => ({ name, ...stylesIn(part.toString("latin1")) }));
  const stubs = new Map(
    [...parts].map(([name, part]) => [name, /sharedStrings\.xml$/i.test(name) ? NO_STRINGS : part]),
  );
  for (const [index, { name, used }] of sheets.entries()) stubs.set(name, stubSheet(index, used));

  const read = await readXlsx(packed(stubs), { readStyles: true });
  return read.sheets.map(({ rows, cells }) => {
    const { styles = [], used = [] } = sheets[Number(rows[0]?.[0] ?? -1)] ?? {};
    const formats = new Map(used.map((style, at) => [style, cells?.get(`${at + 1},0`)?.style?.numFmt]));
    return (row, column) => formats.get(styles[row]?.[column] ?? -1);
  });
}

/** A stub sheet. Its first row has the index of the real sheet. */
function stubSheet(sheet: number, styles: readonly number[]) {
  const cells = styles.map((style, at) => `<row r="${at + 2}"><c r="A${at + 2}" s="${style}"><v>1</v></c></row>`);
  const first = `<row r="1"><c r="A1" t="inlineStr"><is><t>${sheet}</t></is></c></row>`;
  return Buffer.from(`<worksheet><sheetData>${first}${cells.join("")}</sheetData></worksheet>`);
}

/** The index of each cell's style, by row and column. A row or cell without a reference follows the one before it. */
function stylesIn(xml: string) {
  const styles: number[][] = [];
  const used = new Set<number>();
  let [row, column] = [-1, -1];
  for (const [, tag, attributes = ""] of xml.matchAll(TAG)) {
    const [, letters, number] = attributes.match(REFERENCE) ?? [];
    if (number) row = Number(number) - 1;
    else if (tag === "row") row++;
    if (tag === "row") column = -1;
    else column = letters ? columnNumber(letters) - 1 : column + 1;
    const style = tag === "c" && attributes.match(STYLE)?.[1];
    if (!style) continue;
    const line = styles[row] ?? [];
    styles[row] = line;
    line[column] = Number(style);
    used.add(Number(style));
  }
  return { styles, used: [...used] };
}
