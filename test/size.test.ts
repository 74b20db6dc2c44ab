import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { sizes } from "../bench/capture/size.mjs";

/** This row misses its budget, for which `npm run bench capture` fails. It must not grow further. */
const OVER_BUDGET = {
  "Provider and hooks": 15_750,
};

it("keeps the built kit within its size limits", async () => {
  for (const { what, bytes, budget } of await sizes())
    expect(bytes, what).toBeLessThanOrEqual(OVER_BUDGET[what] ?? budget);
});

it("leaves the word lists out of the console", () => {
  const regions = readFileSync("dist/console.js", "utf8").match(/(?<=#region packages\/)[\w-]+/g);
  expect(new Set(regions)).toContain("console");
  expect(new Set(regions)).not.toContain("language");
});
