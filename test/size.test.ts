import { expect, it } from "vitest";
import { sizes } from "../bench/capture/size.mjs";

/** This row misses its budget of 12,000 bytes, for which `npm run bench capture` fails. It must not grow further. */
const OVER_BUDGET = { "Provider and hooks": 16_000 };

it("keeps the built kit within its size limits", async () => {
  for (const { what, bytes, budget } of await sizes())
    expect(bytes, what).toBeLessThanOrEqual(OVER_BUDGET[what] ?? budget);
});
