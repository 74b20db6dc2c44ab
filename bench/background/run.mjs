// How long a recall and a check wait for each piece of background work, on the embedded database, in processor time.
// `node bench/background/run.mjs [TRACES] [FOLDER]`. A folder that is named keeps the data for the next run.
import { strictEqual } from "node:assert";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createClient } from "overrule";
import { createOverrule } from "overrule/server";
import { lessons } from "../lessons.mjs";
import { report } from "../report.mjs";
import { correct, kind, traces } from "../workflow.mjs";

const LIMIT_MS = 100;
const DISTILLING_S = 20;
const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];
const count = Number(process.argv[2] ?? 5000);
const scratch = mkdtempSync(join(tmpdir(), "overrule-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const [seed, folder] = [process.argv[3] ?? join(scratch, "seed"), join(scratch, "data")];

let ahead = 0;
/** @param {string} folder */
const open = (folder) =>
  createOverrule({
    kinds: [kind],
    identify: () => null,
    database: { folder },
    now: () => new Date(Date.now() + ahead),
  });

/** @param {import("overrule").Client} admin @param {number} count @param {number} seed */
async function load(admin, count, seed) {
  const all = [...traces(count, seed)].map((trace, row) => ({
    ...trace,
    actor: `clerk-${row % 50}`,
    reason: trace.proposed.decision === trace.decided.decision ? null : `the ${trace.facts.category} goods came late`,
  }));
  for (let row = 0; row < count; row += 1000) await admin("POST /v1/traces", { traces: all.slice(row, row + 1000) });
}

if (!existsSync(seed)) {
  const overrule = open(seed);
  const admin = overrule.client();
  const proposed = new Map();
  // Gates stay active however the decisions go, so there are as many throughout.
  for (const draft of lessons(1100)) {
    if (proposed.size === 1000) break;
    const { lesson } = await admin("POST /v1/lessons", {
      kind: kind.name,
      lesson: { ...draft, level: "gate" },
      as: "bench",
    });
    proposed.set(lesson.id, lesson);
  }
  await admin("POST /v1/lessons/approve", {
    lessons: [...proposed.values()],
    lawful: true,
    acceptThin: true,
    as: "bench",
  });
  // A tenth is older, so that retention takes it first.
  await load(admin, count / 10, 1);
  ahead = 100 * DAY_MS;
  await load(admin, count * 0.9, 2);
  await overrule.close();
}
cpSync(seed, folder, { recursive: true });
ahead = 100 * DAY_MS;
const overrule = open(folder);
const admin = overrule.client();
strictEqual((await admin("GET /v1/lessons", { status: "active" })).lessons.length, 1000);
const { key } = await admin("POST /v1/keys", { role: "agent", expiresInDays: 3650 });
const agent = createClient({
  url: "http://bench.invalid",
  key,
  fetch: (url, init) => overrule.handler(new Request(url, init)),
});
const [{ facts } = { facts: {} }] = traces(1, 3);
async function ask() {
  await agent("POST /v1/recall", { kind: kind.name, facts });
  await agent("POST /v1/check", { kind: kind.name, facts, proposed: { decision: correct(facts) } });
}

/** Of the main thread, which answers requests. Linux only. */
const processorMs = () => Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[0]) / 1e6;

/** @param {string} name @param {() => Promise<unknown>} work */
async function measure(name, work) {
  await ask();
  const started = processorMs();
  let [isDone, longest] = [false, 0];
  const working = sleep(0)
    .then(work)
    .finally(() => {
      isDone = true;
    });
  do {
    // From before the wait, since a request that arrives in it is not even read while the thread is busy.
    const asked = processorMs();
    await sleep(5);
    await ask();
    longest = Math.max(longest, processorMs() - asked);
  } while (!isDone);
  await working;
  const whole = ((processorMs() - started) / 1000).toFixed(1);
  report(longest <= LIMIT_MS, `${name}: longest wait ${longest.toFixed(0)} ms, of ${whole} s (target ${LIMIT_MS} ms)`);
}

/** Runs one schedule alone. @param {string} name @param {number} later */
async function runSchedule(name, later) {
  for (const other of ["recheck", "retention"])
    await admin("POST /v1/schedules", { name: other, cron: other === name ? "0 * * * *" : "0 0 29 2 *" });
  ahead += later;
  while ((await admin("POST /v1/schedules/tick", {})).ran.some(({ outcome }) => outcome === "unfinished"));
}

const bin = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
const { DATABASE_URL, OVERRULE_URL, ...env } = process.env;
const backUp = () =>
  promisify(execFile)(process.execPath, [bin, "backup", join(scratch, "backup")], {
    env: { ...env, OVERRULE_DATA_DIR: folder },
  });

console.log(`1,000 active lessons and ${count.toLocaleString("en-US")} traces`);
// Nothing has been recalled yet, so this one reads every lesson.
const before = processorMs();
await ask();
const first = processorMs() - before;
report(first <= LIMIT_MS, `the first recall, which builds the cache: ${first.toFixed(0)} ms (target ${LIMIT_MS} ms)`);
await measure("updating the cache after a change", () =>
  admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { id: "L1", version: 1, as: "bench" }),
);
await measure("the hourly refresh", () => runSchedule("recheck", 2 * HOUR_MS));
await measure("a backup", backUp);
await measure("retention", () => runSchedule("retention", 640 * DAY_MS));
await measure("vacuum, statistics and checkpoint", async () => {
  // Without its note of the last time, the database does all three at its next look.
  const note = join(folder, "vacuumed.json");
  rmSync(note);
  while (!existsSync(note)) await sleep(100);
});
// A small database is compacted by the erasure itself, and a large one by the next retention run.
await measure("an erasure and its compaction", async () => {
  await admin("POST /v1/people/erase", { part: "actor", id: "clerk-0", as: "bench" });
  await runSchedule("retention", DAY_MS);
});
// Beside 1,000 random gates the whole job takes minutes. Closing ends it with an error.
let isClosing = false;
const distill = () => overrule.distill().catch((error) => (isClosing ? undefined : Promise.reject(error)));
await measure(`leasing, and the first ${DISTILLING_S} s of distilling`, () =>
  Promise.race([distill(), sleep(DISTILLING_S * 1000)]),
);
isClosing = true;
await overrule.close();
