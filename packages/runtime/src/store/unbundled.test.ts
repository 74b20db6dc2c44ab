import { expect, it } from "vitest";
import { requireUnbundled } from "./unbundled.ts";

it("says what to do where a build has left the embedded database's package out", () => {
  expect(() => requireUnbundled("left-out")).toThrow(/needs left-out.*Set DATABASE_URL/);
});
