// `npm test`: every check, then one line that counts them.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { installedChromium } from "./chromium.mjs";
import { build, install, root, run } from "./set-up.mjs";

install();
build();
if (!installedChromium()) run("npx playwright install chromium");
rmSync(`${root}test-results`, { recursive: true, force: true });

const total = { passed: 0, failed: 0, skipped: 0 };

/**
 * A check counts as one test, unless its runner left a report.
 * @param {string} command
 * @param {{ report: string, count(report: any): typeof total }} [runner]
 */
function check(command, runner) {
  console.log(`\n> ${command}`);
  const succeeded = run(`npx ${command}`);
  const report = `${root}test-results/${runner?.report}`;
  const counts =
    runner && existsSync(report)
      ? runner.count(JSON.parse(readFileSync(report, "utf8")))
      : { passed: Number(succeeded), failed: 0, skipped: 0 };
  total.passed += counts.passed;
  total.skipped += counts.skipped;
  total.failed += Math.max(counts.failed, Number(!succeeded));
}

check("biome check --error-on-warnings");
check("tsc");
check("tsc --project apps/demo-refunds");
check("depcruise src packages db apps e2e bench");
check("vitest run --reporter=default --reporter=json --outputFile.json=test-results/vitest.json", {
  report: "vitest.json",
  count: (report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
  }),
});
check("playwright test", {
  report: "playwright.json",
  count: ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }),
});

if (total.skipped > 0)
  console.log(`\nSkipped: ${total.skipped}. See "Tests" in docs/architecture.md for what they need.`);
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
