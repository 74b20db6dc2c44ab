// `npm test`: every check, then one line that counts them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { installedChromium } from "./chromium.mjs";
import { build, buildCommand, install, root, run } from "./set-up.mjs";

install();
build("library");
if (!installedChromium()) run("playwright install --only-shell chromium");
rmSync(`${root}test-results`, { recursive: true, force: true });

/** By its path, since the older TypeScript that writes the declarations is also called `tsc`. */
const TSC = "node node_modules/typescript-native/bin/tsc";

const total = { passed: 0, failed: 0, skipped: 0 };

/**
 * A check counts as one test, unless its runner left a report. Its output is shown whole, once it has ended.
 * @param {string} command
 * @param {{ report: string, count(report: any): typeof total }} [runner]
 */
async function check(command, runner) {
  console.log(`Started: ${command}`);
  const started = performance.now();
  const report = `${root}test-results/${runner?.report}`;
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  const child = spawn(command, { cwd: root, env, shell: true, stdio: ["ignore", "pipe", "pipe"] });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
  const succeeded = (await once(child, "close"))[0] === 0;
  console.log(`\n> ${command} (${Math.round((performance.now() - started) / 1000)} s)\n${Buffer.concat(output)}`);

  const counts =
    runner && existsSync(report)
      ? runner.count(JSON.parse(readFileSync(report, "utf8")))
      : { passed: Number(succeeded), failed: 0, skipped: 0 };
  total.passed += counts.passed;
  total.skipped += counts.skipped;
  total.failed += Math.max(counts.failed, Number(!succeeded));
  return succeeded;
}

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
  await check("vitest run --reporter=default --reporter=json --outputFile.json=test-results/vitest.json", {
    report: "vitest.json",
    count: (report) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numPendingTests,
    }),
  });
}

// Side by side, since each spends much of its time waiting for a browser or a process.
const lanes = [inBrowser(), inNode()];
// The console's journeys need no demo, so they take the core that becomes free first.
await Promise.all([...lanes, Promise.race(lanes).then(() => playwright("console", "--project=console --workers=2"))]);

if (total.skipped > 0)
  console.log(`\nSkipped: ${total.skipped}. See "Tests" in docs/architecture.md for what they need.`);
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
