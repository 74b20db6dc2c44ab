import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { read } from "../../../../../test/import.ts";

const RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const FORMATS = [
  "General",
  "[h]:mm",
  "dd/mm/yyyy hh:mm",
  "0%",
  "00000",
  "#,##0.00\\ [$€-407]",
  "[$£-809]#,##0.00",
  "mm:ss",
  "d:hh:mm",
  "&quot;Yes&quot;;;&quot;No&quot;",
];

const text = (ref, value) => `<c r="${ref}" t="inlineStr"><is><t>${value}</t></is></c>`;
const number = (ref, value, format = 0) => `<c r="${ref}" s="${format}"><v>${value}</v></c>`;

/** A sheet with the columns x and decided, then a chart's tab. `cells` are what each row has before its decision. */
function workbook(cells, { after = "", merges = "", settings = "" } = {}) {
  const rows = [text("A1", "x"), ...cells].map(
    (cell, index) => `<row r="${index + 1}">${cell}${text(`B${index + 1}`, index ? "pay" : "decided")}</row>`,
  );
  const links = { worksheet: "worksheets/sheet1.xml", chartsheet: "chartsheets/sheet1.xml", styles: "styles.xml" };
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "xl/workbook.xml": `<workbook>${settings}<sheets><sheet name="Chart" sheetId="2" r:id="chartsheet"/><sheet name="Data" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${Object.entries(links)
      .map(([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`)
      .join("")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${FORMATS.map((code, n) => `<numFmt numFmtId="${164 + n}" formatCode="${code}"/>`).join("")}</numFmts><cellXfs>${FORMATS.map((_, n) => `<xf numFmtId="${164 + n}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/chartsheets/sheet1.xml": "<chartsheet/>",
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.join("")}${after}</sheetData>${merges}</worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const readBook = (...given) => read(workbook(...given), { extension: ".xlsx" });
const MAC = { settings: '<workbookPr date1904="1"/>' };

it.each([
  [
    "durations",
    [number("A2", 1 / 48, 1), number("A3", 1.5, 1), number("A4", 90, 1), number("A5", 1 / 96, 7)],
    [0.5, 36, 2160, 0.25],
  ],
  ["durations with days", [number("A2", 1.25, 8)], [30]],
  ["numbers that are shown as words", [number("A2", 1, 9), number("A3", 0, 9)], [true, false]],
  ["durations in the 1904 system", [number("A2", 1.5, 1)], [36], MAC],
  ["dates", [number("A2", 45322.5, 2)], ["2024-01-31T12:00Z"]],
  ["dates in the 1904 system", [number("A2", 43860, 2)], ["2024-01-31"], MAC],
  ["percentages", [number("A2", 0.125, 3), text("A3", "7%")], [0.125, 0.07]],
  ["codes with leading zeros", [number("A2", 2100, 4), number("A3", 94107, 4)], ["02100", "94107"]],
  ["the format of a cell without a reference", ['<c s="4"><v>2100</v></c>'], ["02100"]],
  ["a formula's result", ['<c r="A2"><f>1+1</f><v>2</v></c>'], [2]],
  [
    "a merged cell",
    [text("A2", "gold"), "", ""],
    ["gold", "gold", undefined],
    { merges: '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>' },
  ],
  [
    "a far cell that has only a format",
    [number("A2", 1)],
    [1],
    { after: '<row r="1048576"><c r="XFD1048576" s="1"/></row>' },
  ],
])("reads %s", async (_, cells, values, options) => {
  const { traces } = await readBook(cells, options);
  expect(traces.map(({ facts }) => facts.x)).toEqual(values);
});

it("takes a column's currency from its format", async () => {
  const { kind, traces } = await readBook([number("A2", 1.234, 5)]);
  expect([kind.facts[0].currency, traces[0].facts.x]).toEqual(["EUR", 1.234]);
});

it("leaves out a cell beside the table, and says so", async () => {
  const { traces, notes } = await readBook([number("A2", 1) + text("H2", "check")], {
    after: `<row r="9">${number("K9", 5)}</row>`,
  });
  expect(traces).toHaveLength(1);
  expect(notes).toBe('Row 2 (and 1 more row): "check" is beside the table, so it is left out.');
});

it.each([
  [
    [number("A2", 1), '<c r="A3" t="e"><f>1/0</f><v>#DIV/0!</v></c>'],
    'Row 3, column "x": "#DIV/0!" is a spreadsheet\'s error',
  ],
  [[number("A2", 1), '<c r="A3"><f>A2*2</f><v></v></c>'], "is a formula with no saved result"],
  [[number("A2", 1, 5), number("A3", 2, 6)], 'Row 3, column "x": the cell is shown in £, not in EUR'],
  [[number("A2", 1) + text("XFD2000", "x")], "as far as row 2000 and column XFD"],
])("names what cannot be read (%#)", (cells, message) => expect(readBook(cells)).rejects.toThrow(message));

it.each([
  ["says so", 151 * 2 ** 20],
  ["claims to be small", 100],
])("refuses a workbook that unpacks to over 150 MB and %s", async (_, size) => {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(151).fill(megabyte), deflateRawSync("")]);
  const archive = Buffer.from(zipSync({ "xl/worksheets/sheet1.xml": packed }, { level: 0 }));
  // Relabels the stored entry as a deflated one of that size.
  const directory = archive.lastIndexOf("PK\x01\x02");
  archive.writeUInt16LE(8, directory + 10);
  archive.writeUInt32LE(size, directory + 24);
  await expect(read(archive, { extension: ".xlsx" })).rejects.toThrow("unpacks to more than the limit of 150 MB");
});
