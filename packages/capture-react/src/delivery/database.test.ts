import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createDatabase } from "./database.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Starts ten writes at once, on an IndexedDB that commits one a second and hangs after `commits` of them. */
async function burst(commits) {
  let started = 0;
  function transaction() {
    const one = { objectStore() {} };
    if (++started <= commits) setTimeout(() => one.oncomplete(), started * 1000);
    return one;
  }
  vi.stubGlobal("indexedDB", {
    open() {
      const request = { result: { transaction } };
      setTimeout(() => request.onsuccess());
      return request;
    },
  });
  const onFailure = vi.fn();
  const transact = createDatabase(onFailure, () => {});
  const writes = Array.from({ length: 10 }, () => transact("write", () => ({ result: "saved" })));
  await vi.advanceTimersByTimeAsync(20_000);
  return { saved: (await Promise.all(writes)).filter(Boolean).length, hasFailed: onFailure.mock.calls.length > 0 };
}

it("waits for a long queue of writes that makes progress", async () => {
  expect(await burst(10)).toEqual({ saved: 10, hasFailed: false });
});

it("stops waiting once none makes progress", async () => {
  expect(await burst(4)).toEqual({ saved: 4, hasFailed: true });
  expect(vi.getTimerCount()).toBe(0);
});
