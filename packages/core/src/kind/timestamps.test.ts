import { expect, it } from "vitest";
import { timeIn } from "../days.ts";
import { readValue } from "./values.ts";

it.each([
  ["2026-01-31T23:45:10.123Z", "2026-01-31T23:45Z"],
  ["2026-01-31T23:45:10-08:00", "2026-01-31T23:45-08:00"],
  ["2026-01-31 23:45:10+01", "2026-01-31T23:45+01"],
  ["2026-01-31 23:45 +0530", "2026-01-31T23:45+0530"],
  ["2026-01-31T23:45", "2026-01-31T23:45Z"],
  ["2026-01-31", "2026-01-31"],
  [new Date(2026, 0, 31), "2026-01-31"],
])("stores the timestamp %s to the minute, in its own zone", (given, stored) => {
  const field = { name: "at", type: "date", time: true } as const;
  expect([given, stored].map((value) => readValue(field, value))).toEqual([stored, stored]);
  expect(readValue({ name: "on", type: "date" }, given)).toBe("2026-01-31");
});

it("reads an offset however it is written, and no time in a day alone", () => {
  const noon = Date.UTC(2026, 0, 31, 12);
  const stored = ["2026-01-31T13:00+01", "2026-01-31T17:30+0530", "2026-01-31T04:00-08:00", "2026-01-31"];
  expect(stored.map(timeIn)).toEqual([noon, noon, noon, Number.NaN]);
});
