import { statSync } from "node:fs";
import { expect, it } from "vitest";
import { sizes } from "../bench/capture/size.mjs";

/** These rows miss their budgets, for which `npm run bench capture` fails. They must not grow further. */
const OVER_BUDGET = {
  "Provider and hooks": 16_200,
  "The capture kit, with defineKind and the stylesheet": 25_800,
  "The same with MyData and ReviewCount": 30_400,
};

it("keeps the built kit within its size limits", async () => {
  for (const { what, bytes, budget } of await sizes())
    expect(bytes, what).toBeLessThanOrEqual(OVER_BUDGET[what] ?? budget);
});

it("bundles the word list into the console once at most", () => {
  expect(statSync("dist/console.js").size).toBeLessThan(
    2 * statSync("packages/language/src/redact/lexicon/words.txt").size,
  );
});
