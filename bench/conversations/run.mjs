// `overrule import --agent` and `overrule distill` on the embedded database, at 100,000 conversations beside 10,000.
// `node bench/conversations/run.mjs 500` starts from another size.
import { execFileSync } from "node:child_process";
import { createWriteStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { report, timed } from "../report.mjs";
import { conversations } from "./returns-desk.mjs";

const SMALL = Number(process.argv[2] ?? 10_000);
const BIN = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
const NOTE_PEAK = `data:text/javascript,import { writeFileSync } from "node:fs";
  process.on("exit", () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));`;
const { DATABASE_URL, OVERRULE_URL, OVERRULE_MODEL, ...inherited } = process.env;

/** @param {number} count */
async function measure(count) {
  const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
  const [file, peakFile] = [join(folder, "conversations.jsonl"), join(folder, "peak")];
  const env = { ...inherited, OVERRULE_DATA_DIR: join(folder, "data"), PEAK_FILE: peakFile };
  /** @param {string[]} args */
  async function overrule(...args) {
    const { result, seconds } = await timed(() =>
      execFileSync(process.execPath, ["--import", NOTE_PEAK, BIN, ...args, "--json"], {
        env,
        encoding: "utf8",
        stdio: "pipe",
      }),
    );
    return { output: result, seconds, megabytes: Number(readFileSync(peakFile, "utf8")) / 1024 };
  }
  try {
    await pipeline(conversations(count), createWriteStream(file));
    // Creating the database takes the same at both sizes, and would flatter the ratio.
    await overrule("kinds", "list");
    const imported = await overrule("import", file, "--agent", "desk");
    if (JSON.parse(imported.output).created !== count) throw new Error(`The import gave ${imported.output}`);
    const distilled = await overrule("distill", "--once");
    const lessons = JSON.parse((await overrule("lessons", "list")).output).length;
    if (lessons === 0) throw new Error("Nothing was learned.");
    const steps = Object.entries({ import: imported, distill: distilled }).map(
      ([name, { seconds, megabytes }]) => `${name} ${seconds.toFixed(1)} s in ${megabytes.toFixed(0)} MB`,
    );
    console.log(`     ${count.toLocaleString("en-US")} conversations: ${steps.join(", ")}, ${lessons} lessons`);
    return {
      seconds: imported.seconds + distilled.seconds,
      megabytes: Math.max(imported.megabytes, distilled.megabytes),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const few = await measure(SMALL);
const many = await measure(10 * SMALL);
const ratio = many.seconds / few.seconds;
report(ratio <= 12, `ten times the conversations take ${ratio.toFixed(1)} times as long (target 12)`);
report(many.megabytes <= 600, `the peak memory is ${many.megabytes.toFixed(0)} MB (target 600)`);
