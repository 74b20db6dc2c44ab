// Mistakes on later invoices, through the CLI, beside "same as last time for this vendor". No answer is a mistake.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { report, timed } from "../report.mjs";
import { invoices } from "./invoices.mjs";

/** @type {Record<string, Parameters<typeof invoices>[1]>} */
const SHAPES = {
  usual: {},
  "an agent that is right on 70%": { agent: 0.7 },
  "a longer tail, with slips to a neighbouring account": { skew: 0.7, past: 10_000, slipsNearby: true },
  "a quarter of the vendors change": { skew: 1.1, changing: 0.25 },
  "fixed assets above 10,000": { skew: 0.9, past: 15_000, assetsAbove: 10_000 },
};
const SEEDS = (process.env.SEEDS ?? "201,202,203").split(",").map(Number);

const bin = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
const inherited = Object.entries(process.env).filter(([name]) => !/^(OVERRULE_|DATABASE_URL)/.test(name));

/** @param {ReturnType<typeof invoices>} data @param {string} folder */
async function run({ past, later }, folder) {
  const env = { ...Object.fromEntries(inherited), OVERRULE_DATA_DIR: join(folder, "data") };
  /** @param {string} words @param {string[]} more */
  const overrule = (words, ...more) =>
    execFileSync(process.execPath, [bin, ...words.split(" "), ...more], {
      env,
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    }).toString();
  /** @param {typeof past} rows @param {(keyof typeof past[0])[]} columns */
  const file = (rows, columns) => {
    const path = join(folder, `${columns.length}.csv`);
    writeFileSync(path, [columns, ...rows.map((row) => columns.map((name) => row[name]))].join("\n"));
    return path;
  };

  const history = file(past, ["vendor", "amount", "account", "at", "proposed"]);
  overrule("import --kind invoice --decided account --key vendor --at at --proposed proposed", history);
  const { seconds } = await timed(() => overrule("distill --once"));
  /** @type {import("overrule").Lesson[]} */
  const proposed = JSON.parse(overrule("lessons list --status proposed --json"));
  overrule(
    "lessons approve --as Bench",
    ...proposed.flatMap(({ id, replay }) => (replay.verdict === "pass" ? id : [])),
  );
  const answers = overrule("recall --kind invoice --json", file(later, ["vendor", "amount"])).split("\n");

  const last = new Map(past.map(({ vendor, account }) => [vendor, account]));
  return {
    ours: later.filter(({ right }, index) => JSON.parse(answers[index] ?? "{}").decision !== right).length,
    peer: later.filter(({ vendor, right }) => last.get(vendor) !== right).length,
    unseen: later.filter(({ vendor }) => !last.has(vendor)).length,
    seconds,
  };
}

for (const [name, shape] of Object.entries(SHAPES)) {
  const sums = { ours: 0, peer: 0 };
  for (const seed of SEEDS) {
    const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
    const { ours, peer, unseen, seconds } = await run(invoices(seed, shape), folder).finally(() =>
      rmSync(folder, { recursive: true, force: true }),
    );
    console.log(
      `     seed ${seed}: ${ours} against ${peer}, with ${unseen} from new vendors; distilled in ${seconds.toFixed(1)} s`,
    );
    sums.ours += ours;
    sums.peer += peer;
  }
  report(
    sums.ours < sums.peer,
    `${name}: ${(sums.ours / sums.peer).toFixed(2)} of the peer's mistakes (target below 1)`,
  );
}
