import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe finds wrong on a page, or `within` a part of it, by all its rules or `only` some. */
export async function violationsOn(page, { within, only } = {}) {
  // Loading axe, and describing what passed, each take longer than the check.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(`${AXE}; undefined`);
  const options = { resultTypes: ["violations"], ...(only && { runOnly: only }) };
  return page.evaluate(
    async ([within, options]) => (await window.axe.run(within ?? document, options)).violations,
    [within, options],
  );
}
