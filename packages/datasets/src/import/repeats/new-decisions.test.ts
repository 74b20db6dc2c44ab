import { OverruleError } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { times } from "../../../../../test/expense.ts";
import { read } from "../../../../../test/import.ts";
import { Findings } from "../findings.ts";
import { newDecisions } from "./new-decisions.ts";

/** A kind's traces in memory. `load` imports rows in requests of 50, and returns how many were added. */
function store(header = "x,decided") {
  const traces = new Map();
  let known;
  let requests = 0;
  const client = async () => ({
    batches: [...traces.values()].map(({ receivedAt }) => ({ receivedAt, matches: true, after: 0, last: 1 })),
    traces: [...traces.values()],
    next: null,
  });
  async function load(rows, { heading = header, ...options } = {}) {
    const { past, kind } = await read([heading, ...rows].join("\n"), { known, ...options });
    const fresh = known ? await newDecisions(client, past, options, new Findings("file.csv")) : past;
    known = kind;
    const before = traces.size;
    for (const [index, trace] of [...fresh.traces()].entries()) {
      if (index % 50 === 0) requests++;
      const receivedAt = `request ${requests}`;
      if (!traces.has(trace.id))
        traces.set(trace.id, { ...trace, decidedAt: trace.decidedAt ?? receivedAt, receivedAt });
    }
    return traces.size - before;
  }
  return { load, traces };
}

function random(seed, count, values) {
  let state = seed;
  return times(count, () => {
    state = (state * 48_271) % 2_147_483_647;
    return `${state % values},pay`;
  });
}
const UNCLEAR = /--overlap same.*--overlap new/;

describe.each([
  ["rows that are often equal", random(1, 200, 5)],
  ["rows that are sometimes equal", random(1, 200, 300)],
  ["rows that all differ", times(200, (n) => `${n * 7},pay`)],
])("of %s", (_, rows) => {
  it("adds only what is new in a longer export, oldest or newest first", async () => {
    for (const order of [(some) => some, (some) => some.toReversed()]) {
      const { load } = store();
      const added = [];
      for (const count of [70, 70, 72, 150, 200, 200, 70]) added.push(await load(order(rows.slice(0, count))));
      expect(added).toEqual([70, 0, 2, 78, 50, 0, 0]);
    }
  });

  it("never counts a row twice where a file is sorted again, edited, shortened or overlaps", async () => {
    const first = rows.slice(0, 120);
    const files = [
      [first.toSorted(), 0],
      [rows.toSorted(), 80],
      [first.slice(10, 60), 0],
      [rows.slice(100), 80],
      [first.with(60, "1,refuse"), "a refusal"],
    ];
    for (const [file, added] of files) {
      const { load } = store();
      await load(first);
      const outcome = await load(file).catch((error) => (UNCLEAR.test(error.message) ? "a refusal" : error));
      expect([added, "a refusal"]).toContain(outcome);
    }
  });
});

it("knows distinct rows in any order and in overlapping periods", async () => {
  const rows = times(60, (n) => `${n * 7},pay`);
  const { load } = store();
  await load(rows.slice(0, 30));
  expect([await load(rows.slice(0, 40).toSorted()), await load(rows.slice(35))]).toEqual([10, 20]);
});

it("counts equal rows of two different files, and each file once", async () => {
  const january = [...times(20, () => "1,pay"), ...times(5, () => "2,refuse")];
  const february = [...times(18, () => "1,pay"), ...times(6, () => "1,refuse"), "2,refuse"];
  const { load } = store();
  const added = [];
  for (const file of [january, february, february, january, [...february, "1,pay"], [...january, ...february]])
    added.push(await load(file));
  expect(added).toEqual([25, 25, 0, 0, 1, 0]);
});

it("does as it is told where it cannot tell, and only once", async () => {
  const [one, other] = [random(1, 20, 2), random(2, 45, 2)];
  const { load } = store();
  await load(one);
  await expect(load(other)).rejects.toThrow(UNCLEAR);
  expect([await load(other, { overlap: "new" }), await load(other, { overlap: "new" }), await load(other)]).toEqual([
    45, 0, 0,
  ]);
  expect(await load(other.toSorted(), { overlap: "same" })).toBe(0);
});

it("takes equal rows with a time of day for one decision", async () => {
  const { load } = store("x,at,decided");
  const rows = times(4, (n) => `1,2024-01-31 10:0${n},pay`);
  await load(rows.slice(0, 3), { at: "at" });
  expect(await load([rows[3], rows[1]], { at: "at" })).toBe(1);
});

it("knows a file again after one of its people was erased", async () => {
  const { load, traces } = store("x,who,decided");
  const rows = ["1,a,pay", "1,b,pay", "1,c,pay"];
  await load(rows, { subject: "who" });
  traces.delete([...traces.keys()][1]);
  // The runtime leaves that one out.
  expect(await load(rows, { subject: "who" })).toBe(1);
});

it("refuses ids that start afresh in each file", async () => {
  const { load } = store("n,x,decided");
  const month = (base) => times(5, (n) => `${n},${base + n},pay`);
  await load(month(10), { id: "n" });
  expect(await load(month(10).with(0, "0,99,pay"), { id: "n" })).toBe(0);
  await expect(load(month(20), { id: "n" })).rejects.toThrow("start afresh");
  for (const base of [20, 30]) expect(await load(month(base), { id: "n", overlap: "new" })).toBe(5);
});

it("refuses the same file with other column options", async () => {
  const { load } = store("n,x,why,decided");
  const rows = times(8, (n) => `c${n},${n * 3},because,pay`);
  await load(rows, { ignore: ["n", "why"] });
  for (const options of [{ id: "n" }, { reason: "why" }])
    await expect(load(rows, options)).rejects.toThrow("with other column options");
});

it("checks a file with a key that may not read what is stored", async () => {
  const asClient = () => Promise.reject(new OverruleError(403, "wrong_role", "No."));
  const { past } = await read("x,decided\n1,pay\n2,pay");
  const findings = new Findings("file.csv");
  expect((await newDecisions(asClient, past, { dryRun: true }, findings)).count).toBe(2);
  expect(findings.notes).toEqual([expect.stringContaining("every row counts as new")]);
});

describe("a later export whose rows have changed", () => {
  const time = (n, hour = 9, seconds = ":17") => `2024-01-${10 + (n % 20)} ${hour}:${10 + n}${seconds}`;
  const day = (n, month = 1) => `2024-0${month}-${10 + (n % 20)}`;
  /** Stores 30 rows, and returns what imports 40 rows in their later form. */
  async function after(header, before, later, given = {}) {
    const { load } = store(`${header},decided`);
    const at = /\bat\b/.test(header) ? { at: "at" } : {};
    const file = (count, row) => times(count, (n) => `${row(n)},pay`);
    await load(file(30, before), at);
    return (options) => load(file(40, later), { ...at, ...given, ...options });
  }

  it.each([
    ["an age", "Order ID,at,days open", (n) => `A${n},${day(n)},${50 - n}`, (n) => `A${n},${day(n)},${57 - n}`],
    [
      "an age, with a row at midnight",
      "at,x,age",
      (n) => `${n ? time(n) : day(n)},1,5`,
      (n) => `${n ? time(n) : day(n)},1,9`,
    ],
    ["the seconds", "at,x", (n) => `${time(n)},${n % 2}`, (n) => `${time(n, 9, "")},${n % 2}`],
    ["a row number", "No.,at,x", (n) => `${n + 1},${time(29 - n)},5`, (n) => `${n + 1},${time(39 - n)},5`],
    ["one cell", "at,x", (n) => `${time(n)},5`, (n) => `${time(n)},${n === 7 ? 6 : 5}`],
    ["a column", "at,x,y", (n) => `${time(n)},5,7`, (n) => `${time(n)},5`, { heading: "at,x,decided" }],
  ])("adds only its new rows where their times show it: %s", async (_, ...files) => {
    const load = await after(...files);
    expect([await load(), await load()]).toEqual([10, 0]);
  });

  it.each([
    ["time", "at,x", (n) => `${time(n)},${n * 7}`, (n) => `${time(n, 10)},${n * 7}`],
    ["run", "at,x,run", (n) => `${day(n)},${n * 7},2024-02-01`, (n) => `${day(n)},${n * 7},2024-02-08`],
    ["wait", "x,wait", (n) => `${n * 7},${n % 4}`, (n) => `${n * 7},${(n % 4) + 5}`],
  ])("asks where nothing proves it: %s", async (column, ...files) => {
    const load = await after(...files);
    await expect(load()).rejects.toThrow(`Row 2 (and 29 more rows): stored already, but for "${column}"`);
    expect(await load({ overlap: "same" })).toBe(10);
  });

  it.each([
    ["recur a month later", "at,x", (n) => `${day(n)},${n * 7}`, (n) => `${day(n, 2)},${n * 7}`],
    ["recur, with no --at", "due,x", (n) => `${day(n)},${n * 7}`, (n) => `${day(n, 2)},${n * 7}`],
    ["have other ids", "Order ID,x", (n) => `A${n},${n * 7}`, (n) => `B${n},${n * 7}`],
    ["share only their minute", "at,x", (n) => `${time(n)},5`, (n) => `${time(n, 9, ":40")},5`],
  ])("is not assumed of rows that %s", async (_, ...files) => expect(await (await after(...files))()).toBe(40));
});

it("does not take a row number for a decision's id", async () => {
  const { load } = store("No.,x,decided");
  const month = (seed) => random(seed, 25, 2).map((row, n) => `${n + 1},${row}`);
  await load(month(1));
  await expect(load(month(2))).rejects.toThrow(UNCLEAR);
});

describe("other decisions at the same times", () => {
  const at = { at: "at" };
  const minute = (n) => new Date(Date.UTC(2024, 0, 31, 9, n)).toISOString();
  const desk = (seed, count, values, timeOf) => random(seed, count, values).map((row, n) => `${timeOf(n)},${row}`);

  it.each([
    ["a busy desk", 40, (n) => minute(n >> 2)],
    ["a batch job", 300, () => minute(0)],
  ])("are added for another team at %s, although some are equal by chance", async (_, values, timeOf) => {
    const { load } = store("at,x,decided");
    const files = [desk(1, 200, values, timeOf), desk(77, 200, values, timeOf)];
    const added = [];
    for (const file of [...files, ...files]) added.push(await load(file, at));
    expect(added).toEqual([200, 200, 0, 0]);
  });

  it("are not taken for edits of a batch job's rows, however much else is stored", async () => {
    const { load } = store("at,x,y,z,decided");
    const job = (first) => times(40, (n) => `${minute(0)},${first + n},1,2,pay`);
    await load([...times(600, (n) => `${minute(n + 1)},${n},1,2,pay`), ...job(1000)], at);
    expect(await load(job(2000), at)).toBe(40);
  });

  it("are told from a rolling export of nightly jobs", async () => {
    const { load } = store("at,x,decided");
    const nights = desk(1, 280, 3, (n) => minute(1440 * Math.floor(n / 70)));
    await load(nights.slice(0, 210), at);
    expect(await load(nights.slice(70), at)).toBe(70);
  });

  const order = (n, { amount = n * 7, who = "ann", decided = "refuse" } = {}) =>
    `A${n},2024-01-31,${amount},meals,gold,${who},${decided}`;
  const orders = () => store("Order ID,at,amount,type,tier,who,decided");
  const options = { at: "at", actor: "who" };

  it.each([
    ["a second approver", { who: "bo" }],
    ["appeals", { decided: "pay" }],
    ["a second refund", { amount: 3 }],
  ])("are asked about where a file of %s names the same orders", async (_, change) => {
    const { load } = orders();
    await load(times(20, order), options);
    const again = times(12, (n) => order(n, change));
    await expect(load(again, options)).rejects.toThrow(UNCLEAR);
    expect(await load(again, { ...options, overlap: "new" })).toBe(12);
  });

  it("are added where a few appeals stand among the day's other orders", async () => {
    const { load } = orders();
    await load(times(20, order), options);
    const later = times(20, (n) => (n % 7 ? order(100 + n) : order(n, { decided: "pay" })));
    expect(await load(later, options)).toBe(20);
  });

  it("are added where some invoices recur in each month's file", async () => {
    const { load } = store("month,amount,type,decided");
    const month = (name, first) => times(60, (n) => `${name},${n % 3 ? first + n : n},rent,pay`);
    await load(month("Jan", 100));
    expect(await load(month("Feb", 200))).toBe(60);
  });
});

it("adds another team's decisions of the same minutes, although one is equal by chance", async () => {
  const { load } = store("at,x,y,decided");
  const team = (base) => times(20, (n) => `2024-01-31 10:${10 + n},${n && base + n},${(base + n) % 3},pay`);
  await load(team(100), { at: "at" });
  const other = team(200).map((row, n) => (n % 4 ? row.replace("10:", "11:") : row));
  expect(await load(other.with(0, team(100)[0]).with(4, team(400)[4]), { at: "at" })).toBe(19);
});
