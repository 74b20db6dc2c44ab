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
  async function load(rows, options = {}) {
    const { past, kind } = await read([header, ...rows].join("\n"), { known, ...options });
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
