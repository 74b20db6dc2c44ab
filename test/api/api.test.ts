import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { entryPoints, publicExports } from "./declarations.ts";
import { withGeneratedParts } from "./reference.ts";
import { report } from "./report.ts";
import { mountedRoutes, variables } from "./scan.ts";
import { commands } from "./surface.ts";

const reference = withGeneratedParts(readFileSync("docs/reference.md", "utf8"));

it("has the public API that the report records", async () => {
  await expect(
    report(),
    "The public API has changed. If you only added to it, run `npm run api` and commit the result. If a line changed or went, programs that work today may break: do that only where users gain, and give the upgrade step in CHANGELOG.md.",
  ).toMatchFileSnapshot("../../docs/api-report.txt");
});

it("has the reference's tables as the source gives them", async () => {
  await expect(reference, "Run `npm run api`, and commit the result.").toMatchFileSnapshot("../../docs/reference.md");
});

it("leaves no entry point, export, command, variable or route out of the reference, and no option unexplained", () => {
  const names = [...entryPoints, ...publicExports, ...commands].map(({ name }) => name);
  const missing = [...names, ...variables, ...mountedRoutes].filter(
    (name) => !new RegExp(`\`<?${name}[\`( >]`).test(reference),
  );
  expect(missing, "Add these to docs/reference.md.").toEqual([]);
  expect(reference.match(/^\| `\w+\??` \| {2}\|$/gm) ?? [], "Give these a comment in the source.").toEqual([]);
});
