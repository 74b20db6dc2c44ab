import { zipSync } from "fflate";
import { fromBufferPromise } from "yauzl";

const MAX_UNPACKED_MB = 150;
const MAX_CELLS = 20_000_000;

/** Pictures, macros and pivot caches are never unpacked. */
const NEEDED = /^(?!.*\/(?:pivotCache|externalLinks)\/).*\.(?:xml|rels)$/i;
const EMPTY_CELL = /<(?:\w+:)?c r="[^<>]*(?:\/>|><\/(?:\w+:)?c>)/g;
const CALCULATED_FORMULA = /<f(?: [^<>]*)?(?:\/>|>[^<]*<\/f>)(?=<v>[^<])/g;
const ROOT_RELATIONSHIPS =
  '<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>';

/** Its message completes a sentence that starts with the file's name. */
export class TooLargeError extends Error {}

const TOO_LARGE = `unpacks to more than the limit of ${MAX_UNPACKED_MB} MB. Save the sheet as CSV, or split it into smaller files.`;

/** A workbook's files, by their paths in the archive. */
export type Parts = Map<string, Buffer>;

export const isWorksheet = (name: string) => /worksheets\/[^/]*\.xml$/i.test(name);

/**
 * Repacks the parts uncompressed, so that the reader sees only bytes that passed the size limit.
 */
export const packed = (parts: Parts) => zipSync(Object.fromEntries(parts), { level: 0 });

/** A zip's headers can misstate sizes, so the limit is also enforced while unpacking. */
export async function unpackWorkbook(bytes: Buffer) {
  const archive = await fromBufferPromise(bytes, { validateEntrySizes: false });
  const parts = new Map<string, Buffer>([["_rels/.rels", Buffer.from(ROOT_RELATIONSHIPS)]]);
  let room = MAX_UNPACKED_MB * 2 ** 20;
  for await (const entry of archive.eachEntry()) {
    if (!NEEDED.test(entry.fileName)) continue;
    if (entry.uncompressedSize > room) throw new TooLargeError(TOO_LARGE);
    const chunks: Buffer[] = [];
    for await (const chunk of await archive.openReadStreamPromise(entry)) {
      room -= chunk.length;
      if (room < 0) throw new TooLargeError(TOO_LARGE);
      chunks.push(chunk);
    }
    parts.set(entry.fileName, Buffer.concat(chunks));
  }
  for (const [name, part] of parts) parts.set(name, forReader(name, part));
  return parts;
}

/** Works around limits of hucre, the reader. */
function forReader(name: string, part: Buffer) {
  // hucre fails on a tab that is not a worksheet. Relabelled as a worksheet, a chart tab reads as
  // empty.
  if (name.endsWith("workbook.xml.rels"))
    return Buffer.from(
      String(part).replace(/\/(?:chartsheet|dialogsheet|xl(?:Intl)?Macrosheet)(?=["'])/g, "/worksheet"),
    );
  // hucre allocates a grid up to the furthest cell, even an empty formatted one, and keeps every
  // formula in memory.
  if (!isWorksheet(name)) return part;
  const xml = part.toString("latin1").replace(EMPTY_CELL, "").replace(CALCULATED_FORMULA, "");
  checkExtent(xml);
  return Buffer.from(xml, "latin1");
}

/** A is 1, and AA is 27. */
export function columnNumber(letters: string) {
  let number = 0;
  for (const letter of letters) number = 26 * number + letter.charCodeAt(0) - 64;
  return number;
}

function checkExtent(xml: string) {
  let [lastColumn, lastRow] = ["", 0];
  for (const [, column = "", row] of xml.matchAll(/[<:]c (?:[^<>]{0,80} )?r=["']([A-Z]{1,3})(\d+)/g)) {
    if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
      lastColumn = column;
    lastRow = Math.max(lastRow, Number(row));
  }
  const width = columnNumber(lastColumn);
  if (width * lastRow > MAX_CELLS)
    throw new TooLargeError(
      `has a sheet with cells as far as row ${lastRow} and column ${lastColumn}, over the limit of ${MAX_CELLS / 1e6} million cells. Delete any stray cells beyond the table.`,
    );
}
