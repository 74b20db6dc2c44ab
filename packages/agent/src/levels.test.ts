import { afterEach, expect, it, vi } from "vitest";
import { expense } from "../../../test/expense.ts";
import { createMemory, timeoutOf } from "./levels.ts";

afterEach(() => void vi.restoreAllMocks());

it("shares a cold start's wait among the requests that arrive during it", () => {
  const link = { memory: createMemory() };
  const patienceAt = (now) => vi.spyOn(performance, "now").mockReturnValue(now) && timeoutOf(link);
  expect([500, 6500, 10_000].map(patienceAt)).toEqual([10_000, 4000, 2000]);
});

it("has no longer wait for a host that says it has no gates", () => {
  vi.spyOn(performance, "now").mockReturnValue(0);
  expect([[], [expense]].map((kinds) => timeoutOf({ memory: createMemory(kinds) }))).toEqual([2000, 10_000]);
});
