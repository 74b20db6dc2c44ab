import { describe, expect, it } from "vitest";
import { column, read } from "../../../../test/import.ts";

const decisions = ({ traces }) => traces.map(({ decided }) => decided.decision);
const lines = (...rows) => rows.join("\n");
const TABLE = ["decided,amount,category", "pay,10,meals", "refuse,20,travel", "pay,30,meals"];

describe("a report", () => {
  it.each([
    ["sums by decision", lines(...TABLE, "", "By outcome,,", "pay,40,", "refuse,20,"), "a summary below the table"],
    ["a second table", lines(...TABLE, "", "Result,Count,", "pay,2,", "refuse,1,"), "a summary below the table"],
    ["sums with no heading", lines(...TABLE, "", "pay,40,", "refuse,20,"), "a summary below the table"],
    ["counts with no heading", lines(...TABLE, "", "2,,pay", "1,,refuse"), "a summary below the table"],
    ["a total with a word for its decision", lines(...TABLE, "All,60,Total"), "totals"],
    [
      "a line of signatures",
      lines("decided,x,y,z", ...TABLE.slice(1), "", "Prepared by:,Ann,Checked by:,Bo"),
      "the report",
    ],
    ["a rate", lines(...TABLE, "67%,,Approval rate"), "a summary below the table"],
    ["headings of groups", lines(...TABLE.toSpliced(1, 0, "West,,").toSpliced(3, 0, "East,,")), "headings with no"],
    ["a page break", lines(...TABLE.toSpliced(2, 0, "Page 1 of 2,,", "DECIDED,Amount,Category")), "headings with no"],
  ])("has no decision in %s", async (_, file, note) => {
    const found = await read(file);
    expect(decisions(found)).toEqual(["pay", "refuse", "pay"]);
    expect(found.notes).toContain(`Left out, as ${note}`);
  });

  it("keeps decisions that follow an empty row or lack facts", async () => {
    const found = await read(lines(...TABLE, "", "escalate,40,", "pay,,", "50%,60,"));
    expect(decisions(found)).toEqual(["pay", "refuse", "pay", "escalate", "pay", "50%"]);
  });

  it.each([
    ["a fee of 0", ["decided,x,fee,type", "pay,10,0,a", "pay,12,0,b", "refuse,9,0,a", "", "pay,77,0,", "refuse,31,0,"]],
    ["an amount that counts the rows above", [...TABLE, "refuse,5,gear", "", "pay,2,"]],
    ["a share for a decision", [...TABLE, "", "50%,60,", "25%,33,"]],
    [
      "the vendor Total",
      ["x,sum,items,decided", "a,10,1,pay", "b,20,1,pay", "c,5,1,pay", "d,7,1,pay", "Total,47,4,ask"],
    ],
  ])("keeps a last decision with %s", async (_, rows) => expect((await read(lines(...rows))).traces).toHaveLength(5));

  it("reads a ditto mark as the cell above, and never as a value", async () => {
    const found = await read(lines(...TABLE, '"""",〃,ditto'));
    expect(found.traces[3]).toMatchObject({ decided: { decision: "pay" }, facts: { amount: 30, category: "meals" } });
    expect(found.notes).toContain("Row 5: a ditto mark");
    await expect(column(["〃", "meals"])).rejects.toThrow("no value above it");
    await expect(column(["meals", "''"])).rejects.toThrow("a ditto mark or an empty cell");
    expect((await column(["cm", '""'], { name: "unit" })).values).toEqual(["cm", '"']);
  });

  it("is refused with a second row of headings, and not with a first row that lacks its number", async () => {
    await expect(read(lines(...TABLE.toSpliced(1, 0, "Entscheidung,Betrag,Art")))).rejects.toThrow("more headings");
    const found = await read(lines(...TABLE.toSpliced(1, 0, "escalate,unknown,gifts")));
    expect(decisions(found)).toEqual(["escalate", "pay", "refuse", "pay"]);
  });

  it("refuses rows that a stray quote has joined, and keeps a cell of several lines", async () => {
    const joined = lines("amount,item,decided", '10,"big box,pay', "20,lamp,refuse", '30,pipe 12",pay');
    await expect(read(joined)).rejects.toThrow("Row 2: a quoted cell is not closed");
    const whole = lines("amount,item,decided", '10,"late, again', 'sorry, truly",pay', "20,lamp,refuse");
    expect(decisions(await read(whole))).toEqual(["pay", "refuse"]);
  });

  it.each([
    ["a,b,decided\nx,y,pay\nb,a,decided\ny,x,pay", "Row 3 names the columns again in another order"],
    ["amount,decided,note\n1,200,pay,\n3,pay,", "Row 2 has more cells than the header"],
  ])("is refused where its columns have shifted (%#)", (file, message) => expect(read(file)).rejects.toThrow(message));
});

describe("a database's dump", () => {
  it.each(["NULL", "\\N", "N/A", "-"])("has no decision, proposal, reason or person in %s", async (none) => {
    const file = lines("x,agent,decided,why,who", `1,${none},pay,${none},${none}`, `2,pay,${none},late,ann`);
    const options = { proposed: "agent", reason: "why", actor: "who" };
    await expect(read(file, options)).rejects.toThrow('Row 3, column "decided": no decision');
    const { traces, kind } = await read(file, { ...options, skipUndecided: true });
    expect(traces).toEqual([{ id: expect.any(String), kind: "claim", facts: { x: 1 }, decided: { decision: "pay" } }]);
    expect(kind.decisions).toEqual(["pay"]);
  });

  it("takes a minus beside a plus for a decision", async () =>
    expect(decisions(await read("x,decided\n1,+\n2,-"))).toEqual(["+", "-"]));

  it("reads Unix time in --at", async () => {
    const { traces } = await read("x,at,decided\n1,1704067200,pay\n2,1704067200500,pay", { at: "at" });
    expect(traces.map(({ decidedAt }) => decidedAt)).toEqual(["2024-01-01T00:00:00.000Z", "2024-01-01T00:00:00.500Z"]);
  });

  it("reads the records that an API's answer wraps", async () => {
    const answer = { data: ["pay", "refuse"].map((decided, x) => ({ x, decided })), next: null };
    expect(decisions(await read(JSON.stringify(answer, null, 2), { extension: ".json" }))).toEqual(["pay", "refuse"]);
    const one = { x: 1, decided: "pay", items: [{ sku: "a", count: 1, price: 2, tax: 3 }] };
    expect(decisions(await read(JSON.stringify(one), { extension: ".jsonl" }))).toEqual(["pay"]);
  });
});

it.each([
  ["x", ["gold", "NULL", "NA"], ["gold", undefined, "NA"]],
  ["x", ["None", "None", "4.5"], [undefined, undefined, 4.5]],
  ["x", ["2024-01-31", "None"], ["2024-01-31", undefined]],
  ["x", ["True", "None", "False"], [true, undefined, false]],
  ["x", ["Yes", "None"], ["Yes", "None"]],
  ["x", ["None", "None", "None", "1", "2"], ["None", "None", "None", "1", "2"]],
  ["x", ["2024-01-31", "0000-00-00"], ["2024-01-31", undefined]],
  ["x", ["2024-01-31", "1900-01-01 00:00:00.000", "00.00.0000"], ["2024-01-31", undefined, undefined]],
  ["x", ["29/02/2567", "31/01/2567"], ["2024-02-29", "2024-01-31"]],
  ["x", ["2024/01/31(水)", "2024/02/01(木)"], ["2024-01-31", "2024-02-01"]],
  ["x", ["2 Days 3 Hours", "45 Minutes", "1h 30m", "1 days 02:30:00"], [51, 0.75, 1.5, 26.5]],
  ["x", ["5m", "12m"], ["5m", "12m"]],
  ["x", ["15-JAN-24 03.30.00.000000 PM", "16FEB2024:11:00:00"], ["2024-01-15T15:30Z", "2024-02-16T11:00Z"]],
  ["x", ["2 days", "1 day", "12 Days"], [2, 1, 12]],
  ["x", ["5 kg", "7.5kg", "12 kg"], [5, 7.5, 12]],
  ["x", ["5%", "0"], [0.05, 0]],
  ["x", ["Rs. 1,200/-", "Rs. 70/-"], [1200, 70]],
  ["app version", ["1.10", "1.1", "1.1"], ["1.10", "1.1", "1.1"]],
  ["GL account", ["6100", "6200", "6100"], ["6100", "6200", "6100"]],
])("reads %s: %j", async (name, cells, values) => expect((await column(cells, { name })).values).toEqual(values));

it("refuses another unit than the kind's", async () => {
  const { kind } = await read("x,decided\n5 kg,pay\n6 kg,pay\n7 kg,pay");
  await expect(read("x,decided\n5 lb,pay", { known: kind })).rejects.toThrow('"5 lb" is not a number');
});

it("leaves out a list that is spread over columns of one name, and refuses other such columns unless told", async () => {
  const { kind, notes } = await read("x,Labels,Labels,decided\n1,a,b,pay\n2,b,,pay");
  expect([kind.facts.length, notes]).toEqual([1, expect.stringContaining("lists over several columns: Labels")]);
  const twice = "x,sum,sum,decided\n1,2,3,pay";
  await expect(read(twice)).rejects.toThrow("Rename all but one");
  expect((await read(twice, { ignore: ["sum"] })).kind.facts).toHaveLength(1);
});
