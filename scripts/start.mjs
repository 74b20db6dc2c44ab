// `npm start`: the demo and the distiller, each in its own process.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build, fail, install, root } from "./set-up.mjs";

const HOST = "127.0.0.1";
const GRACE_MS = 3000;
const port = process.env.PORT || "3000";
const address = `http://${HOST}:${port}`;

async function requireFreePort() {
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535) fail(`PORT must be a number from 1 to 65535, not "${port}".`);
  const probe = createServer();
  await once(probe.listen(Number(port), HOST), "listening").catch((error) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`;
    fail(`Port ${port} ${cause}. Stop what is listening there, or choose another: PORT=${Number(port) + 1} npm start`);
  });
  await once(probe.close(), "close");
}

await requireFreePort();
install();
build("demo");
await requireFreePort();

/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
let stopping = false;

function stop() {
  stopping = true;
  for (const child of children) {
    child.kill("SIGTERM");
    // Next.js waits a minute for a connection that a browser opened and never used. What was acknowledged is stored.
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
  }
}
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);

/** @param {string} name @param {string[]} args @param {NodeJS.ProcessEnv} env @param {"inherit" | "ignore"} output */
function launch(name, args, env, output) {
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", output, "inherit"] });
  children.push(child);
  child.on("exit", () => {
    if (stopping) return;
    console.error(`The ${name} stopped, so the rest stops too.`);
    process.exitCode = 1;
    stop();
  });
}

const key = randomBytes(32).toString("hex");
const dataDir = resolve(root, process.env.OVERRULE_DATA_DIR || ".overrule");
const demo = `${root}apps/demo-refunds`;
const next = createRequire(`${demo}/`).resolve("next/dist/bin/next");
const demoEnv = { ...process.env, OVERRULE_DATA_DIR: dataDir, DEMO_DISTILLER_KEY: key };
// The embedded database is WebAssembly. Left alone, V8 spends seconds optimizing its start-up code.
launch(
  "demo",
  ["--wasm-tiering-budget=50000000", next, "start", demo, "--hostname", HOST, "--port", port],
  demoEnv,
  "ignore",
);

const answers = () =>
  fetch(`${address}/api/overrule/healthz`).then(
    (response) => response.ok,
    () => false,
  );
while (!stopping && !(await answers())) await sleep(200);

if (!stopping) {
  // The distiller holds a key, never the database.
  const { DATABASE_URL, OVERRULE_DATA_DIR, ...rest } = process.env;
  if (rest.DEMO_MODEL_FOR_AGENTS_ONLY) rest.OVERRULE_MODEL = "";
  const env = { OVERRULE_LOG_LEVEL: "warn", ...rest, OVERRULE_URL: `${address}/api/overrule`, OVERRULE_KEY: key };
  launch("distiller", [`${root}dist/bin.js`, "distill"], env, "inherit");
  const data = DATABASE_URL ? "Postgres (DATABASE_URL)" : dataDir;
  console.log(`\nThe demo is at ${address}\nIts data is in ${data}. Ctrl-C stops it.\n`);
}
