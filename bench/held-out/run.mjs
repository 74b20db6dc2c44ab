// Lessons beside scikit-learn, on public data that the learner was not tuned on. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const REVIEW_ROUNDS = 5;

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const venv = beside("../../node_modules/.cache/held-out");
const python = join(venv, process.platform === "win32" ? "Scripts" : "bin", "python");
const scratch = mkdtempSync(join(tmpdir(), "overrule-bench-"));
const { DATABASE_URL, OVERRULE_URL, OVERRULE_MODEL, ...env } = process.env;

/** @param {string} command @param {string[]} args */
const run = (command, ...args) =>
  execFileSync(command, args, {
    cwd: scratch,
    env: { ...env, OVERRULE_DATA_DIR: join(scratch, "data") },
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });
/** @param {string[]} args */
const overrule = (...args) => run(process.execPath, beside("../../dist/bin.js"), ...args);
/** @param {string} text */
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
/** @param {string} status @returns {import("overrule").Lesson[]} */
const lessons = (status) => JSON.parse(overrule("lessons", "list", "--status", status, "--json"));

try {
  run("python3", "-m", "venv", venv);
  run(python, "-m", "pip", "install", "--quiet", "-r", beside("requirements.txt"));
  run(python, "-m", "pip", "install", "--quiet", "--no-deps", "-r", beside("datasets.txt"));
  /** @type {{ name: string, kind: string, size: number, proposed: string, expected: string[], forest: number, cart: number }[]} */
  const samples = jsonLines(run(python, beside("samples.py"), scratch));

  for (const { kind } of samples)
    overrule("import", `${kind}.csv`, "--kind", kind, "--proposed", "proposed", "--decided", "decided");
  for (let round = 0; round < REVIEW_ROUNDS; round++) {
    overrule("distill", "--once");
    const passing = lessons("proposed").flatMap(({ id, replay }) => (replay?.verdict === "pass" ? id : []));
    if (passing.length === 0) break;
    overrule("lessons", "approve", ...passing, "--as", "reviewer");
  }

  const active = lessons("active");
  const scored = samples.map(({ kind, proposed, expected, ...sample }) => {
    const recalls = jsonLines(overrule("recall", `${kind}-unseen.csv`, "--kind", kind, "--json"));
    if (recalls.length !== expected.length) throw new Error(`${kind}: recall skipped some of the unseen cases.`);
    return {
      ...sample,
      agent: mean(expected.map((decision) => (decision === proposed ? 0 : 100))),
      overrule: mean(expected.map((decision, row) => (decision === (recalls[row].decision ?? proposed) ? 0 : 100))),
      lessons: active.filter((lesson) => lesson.kind === kind).length,
    };
  });

  /** @param {typeof scored} some */
  const means = (some) =>
    Object.fromEntries(
      /** @type {const} */ (["agent", "overrule", "forest", "cart", "lessons"]).map((column) => [
        column,
        Number(mean(some.map((sample) => sample[column])).toFixed(1)),
      ]),
    );
  for (const size of new Set(scored.map((sample) => sample.size))) {
    const ofSize = scored.filter((sample) => sample.size === size);
    const byName = ofSize.map(({ name }) => [name, means(ofSize.filter((sample) => sample.name === name))]);
    console.log(`\nPercent wrong after ${size} decisions`);
    console.table({ ...Object.fromEntries(byName), mean: means(ofSize) });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
