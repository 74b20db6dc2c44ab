import { zipSync } from "fflate";
import { fromBufferPromise } from "yauzl";

export const LARGEST_UNPACKED_MB = 200;

/** Pictures, macros and pivot caches are never unpacked. */
const NEEDED = /^(?!.*\/(?:pivotCache|externalLinks)\/).*\.(?:xml|rels)$/i;
const EMPTY_CELL = /<(?:\w+:)?c r="[^<>]*(?:\/>|><\/(?:\w+:)?c>)/g;
const ROOT_RELATIONSHIPS =
  '<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>';

export class TooLargeError extends Error {}

/**
 * The workbook as an uncompressed archive, so that its reader sees only bytes that were counted here. An archive's
 * headers can lie about sizes, so the limit is also held while unpacking.
 */
export async function unpackWorkbook(bytes: Buffer) {
  const archive = await fromBufferPromise(bytes, { validateEntrySizes: false });
  const parts = new Map<string, Buffer>([["_rels/.rels", Buffer.from(ROOT_RELATIONSHIPS)]]);
  let room = LARGEST_UNPACKED_MB * 2 ** 20;
  for await (const entry of archive.eachEntry()) {
    if (!NEEDED.test(entry.fileName)) continue;
    if (entry.uncompressedSize > room) throw new TooLargeError();
    const chunks: Buffer[] = [];
    for await (const chunk of await archive.openReadStreamPromise(entry)) {
      room -= chunk.length;
      if (room < 0) throw new TooLargeError();
      chunks.push(chunk);
    }
    parts.set(entry.fileName, Buffer.concat(chunks));
  }
  return zipSync(Object.fromEntries([...parts].map(([name, part]) => [name, forReader(name, part)])), { level: 0 });
}

/** Works around two limits of hucre, the reader. */
function forReader(name: string, part: Buffer) {
  const edited = (from: RegExp, to: string) => Buffer.from(part.toString("latin1").replace(from, to), "latin1");
  // It stops at a tab that is not a worksheet. Read as one, a chart's tab is empty.
  if (name.endsWith("workbook.xml.rels"))
    return edited(/\/(?:chartsheet|dialogsheet|xl(?:Intl)?Macrosheet)(?=["'])/g, "/worksheet");
  // It fills a grid out to the furthest cell, even one that has only a format.
  return name.includes("worksheets/") ? edited(EMPTY_CELL, "") : part;
}
