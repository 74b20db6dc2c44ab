// Shared by `npm start` and `npm test`. It runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

Object.assign(process.env, {
  PATH: `${root}node_modules/.bin${delimiter}${process.env.PATH}`,
  COPILOTKIT_TELEMETRY_DISABLED: "true",
  NEXT_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  DO_NOT_TRACK: "1",
  SCARF_ANALYTICS: "false",
});

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs one of the project's own commands, and says whether it succeeded. @param {string} command */
export const run = (command) => spawnSync(command, { cwd: root, shell: true, stdio: "inherit" }).status === 0;

export function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20))
    fail(`Overrule needs Node 20.20 or later. This is ${process.version}.`);

  const stamp = `${root}node_modules/.installed`;
  const lock = createHash("sha256")
    .update(readFileSync(`${root}package-lock.json`))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  console.log("Installing packages. The first time takes a minute or two.");
  const verb = existsSync(`${root}node_modules/.package-lock.json`) ? "install --no-save" : "ci";
  if (!run(`npm ${verb} --include=dev --loglevel=error`)) fail("The install failed. The cause is above.");
  writeFileSync(stamp, lock);
}

const TASKS = { library: "//#build", demo: "demo-refunds#build" };

/** The demo's build includes the library's. Each is skipped where nothing has changed. @param {keyof typeof TASKS} what */
export const buildCommand = (what) => `turbo run ${TASKS[what]} --output-logs=errors-only`;

/** @param {keyof typeof TASKS} what */
export function build(what) {
  console.log(`Building the ${what}, where it changed.`);
  if (!run(buildCommand(what))) fail("The build failed. The cause is above.");
}
