import { createRequire } from "node:module";
import { expect, it } from "vitest";
import { loadOptional } from "./optional.ts";

const loading = (specifier) => async () => createRequire(import.meta.url)(specifier);

it("names the package to install, but only where that package is what is missing", async () => {
  await expect(loadOptional("@absent/sdk", "A feature", loading("@absent/sdk/server.js"))).rejects.toThrow(
    "A feature needs the package @absent/sdk. Install it: npm install @absent/sdk",
  );
  await expect(loadOptional("zod", "A feature", loading("@absent/sdk"))).rejects.toThrow("Cannot find module");
});
