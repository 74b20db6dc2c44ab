import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { abbreviatedList, type Findings, quoted } from "../findings.ts";
import type { FileOptions } from "../options.ts";
import { delimitedSheets } from "./delimited.ts";
import { jsonSheets } from "./json-lines.ts";
import type { Sheet } from "./sheet.ts";

/** Limits on the file's size on disk. A workbook also has a limit on its unpacked size. */
const MAX_FILE_MB = { text: 120, workbook: 30 };

/** The sheets that the file's table may be in. Its extension gives the format. */
export async function openSheets(findings: Findings, options: FileOptions): Promise<Sheet[]> {
  const { file } = findings;
  const extension = extname(file).toLowerCase();
  if ([".xls", ".xlsb", ".ods", ".numbers"].includes(extension))
    throw new Error(`${file}: ${extension} files cannot be read. Save it as .xlsx or CSV.`);

  if ([".xlsx", ".xlsm"].includes(extension)) {
    const { workbookSheets } = await import("./workbook.ts");
    const sheets = await workbookSheets(await bytesOf(file, MAX_FILE_MB.workbook), file);
    const wanted = options.sheet?.trim().toLowerCase();
    const chosen = sheets.filter(({ name, isHidden }) =>
      wanted === undefined ? !isHidden : name?.trim().toLowerCase() === wanted,
    );
    if (chosen.length > 0) return chosen;
    if (wanted === undefined) return sheets;
    const names = abbreviatedList(sheets.map(({ name = "" }) => name));
    throw new Error(`${file} has no sheet ${quoted(options.sheet ?? "")}. Its sheets are: ${names}.`);
  }

  const text = decode(await bytesOf(file, MAX_FILE_MB.text), file, options.encoding);
  const isJson = [".jsonl", ".ndjson", ".json"].includes(extension);
  return isJson ? jsonSheets(text, findings) : delimitedSheets(text, findings);
}

async function bytesOf(file: string, largestMb: number) {
  const found = await stat(file).catch((error) => {
    throw error.code === "ENOENT" ? new Error(`There is no file ${file}.`) : error;
  });
  if (found.isDirectory()) throw new Error(`${file} is a folder. Name a file in it.`);
  if (found.size > largestMb * 2 ** 20)
    throw new Error(`${file} is over the limit of ${largestMb} MB. Split it into smaller files.`);
  return readFile(file);
}

/** Decodes as the Encoding Standard does, where a byte order mark names the encoding. */
function decode(bytes: Buffer, file: string, encoding = "utf-8") {
  if (!normalizeEncoding(encoding))
    throw new Error(`There is no encoding ${quoted(encoding)}. Name one such as windows-1252, shift_jis or utf-16le.`);
  const text = legacyHookDecode(bytes, encoding);
  if (text.startsWith("PK\x03\x04"))
    throw new Error(`${file} is a workbook or a zip archive, not text. Unpack it, or end its name in .xlsx.`);
  // U+FFFD marks bytes that failed to decode, unless the file really contains it. A NUL in the
  // header also means a wrong encoding.
  const at = Math.max(isUtf8(bytes) ? -1 : text.indexOf("\uFFFD"), text.slice(0, 8).indexOf("\0"));
  if (at === -1) return text;
  const line = text.slice(0, at).split(/\r\n?|\n/).length;
  throw new Error(
    `${file} is not ${encoding} text (see line ${line}). Save it as "CSV UTF-8", or name its encoding, as in --encoding windows-1252 or --encoding utf-16le.`,
  );
}
