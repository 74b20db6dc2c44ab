// `npm test`: every check, then one line that counts them.
import { rmSync } from "node:fs";
import { check, printTotal, vitest } from "./checks.mjs";
import { installedChromium } from "./chromium.mjs";
import { build, buildCommand, install, root, run } from "./set-up.mjs";

install();
build("library");
if (!installedChromium()) run("playwright install --only-shell chromium");
rmSync(`${root}test-results`, { recursive: true, force: true });

/** By its path, since the older TypeScript that writes the declarations is also called `tsc`. */
const TSC = "node node_modules/typescript-native/bin/tsc";

/** @param {string} name Of the run, for its report and its screenshots. @param {string} options */
const playwright = (name, options) =>
  check(`playwright test ${options} --output=test-results/${name}`, {
    report: `${name}.json`,
    count: ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
  });

async function inBrowser() {
  if (!(await check(buildCommand("demo")))) return;
  await check(`${TSC} --project apps/demo-refunds`);
  await playwright("journeys", "--project=journeys");
}

async function inNode() {
  await check("biome check --error-on-warnings");
  await check(TSC);
  await check(`${TSC} --project examples/expenses`);
  await check("depcruise src packages db apps examples e2e bench");
  await vitest("vitest", "--project=alone --project=shared");
}

// Side by side, since each spends much of its time waiting for a browser or a process.
const lanes = [inBrowser(), inNode()];
// The console's journeys need no demo, so they take the core that becomes free first.
await Promise.all([...lanes, Promise.race(lanes).then(() => playwright("console", "--project=console --workers=2"))]);

printTotal();
