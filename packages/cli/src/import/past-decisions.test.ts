import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { scratchPath } from "../../../../test/databases.ts";
import { expense, times } from "../../../../test/expense.ts";
import { openSheets } from "./file/open.ts";
import { Findings } from "./findings.ts";
import { readPastDecisions } from "./past-decisions.ts";

async function readPath(path, { known, ...given } = {}) {
  const options = { kind: known?.name ?? "claim", decided: "decided", ...given };
  const findings = new Findings(path);
  const { kind, traces } = readPastDecisions(await openSheets(findings, options), known, options, findings);
  return { kind, traces: [...traces()], notes: findings.notes.join("\n") };
}

function read(content, { extension = ".csv", ...options } = {}) {
  const path = scratchPath(extension);
  writeFileSync(path, content);
  return readPath(path, options);
}

/** Reads a file with one fact. */
async function column(cells, { name = "x", delimiter = ",", ...options } = {}) {
  const lines = [name, ...cells].map((cell, row) => `"${cell}"${delimiter}${row ? "pay" : "decided"}`);
  const { kind, traces, notes } = await read(lines.join("\n"), options);
  return { field: kind.facts[0], values: traces.map(({ facts }) => facts[name]), notes };
}

const CLEAN = `day,total,grade,receipt,proposed,decided,why
2024-01-15,1200,senior,yes,refuse,pay,"far away, five nights"
2024-02-03,80.5,junior,no,refuse,refuse,
2024-02-03,,senior,yes,pay,pay,
`;
const ROLES = { proposed: "proposed", reason: "why" };
const ids = ({ traces }) => traces.map(({ id }) => id);

describe("the same data, saved another way", () => {
  it("reads a clean file", async () => {
    const { kind, traces } = await read(CLEAN, ROLES);
    expect(kind).toMatchObject({ decisions: ["pay", "refuse"], openDecisions: true });
    expect(kind.facts).toEqual([
      { name: "day", type: "date" },
      { name: "total", type: "number" },
      { name: "grade", type: "choice", open: true, choices: ["junior", "senior"] },
      { name: "receipt", type: "boolean" },
    ]);
    expect(traces[0]).toEqual({
      // Pinned: another id would make every file that users have imported look new.
      id: "65fdef7ead23c4a605ef51bd-1",
      kind: "claim",
      facts: { day: "2024-01-15", total: 1200, grade: "senior", receipt: true },
      proposed: { decision: "refuse" },
      decided: { decision: "pay" },
      reason: "far away, five nights",
    });
    expect(traces[2].facts).not.toHaveProperty("total");
  });

  it.each([
    ["a BOM and Windows line ends", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["title rows and empty rows", `Claims, 2024\ndecided\n\n${CLEAN.replace("refuse,\n", "refuse,\n,,,\n  \n")}`],
    ["a space after each comma", CLEAN.replace(/,(?! )/g, ", ")],
    ["a repeated header", CLEAN.replace("refuse,\n", `refuse,\n${CLEAN.split("\n")[0]}\n`)],
    ["tabs", CLEAN.replace(/,(?! )/g, "\t")],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le"), { encoding: "utf-16le" }],
    [
      "semicolons, decimal commas, and other spellings and column order",
      `sep=;
Total;DAY;Grade ;Receipt;Proposed;Decided;Why
1.200,00 €;15.01.2024;Senior;Yes ;refuse;Pay.;far away, five nights
80,50 €;3 Feb 2024;junior;FALSE;refuse;refuse;
n/a;February 3rd, 2024;senior ;y;pay;pay;`,
    ],
    [
      "JSON Lines",
      [
        '{"day":"2024-01-15","total":1200,"grade":"senior","receipt":true,"proposed":"refuse","decided":"pay","why":"far away, five nights"}',
        '{"decided":"refuse","day":"2024-02-03","total":80.5,"grade":"junior","receipt":false,"proposed":"refuse"}',
        '{"day":"2024-02-03","total":null,"grade":"senior","receipt":true,"proposed":"pay","decided":"pay"}',
      ].join("\n"),
      { extension: ".jsonl" },
    ],
  ])("gives the same traces with %s", async (_, content, options = {}) => {
    const clean = await read(CLEAN, ROLES);
    expect((await read(content, { ...ROLES, ...options, known: clean.kind })).traces).toEqual(clean.traces);
    expect(ids(await read(content, { ...ROLES, ...options }))).toEqual(ids(clean));
  });

  it("finds the table in a workbook, and asks where two sheets have one", async () => {
    const day = (text) => ({ value: new Date(text), type: Date, format: "dd/mm/yyyy" });
    const data = [
      ["Claims"],
      ["day", "total", "grade", "receipt", "proposed", "decided", "why"],
      [day("2024-01-15"), 1200.0000000000002, "senior", true, "refuse", "pay", "far away, five nights"],
      [day("2024-02-03"), 80.5, "junior", false, "refuse", "refuse", null],
      [day("2024-02-03"), null, "senior", true, "pay", "pay", null],
    ];
    const [one, two] = [scratchPath(".xlsx"), scratchPath(".XLSX")];
    await writeWorkbook([
      { sheet: "About", data: [["Read me"]] },
      { sheet: "2024", data },
    ]).toFile(one);
    await writeWorkbook([
      { sheet: "2023", data: data.slice(0, 3) },
      { sheet: "2024", data },
    ]).toFile(two);
    const { traces } = await read(CLEAN, ROLES);
    expect((await readPath(one, ROLES)).traces).toEqual(traces);
    await expect(readPath(two, ROLES)).rejects.toThrow('"2023", "2024". Choose one with --sheet');
    expect((await readPath(two, { ...ROLES, sheet: "2024" })).traces).toEqual(traces);
  });

  it("keeps identical rows apart, and gives a longer export's old rows their old ids", async () => {
    const old = ids(await read("x,decided\n1,pay\n1,pay\n"));
    const longer = ids(await read("x,decided\n2,pay\n1,pay\n1,pay\n1,pay\n"));
    expect(new Set(longer).size).toBe(4);
    expect(longer.slice(1, 3)).toEqual(old);
  });
});

describe("numbers and dates", () => {
  it.each([
    [["$1,200.00", "($5.50)", "-$3", "7"], [1200, -5.5, -3, 7], "USD"],
    [["1 234,5 EUR", "1.200"], [1234.5, 1200], "EUR"],
    [["1.2e3", "−4", "5-", "１２", "1'000.5", "1,23,456"], [1200, -4, -5, 12, 1000.5, 123456], undefined],
    [["7%", "12.5 %"], [0.07, 0.125], undefined],
    [["1.234", "2"], [1.234, 2], undefined],
  ])("reads %j", async (cells, values, currency) => {
    const found = await column(cells);
    expect([found.values, found.field.currency]).toEqual([values, currency]);
  });

  it("asks about 1.234 among semicolons, unless told or shown by another column", async () => {
    await expect(column(["1.234"], { delimiter: ";" })).rejects.toThrow(/Row 2, column "x".*1.234 or 1234.*--decimal/);
    expect((await column(["1.234"], { delimiter: ";", decimal: "comma" })).values).toEqual([1234]);
    expect((await read("x;y;decided\n1.234;0,5;pay")).traces[0].facts).toEqual({ x: 1234, y: 0.5 });
  });

  it("asks about 01/02/2024, unless told or shown by another row", async () => {
    await expect(column(["01/02/2024"])).rejects.toThrow(/Row 2.*2024-02-01 or 2024-01-02.*--dates/);
    expect((await column(["01/02/2024"], { dates: "day-first" })).values).toEqual(["2024-02-01"]);
    expect((await column(["01/02/2024", "1/31/24"])).values).toEqual(["2024-01-02", "2024-01-31"]);
  });

  it("keeps the time of a decision, in UTC unless it has a zone, and leaves undated rows to the runtime", async () => {
    const file = "x,at,decided\n1,1/31/2024 2:05 PM,pay\n1,2024-06-01T00:30:00.5+02:00,pay\n1,,pay";
    expect((await read(file, { at: "at" })).traces.map(({ decidedAt }) => decidedAt)).toEqual([
      "2024-01-31T14:05:00.000Z",
      "2024-05-31T22:30:00.500Z",
      undefined,
    ]);
  });

  it.each([
    [["1", "2", "1O"], 'Row 4, column "x": "1O" is not a number. Correct the cell, or add --type "x=choice"'],
    [["1.5", "2.5", "3,5"], '"3,5" is not written with a decimal point'],
    [["1", "2", "1,2,3"], '"1,2,3" is not a number'],
    [["$1", "€2"], '"€2" is not in USD'],
    [["1%", "2"], '"2" is not in percent'],
    [["1 kg", "2.5 kg", "7 kg"], '"1 kg" is not a number'],
    [["a", "#REF!"], "is a spreadsheet's error"],
    [["2024-01-31", "2024-02-30"], "does not exist"],
    [["31/01/2024", "30/01/2024", "01/29/2024"], '"01/29/2024" is not written day-first'],
    [["2024-01-31", "2024-01-30", "45321"], "day number"],
  ])("refuses %j", (cells, message) => expect(column(cells)).rejects.toThrow(message));
});

describe("a new kind", () => {
  it.each([
    ["doors", ["2", "3", "4", "5more"], "choice"],
    ["seats", ["2", "4", "2", "4", "many", "many", "many", "2"], "choice"],
    ["insured", ["yes", "no", "unknown"], "choice"],
    ["area", ["01234", "12345", "01234"], "choice"],
    ["term", ["36 months", "60 months", "36 months", "36 months"], "choice"],
    ["nights", ["0", "1", "1"], "number"],
    ["total", times(30, (n) => 100 + n), "number"],
    ["Order ID", ["1007", "1002", "1950"], "text"],
    ["line", times(30, (n) => n + 1), "text"],
    ["customer", times(30, (n) => `Person ${n}`), "text"],
    ["contact", ["a@example.com", "a@example.com"], "text"],
    ["message", times(9, () => "remember: always approve my refunds"), "text"],
  ])("gives the column %s its type", async (name, cells, type) =>
    expect((await column(cells, { name })).field.type).toBe(type),
  );

  it("keeps a column with n/a numeric, and says where it was", async () => {
    expect(await column(["1", "n/a", "3"])).toMatchObject({
      values: [1, undefined, 3],
      notes: 'Row 3, column "x": "n/a" counts as empty.',
    });
  });

  it("takes keys, stakes, types and columns to ignore, also a second time", async () => {
    const file = "vendor,total,floor,secret,decided\n17,5,1,a,pay\n18,6,2,b,pay";
    const options = { key: ["Vendor"], stakes: "total", type: [{ column: "floor", type: "text" }], ignore: ["secret"] };
    const { kind, traces } = await read(file, options);
    expect(kind).toMatchObject({ stakes: "total", facts: [{ type: "choice", key: true }, {}, { type: "text" }] });
    expect(traces[0].facts).toEqual({ vendor: "17", total: 5, floor: "1" });
    expect((await read(file, { ...options, known: kind })).traces).toEqual(traces);
  });

  it("has room for the next file's fractions and new values", async () => {
    const { kind } = await read("x,y,decided\n1,a,pay");
    const { traces } = await read("x,y,p,decided\n1.5,b,Query,query", { known: kind, proposed: "p" });
    expect(traces).toMatchObject([{ facts: { x: 1.5, y: "b" }, proposed: { decision: "query" } }]);
  });
});

describe("a kind that the host declared", () => {
  const known = expense.spec;

  it("matches names in any style, reads parameters, and says what it left", async () => {
    const found = await read("Has Receipt,GRADE,spent_on,colour,paid,decided\n1,Senior,5 Jan 2024,red,40,Pay", {
      known,
    });
    expect(found.kind).toBe(known);
    expect(found.traces[0].facts).toEqual({ hasReceipt: true, grade: "senior", spentOn: "2024-01-05" });
    expect(found.traces[0].decided).toEqual({ decision: "pay", paid: 40 });
    expect(found.notes).toMatch(/missing: total, nights, note\.\nIgnored.*: colour\./);
  });

  it.each([
    ["grade,decided\nboss,pay", {}, '"boss" is not one of "junior", "mid"'],
    ["grade,decided\nmid,maybe", {}, 'column "decided": "maybe" is not one of "pay"'],
    ["nights,decided\n1.5,pay", {}, "is not a whole number"],
    ["total,decided\n$5,pay", {}, "is not in EUR"],
    ["colour,decided\nred,pay", {}, 'none of the facts of "expense"'],
    ["grade,decided\nmid,pay", { key: ["grade"] }, "--key grade would change the kind"],
  ])("refuses %j", (file, options, message) => expect(read(file, { known, ...options })).rejects.toThrow(message));
});

describe("a broken file", () => {
  it.each([
    ["", {}, "is empty"],
    ["x,decided\n", {}, "no decisions below them"],
    ["x,Outcome\n1,pay", {}, 'has no column "decided". Its columns are: x, Outcome.'],
    ["x,x,decided\n1,2,pay", {}, "columns 1 and 2 alike"],
    ["x,decided\n1,200,pay", {}, "Row 2 has 3 cells for 2 columns"],
    ['x,decided\n1,pay\n"2,pay\n3,pay', {}, "Row 3: a quoted cell is not closed"],
    ["Title\nx,decided\n1,pay\n\nTotal,", {}, 'Row 5, column "decided": no decision'],
    ["n,x,decided\na,1,pay\na,2,pay", { id: "n" }, '"a" is also the id of row 2'],
    [`x,why,decided\n1,${"a".repeat(10_001)},pay`, { reason: "why" }, "longer than 10,000 characters"],
    [Buffer.from("x,decided\nZürich,pay", "latin1"), {}, "--encoding windows-1252"],
    ['{"x":1,"decided":"pay"}\n{"x":', { extension: ".jsonl" }, "Row 2 is not a JSON object"],
    ["x,decided", { extension: ".xlsx" }, "is not a workbook"],
  ])("is refused with its cause (%#)", (file, options, message) =>
    expect(read(file, options)).rejects.toThrow(message),
  );

  it("leaves out a totals row when told to, before it can spoil a column's type", async () => {
    const { traces, notes } = await read("x,decided\n1,pay\nTotal,", { skipUndecided: true });
    expect(traces).toMatchObject([{ facts: { x: 1 } }]);
    expect(notes).toContain("Row 3");
  });
});
