// Runs the checks of `npm test` and `npm run test:slow`, and counts them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { root } from "./set-up.mjs";

const total = { passed: 0, failed: 0, skipped: 0 };

/**
 * A check counts as one test, unless its runner left a report. Its output is shown whole, once it has ended.
 * @param {string} command
 * @param {{ report: string, count(report: any): typeof total }} [runner]
 */
export async function check(command, runner) {
  console.log(`Started: ${command}`);
  const started = performance.now();
  const report = `${root}test-results/${runner?.report}`;
  if (runner) rmSync(report, { force: true });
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

/** @param {string} name Of the run, for its report. @param {string} options */
export const vitest = (name, options) =>
  check(`vitest run ${options} --reporter=default --reporter=json --outputFile.json=test-results/${name}.json`, {
    report: `${name}.json`,
    count: (report) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numPendingTests,
    }),
  });

export function printTotal() {
  if (total.skipped > 0)
    console.log(`\nSkipped: ${total.skipped}. See "Tests" in docs/architecture.md for what they need.`);
  console.log(`\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}
