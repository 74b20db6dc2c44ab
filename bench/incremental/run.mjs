// With 100,000 traces stored: a full distillation, beside the time from one new correction to its proposal.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "overrule";
import { createOverrule } from "overrule/server";
import { report, timed } from "../report.mjs";
import { correct, kind, traces } from "../workflow.mjs";

const STORED = 100_000;
const BATCH = 1000;
const PROPOSED = /"proposed":\[\{/;
const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));

/** Stores the history with no distiller running, and returns a key. */
async function fill() {
  const overrule = createOverrule({ kinds: [kind], identify: () => null, database: { folder } });
  const all = [...traces(STORED, 1)];
  for (let start = 0; start < STORED; start += BATCH)
    await overrule.client()("POST /v1/traces", { traces: all.slice(start, start + BATCH) });
  const { key } = await overrule.client()("POST /v1/keys", { role: "admin" });
  await overrule.close();
  return key;
}

const key = await fill();
const { DATABASE_URL, OVERRULE_MODEL, ...env } = process.env;
const bin = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));
const server = spawn(process.execPath, [bin, "serve", "--port", "0"], { env: { ...env, OVERRULE_DATA_DIR: folder } });
const lines = createInterface(server.stderr)[Symbol.asyncIterator]();

/** @param {RegExp} pattern */
async function until(pattern) {
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    const match = line.value.match(pattern);
    if (match) return match[0];
  }
  throw new Error("The server stopped.");
}

try {
  const client = createClient({ url: await until(/http\S+/), key });
  const full = await timed(() => until(PROPOSED));
  console.log(`A full distillation of ${STORED.toLocaleString("en")} stored traces: ${full.seconds.toFixed(1)} s`);

  // Each is of a new sort: a value that no stored case has, which its reason points to.
  const times = [];
  const usual = [...traces(100, 2)].find(({ facts }) => correct(facts) === "deny" && Number(facts.refunds) < 7);
  for (const fact of ["distance", "score", "margin", "items", "visits"]) {
    const correction = {
      ...usual,
      id: fact,
      kind: kind.name,
      facts: { ...usual?.facts, [fact]: 5000 },
      decided: { decision: "escalate" },
      reason: `such ${fact}`,
    };
    const { seconds } = await timed(async () => {
      await client("POST /v1/traces", { traces: [correction] });
      const isAbout = (lesson) => lesson.trigger.some((condition) => condition.fact === fact);
      do await until(PROPOSED);
      while (!(await client("GET /v1/lessons", { status: "proposed" })).lessons.some(isAbout));
    });
    times.push(seconds);
  }
  const median = times.sort((a, b) => a - b)[2] ?? Number.NaN;
  console.log(`From a new correction to its proposal: ${times.map((seconds) => seconds.toFixed(2)).join(", ")} s`);
  report(
    median < full.seconds / 10,
    `the median is ${(median / full.seconds).toFixed(3)} of a full distillation (target 0.1)`,
  );
} finally {
  server.kill();
  await once(server, "close");
  rmSync(folder, { recursive: true, force: true });
}
