import { expect, it } from "vitest";
import { sizes } from "../bench/capture/size.mjs";

it("keeps the built kit within its size budgets", async () => {
  for (const { what, bytes, budget } of await sizes()) expect(bytes, what).toBeLessThanOrEqual(budget);
});
