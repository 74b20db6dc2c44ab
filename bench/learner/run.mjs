// The learner beside Weka's JRip, on one file and in one run. docs/performance.md has the method and the figures.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { report, timed } from "../report.mjs";
import { writeCsv } from "./wide.mjs";

const WEKA = process.env.WEKA_JAR ?? "/usr/share/java/weka.jar";
const scratch = mkdtempSync(join(tmpdir(), "overrule-bench-"));

/** @param {number} count @param {number} [width] How many times the workflow's 20 facts. */
async function learn(count, width = 1) {
  const file = join(scratch, `${count}-${width}.csv`);
  await writeCsv(file, count, width);
  const script = fileURLToPath(new URL("learn-file.mjs", import.meta.url));
  const { seconds, result } = await timed(() =>
    execFileSync(process.execPath, [script, file, `${width}`], { encoding: "utf8" }),
  );
  /** @type {{ lessons: Awaited<ReturnType<typeof import("overrule/learn").proposeLessons>>, megabytes: number }} */
  const { lessons, megabytes } = JSON.parse(result);
  const passing = lessons.filter(({ replay }) => replay.verdict === "pass");
  console.log(
    `${count.toLocaleString("en")} traces, ${20 * width} facts: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
  );
  for (const { sentences } of passing) console.log(`  ${[sentences.title, ...sentences.notIf].join("; not if ")}`);
  report(passing.length === 4, `${passing.length} lessons pass, for 4 true rules`);
  return { file, seconds, megabytes };
}

try {
  const small = await learn(100_000);
  const large = await learn(1_000_000);
  report(
    large.seconds <= 12 * small.seconds,
    `ten times the traces take ${(large.seconds / small.seconds).toFixed(1)} times as long (target 12)`,
  );
  report(large.megabytes < 500, `a million traces take ${large.megabytes.toFixed(0)} MB (target 500)`);
  const wide = await learn(100_000, 10);
  report(
    wide.seconds <= 20 * small.seconds,
    `ten times the facts take ${(wide.seconds / small.seconds).toFixed(1)} times as long (target 20)`,
  );

  if (!existsSync(WEKA)) throw new Error("Weka is not installed. Run `apt-get install weka`, or set WEKA_JAR.");
  // -no-cv and -v leave out cross-validation and the score on the training data: only learning is timed.
  const jrip = await timed(() =>
    spawnSync("java", ["-cp", WEKA, "weka.classifiers.rules.JRip", "-t", small.file, "-no-cv", "-v"], {
      encoding: "utf8",
    }),
  );
  const rules = jrip.result.stdout?.match(/Number of Rules : (\d+)/)?.[1];
  if (!rules) throw new Error(`JRip failed: ${jrip.result.error ?? jrip.result.stderr}`);
  console.log(`JRip, 100,000 traces: ${jrip.seconds.toFixed(1)} s, ${rules} rules`);
  report(
    jrip.seconds >= 10 * small.seconds,
    `${(jrip.seconds / small.seconds).toFixed(1)} times as fast as JRip (target 10)`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
