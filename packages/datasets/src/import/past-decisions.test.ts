import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { scratchPath } from "../../../../test/databases.ts";
import { expense, times } from "../../../../test/expense.ts";
import { column, read, readPath } from "../../../../test/import.ts";
import { readCases } from "./cases.ts";
import { delimitedSheets } from "./file/delimited.ts";
import { Findings } from "./findings.ts";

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
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["UTF-16, big end first", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
    ["a note beside the table", CLEAN.replaceAll("\n", ",,\n").replace("refuse,,,", "refuse,,,check this")],
    ["a line under the header", CLEAN.replace("why\n", "why\n---,-----,---\n")],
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
    [[" $1,200.50 ", " $-   ", " $(80.00)", "US$5", "$5.00 USD"], [1200.5, 0, -80, 5, 5], "USD"],
    [["1.200,50 €", " -   € ", "€ -", "12,– €", "(3,50 €)", "7,00- EUR"], [1200.5, 0, 0, 12, -3.5, -7], "EUR"],
    [["R$ 1.234,50", "-R$ 5,00"], [1234.5, -5], "BRL"],
    [["CHF 1’200.50", "Fr. 12.–", "CHF-3.00"], [1200.5, 12, -3], "CHF"],
    [["1 200,50 zł", "3 PLN"], [1200.5, 3], "PLN"],
    [["1 200,50 kr", "kr. 3,00"], [1200.5, 3], undefined],
    [["￥1,200", "300円", "▲50"], [1200, 300, -50], "JPY"],
    [["₹1,23,456.50", "Rs. 500"], [123456.5, 500], "INR"],
    [["CA$1,200", "5.00 CAD"], [1200, 5], "CAD"],
    [["R 1 200,50", "R15,00"], [1200.5, 15], "ZAR"],
    [["₺1.200,50", "5 TL"], [1200.5, 5], "TRY"],
    [["١٢٫٥", "3"], [12.5, 3], undefined],
    [["0:30", "36:15:00", "3:45 PM"], [0.5, 36.25, 15.75], undefined],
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

  it.each([
    ["2024/01/31 3:45:10 PM GMT+1", "14:45:10"],
    ["2024-01-31 10:00:00 PST", "18:00:00"],
    ["2024-01-31 10:00:00 -0500", "15:00:00"],
    ["2024-01-31 10:00:00 +0000 UTC", "10:00:00"],
    ["2024-01-31 10:00 Europe/Berlin", "09:00:00"],
    ["2024-01-31T10:00:00.000+0530", "04:30:00"],
    ["20240131T154510Z", "15:45:10"],
    ["January 31, 2024 at 3:45\u202fPM", "15:45:00"],
    ["January 31, 2024 3:45 PM (GMT+1)", "14:45:00"],
    ["Jan 31st 2024, 3pm", "15:00:00"],
    ["Wed Jan 31 2024 15:45:10 GMT+0100 (Central European Standard Time)", "14:45:10"],
    ["Wed Jan 31 15:45:10 EST 2024", "20:45:10"],
    ["Wed, 31 Jan 2024 15:45:10 GMT", "15:45:10"],
    ["Mittwoch, 31. Januar 2024 um 15:45 Uhr", "15:45:00"],
    ["31 janv. 2024 à 15h45", "15:45:00"],
    ["31 de enero de 2024, 3:45 p. m.", "15:45:00"],
    ["31 stycznia 2024", "00:00:00"],
    ["31.1.2024 15.45", "15:45:00"],
    ["2024年1月31日 午後3:45", "15:45:00"],
    ["2024. 1. 31. 오후 3:45:10", "15:45:10"],
    ["31-JAN-24", "00:00:00"],
    ["Wed 31/01/2024", "00:00:00"],
    ["31-01-24", "00:00:00", "day-first"],
    ["24-01-31", "00:00:00", "year-first"],
  ])("reads %s", async (cell, time, dates) => {
    const { traces } = await read(`x,at,decided\n1,"${cell}",pay`, { at: "at", dates });
    expect(traces[0].decidedAt).toBe(`2024-01-31T${time}.000Z`);
  });

  it("stores a duration in the unit that its fact names, and asks where a declared fact names none", async () => {
    expect((await column(["1:30"], { name: "wait in minutes" })).values).toEqual([90]);
    expect((await column(["1:30"], { name: "wait seconds (mm:ss)" })).values).toEqual([90]);
    await expect(read("total,decided\n1:30,pay", { known: expense.spec })).rejects.toThrow("hours or minutes");
  });

  it.each([
    [
      ["Yes", "n", "TRUE", "0", "unknown"],
      [true, false, true, false, undefined],
    ],
    [
      ["WAHR", "FALSCH", "Ja", "nein"],
      [true, false, true, false],
    ],
    [
      ["t", "f"],
      [true, false],
    ],
    [
      ["yes", "Y", "TRUE", "no", "N", "partly"],
      ["yes", "yes", "yes", "no", "no", "partly"],
    ],
  ])("reads the answers %j", async (cells, values) => expect((await column(cells)).values).toEqual(values));

  it("decodes a named encoding, and reads an array of JSON objects", async () => {
    const legacy = Buffer.from("x,decided\n\x805,pay", "latin1");
    expect((await read(legacy, { encoding: "windows-1252" })).kind.facts[0].currency).toBe("EUR");
    const array = JSON.stringify([{ x: 1, decided: "pay" }], null, 2);
    expect((await read(array, { extension: ".json" })).traces).toMatchObject([{ facts: { x: 1 } }]);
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
    [["CA$1", "$2"], '"$2" is not in CAD'],
    [["€1.200", "€15"], "may be 1.2 or 1200"],
    [["1,5", "#WERT!"], "is a spreadsheet's error"],
    [["24-01-15", "24-02-20"], "may be 2024-01-15. Add --dates year-first"],
    [["2024-01-31 10:00 XYZ"], "zone that does not exist"],
    [["1%", "2"], '"2" is not in percent'],
    [["1k", "2.5k", "7k"], '"1k" is not a number'],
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
    ["insured", ["yes", "no", "unknown"], "boolean"],
    ["size", ["F", "F"], "choice"],
    ["priority", ["P1", "P2", "P1"], "choice"],
    ["room", ["RM101", "RM102", "RM101"], "choice"],
    ["quarter", ["Q1", "R2", "Q1"], "choice"],
    ["month", ["May", "June", "May"], "choice"],
    ["area", ["01234", "12345", "01234"], "choice"],
    ["term", ["36 months", "60 months", "36 months", "36 months"], "choice"],
    ["nights", ["0", "1", "1"], "number"],
    ["total", times(30, (n) => 100 + n), "number"],
    ["Order ID", ["1007", "1002", "1950"], "text"],
    ["line", times(30, (n) => n + 1), "text"],
    ["parcel", times(30, (n) => `Box ${n}`), "text"],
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

describe("totals and footers", () => {
  const ROWS = "pay,10,gold\npay,20,basic\nrefuse,35,gold\n";
  const amounts = ({ traces }) => traces.map(({ facts }) => facts.amount);

  it.each([
    ["a grand total", `decided,amount,tier\n${ROWS}Grand Total,65,`],
    ["a total of more rows than are shown", `decided,amount,tier\n${ROWS}Total,900,`],
    ["a total and an average", `decided,amount,tier\n${ROWS}Summe:,65,\nAverage,21.67,`],
    ["a sum with no label", `decided,amount,tier\n${ROWS},65,`],
    ["a count under the decisions", "tier,amount,decided\ngold,10,pay\nbasic,20,pay\ngold,35,refuse\nTotal,65,3"],
    ["Excel's subtotals", "decided,amount\npay,10\npay,20\npay Total,30\nrefuse,35\nrefuse Total,35\nGrand Total,65"],
    [
      "QuickBooks' subtotals",
      "tier,amount,decided\ngold,10,pay\ngold,20,pay\nTotal for gold,$30.00,\nbasic,35,pay\nTOTAL,$65.00,\n\nAccrual basis Friday,,",
    ],
    ["SAP's stars", "decided,amount,tier\npay,10,gold\npay,20,gold\n*,30,gold\nrefuse,35,basic\n**,65,"],
    [
      "Salesforce's footer",
      `decided,amount,tier\n${ROWS}\n\nRefunds\n"Copyright (c) 2024, Example"\nGenerated By: Ann Lee 1/31/2024\nExample`,
    ],
    ["a caption and its value", `decided,amount,tier\n${ROWS}Exported on:,2024-01-31,`],
    ["a count of rows", `decided,amount,tier\n${ROWS}(3 rows)`],
  ])("leaves out %s, and says so", async (_, file) => {
    const found = await read(file);
    expect(amounts(found)).toEqual([10, 20, 35]);
    expect(found.kind.decisions.filter((name) => !["pay", "refuse"].includes(name))).toEqual([]);
    expect(found.notes).toMatch(/^Left out, as (totals|the report's footer): row \d/);
  });

  it.each([
    ["the vendor Total", "vendor,amount,decided\nShell,10,pay\nAral,20,pay\nTotal,30,pay"],
    ["the vendor Total with a decision of its own", "vendor,amount,decided\nShell,10,pay\nAral,20,pay\nTotal,30,query"],
    [
      "the vendor Total with an account of its own",
      "vendor,amount,decided\nShell,10,6100\nAral,20,6100\nTotal,31,6200",
    ],
    ["the decision total", "amount,decided\n10,partial\n20,partial\n30,total\n7,total"],
    ["the decision total loss", "amount,car,decided\n10,van,repair\n20,van,repair\n30,van,total loss"],
    [
      "the decision total loss, with a fact missing",
      "amount,car,decided\n10,van,repair\n20,van,repair\n9,van,repair\n70,,total loss\n5,van,repair",
    ],
    ["the rating average", "rooms,decided\n1,good\n2,poor\n3,average"],
    ["a last row with no facts", `decided,amount,tier\n${ROWS}ask a manager,,`],
  ])("keeps %s", async (_, file) => expect((await read(file)).traces).toHaveLength(file.split("\n").length - 1));

  it.each([
    ["amount,tier\n10,gold\n20,basic\n30,\n7,gold\n67,", 4],
    ["amount,tier\n10,gold\n20,basic\n30,Total\n\nGenerated by Ann", 2],
    ["tier,amount\ngold,10\nbasic,20\nGrand Total,30", 2],
    ["tier,amount\ngold,10\nTotal,20\naverage,30\ngold,", 4],
  ])("leaves them out of the cases to recall too (%#)", async (file, count) => {
    const { kind } = await read(`decided,amount,tier\n${ROWS}`);
    const findings = new Findings("cases.csv");
    expect(readCases(delimitedSheets(file, findings), kind, {}, findings)).toHaveLength(count);
  });

  it("asks about a last row that may be either", () =>
    expect(read("amount,decided\n10,pay\n20,pay\n70,Total")).rejects.toThrow("looks like a totals row"));
});

describe("personal columns", () => {
  const file = (name, cells) => [`amount,${name},decided`, ...cells.map((cell) => `1,"${cell}",pay`)].join("\n");

  it.each([
    ["Billing Name", ["Rita Vale", "Omar Reed"]],
    ["customer", ["Rita Vale", "Vale, Omar"]],
    ["Approved by", ["Rita Vale", "omar.reed"]],
    ["client", ["rita vale", "omar reed"]],
    ["x", ["Rita Vale", "Omar Reed"]],
    ["x", ["10 Elm Road", "Hauptstraße 5"]],
    ["first_name", ["rita", "omar"]],
    ["customerId", ["17", "18"]],
    ["Billing Street", ["10 Elm Road", "Mill House"]],
    ["Shipping Address1", ["10 Elm Road", "Flat 2"]],
    ["Billing Zip", ["02100", "94107"]],
    ["Telefon", ["030 1234567", "4155550130"]],
    ["DOB", ["1980-01-31", "1991-05-17"]],
    ["x", ["a@example.com", "b@example.com"]],
    ["x", ["+14155550130", "+442079460958"]],
    ["x", ["DE89 3704 0044 0532 0130 00"]],
    ["Created By", ["JSMITH", "mgonzalez"]],
    ["Payee", ["Mark Brown", "Grace Young"]],
    ["Contact", ["4155550134", "2125550188"]],
    ["D.O.B.", ["1961-03-14", "1971-04-15"]],
    ["DOB (DD/MM/YYYY)", ["14/03/1961", "15/04/1971"]],
    ["Doctor", ["Dr. Wu", "Dr. Hall"]],
    ["City", ["10 Elm Road, Leeds", "42 Oak Street, York"]],
    ["lname", ["Park", "Long"]],
    ["Acct #", ["12345678", "22345678"]],
    ["Latitude", ["51.523767", "40.748441"]],
    ["申請者", ["田中 太郎", "佐藤 花子"]],
    ["Sachbearbeiter", ["MUELLERH", "SCHMIDTK"]],
    ["Salarié", ["DUPONT Jean", "BENALI Aïcha"]],
    ["Worker", ["Rita Vale (21001)", "Omar Reed (On Leave) (21002)"]],
    ["Handled by", ["Will", "Grace"]],
    ["Modified By", ["CORP\\rvale", "CORP\\oreed"]],
    ["Data di nascita", ["1980-01-31", "1991-05-17"]],
    ["Celular", ["11987654321", "21987654322"]],
    ["PAN", ["ABCPE1234F", "AAAPL1234C"]],
    ["Licence plate", ["AB12 CDE", "XY65 ZZT"]],
    ["Payment method", ["Visa •••• 4242", "Amex ending in 0005"]],
    ["Diagnosis", ["Back pain", "Asthma", "Fracture"]],
    ["Drug name", ["Sertraline", "HUMIRA PEN"]],
    ["Link", ["https://www.linkedin.com/in/rita-vale", "https://instagram.com/oreed/"]],
    ["Profile URL", ["https://example.com/u/rvale", "https://example.com/u/oreed"]],
    ["Initials", ["RV", "or"]],
    ["Approved by", ["R.V.", "JK"]],
    ["channel", ["web", "shop", "app", "a@example.com"]],
  ])("leaves out %s: %j, unless asked", async (name, cells) => {
    const { kind, notes } = await read(file(name, cells));
    expect(kind.facts.map((fact) => fact.name)).toEqual(["amount"]);
    expect(notes).toContain(`they look personal: ${name} (`);
    expect((await read(file(name, cells), { keep: [name] })).kind.facts).toHaveLength(2);
  });

  it.each([
    ["customer", ["new", "returning"]],
    ["state", ["Georgia", "Virginia"]],
    ["own_telephone", ["yes", "none"]],
    ["channel", ["phone", "email"]],
    ["Lineitem name", ["Blue Mug", "Red Cap"]],
    ["address", ["verified", "unverified"]],
    ["Name", ["#1001", "#1002"]],
    ["invoice total", ["4155550130", "1200"]],
    ["Customer", ["Small Business", "Mid Market"]],
    ["Name", ["Blue Mug", "Desk Lamp"]],
    ["Assigned to", ["Billing Team", "Fraud Review"]],
    ["Owner", ["finance", "legal"]],
    ["Shipped by", ["Royal Mail", "Deutsche Post"]],
    ["Ship to", ["United States", "New Zealand"]],
    ["Shipping name", ["Standard", "Next Day"]],
    ["City", ["Charlotte", "Madison"]],
    ["SKU", ["415-555-0134", "415-555-0135"]],
    ["Gift card", ["$25.00", "$100.00"]],
    ["Mobile revenue", ["12,345.67", "22,345.10"]],
    ["Phone order date", ["2024-01-15", "2024-02-15"]],
    ["Account number", ["6100", "7200"]],
    ["Account number", ["6100-200-10", "7200-200-10"]],
    ["Diagnosis", ["cracked screen", "battery"]],
    ["Plate", ["steel", "brass"]],
    ["Pin", ["4-pin", "6-pin"]],
    ["Pan", ["20cm round", "28cm round"]],
    ["Routing", ["Tier 1 queue", "Tier 2 queue"]],
    ["Period", ["Year ending 2023", "Year ending 2024"]],
    ["Colour name", ["Amber", "Rose"]],
    ["承認者", ["部長", "課長"]],
    ["Approved by", ["CFO", "VP", "HR"]],
    ["Prescription", ["new", "refill"]],
  ])("keeps %s: %j", async (name, cells) => expect((await read(file(name, cells))).kind.facts).toHaveLength(2));

  it("makes text, which is redacted, of short notes that name someone", async () => {
    const { field } = await column(["late", "late", "dup", "call Maria Gonzalez"], { name: "Note" });
    expect(field.type).toBe("text");
  });

  it("stops storing one that an earlier import made a choice, and keeps the rows' ids", async () => {
    const names = file("Billing Name", ["Rita Vale", "Omar Reed"]);
    const earlier = await read(names, { keep: ["Billing Name"] });
    const later = await read(names, { known: earlier.kind });
    expect(later.traces.map(({ facts }) => facts)).toEqual([{ amount: 1 }, { amount: 1 }]);
    expect(ids(later)).toEqual(ids(earlier));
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
    ["Title\nx,decided\n1,pay\n\n2,", {}, 'Row 5, column "decided": no decision'],
    ["n,x,decided\na,1,pay\na,2,pay", { id: "n" }, '"a" is also the id of row 2'],
    [`x,why,decided\n1,${"a".repeat(10_001)},pay`, { reason: "why" }, "longer than 10,000 characters"],
    [Buffer.from("x,decided\nZürich,pay", "latin1"), {}, "--encoding windows-1252"],
    ['{"x":1,"decided":"pay"}\n{"x":', { extension: ".jsonl" }, "Row 2 is not a JSON object"],
    ['{"format":1,"receivedAt":"2024-01-31"}', { extension: ".jsonl" }, "overrule traces import"],
    [Buffer.from("x,decided\n1,pay", "utf16le"), {}, "--encoding utf-16le"],
    ["x,decided", { extension: ".xlsx" }, "is not a workbook"],
  ])("is refused with its cause (%#)", (file, options, message) =>
    expect(read(file, options)).rejects.toThrow(message),
  );
});
