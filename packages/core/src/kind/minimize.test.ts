import { afterEach, expect, it, vi } from "vitest";
import { minimize } from "./minimize.ts";

class Decimal {
  toString = () => "50000.10";
}
const FIELDS = { choice: { choices: ["gold", "needs_review", "A", "2"] } };
function read(type, value, key = "myFact") {
  const reported = [];
  const kept = minimize([{ name: "myFact", type, ...FIELDS[type] }], { [key]: value }, (name) => reported.push(name));
  return reported.length > 0 ? "reported" : kept.myFact;
}
afterEach(() => vi.unstubAllEnvs());

it.each([
  ["number", "50000", 50000],
  ["number", " -1.5e3 ", -1500],
  ["number", 50000n, 50000],
  ["number", new Decimal(), 50000.1],
  ["number", "", undefined],
  ["integer", "3.00", 3],
  ["boolean", "FALSE", false],
  ["boolean", "t", true],
  ["boolean", 0, false],
  ["choice", " Gold", "gold"],
  ["choice", "Needs Review", "needs_review"],
  ["choice", 2, "2"],
  ["date", "2026-03-01 10:00:00+00", "2026-03-01"],
  ["date", new Date("2026-03-01T10:00:00Z"), "2026-03-01"],
  ["text", 7, "7"],
])("reads a %s from %o", (type, value, stored) => expect(read(type, value)).toBe(stored));

it.each([
  ...["1,234", "1.234,5", "1.2.3", "0x10", "12 apples", "Infinity", true, [5], new Date(0), { toString: 1 }].map(
    (value) => ["number", value],
  ),
  ["integer", "2.5"],
  ["boolean", 2],
  ["choice", "A-"],
  ["date", "03/01/2026"],
  ["date", "2026-02-30"],
  ["date", new Date(Number.NaN)],
])("reports a %s of %o", (type, value) => expect(read(type, value)).toBe("reported"));

it("keeps the day of a DATE column, which drivers give as local midnight", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  expect(read("date", new Date(2026, 2, 1))).toBe("2026-03-01");
});

it("finds a field under another spelling, unless two spellings disagree", () => {
  expect(read("number", 4, "MY_FACT")).toBe(4);
  expect(() => minimize([{ name: "myFact", type: "number" }], { my_fact: 1, MyFact: 2 }, expect.unreachable)).toThrow();
});

it("finds a field with digits in its name under another spelling", () => {
  const fields = [{ name: "refundsLast90Days", type: "integer" }];
  expect(minimize(fields, { refunds_last_90_days: 2 })).toEqual({ refundsLast90Days: 2 });
  expect(minimize([{ name: "size", type: "choice", choices: ["11/2"] }], { size: "1 1/2" })).toEqual({});
});
