import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../dist/bin.js", import.meta.url));

/** Starts the built CLI. Only `env` says where its data is. */
export const startCli = (env, ...args) => start(env, process.execPath, [BIN, ...args]);

/** The same on a terminal, by Linux's `script`. Both of its streams arrive as `stdout`. */
export const startCliOnTerminal = (env, line) =>
  start({ ...env, CLI_NODE: process.execPath, CLI_BIN: BIN }, "script", [
    "-qec",
    `"$CLI_NODE" "$CLI_BIN" ${line}`,
    "/dev/null",
  ]);

function start(env, program, args) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(OVERRULE_(?!EMBEDDINGS$).*|DATABASE_URL|CI|FORCE_COLOR)$/.test(name),
  );
  const child = spawn(program, args, { env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  return { child, output, done: once(child, "close").then(([code]) => ({ code, ...output })) };
}

export const runCli = (env, ...args) => startCli(env, ...args).done;

export const envOf = (location) =>
  location.url ? { DATABASE_URL: location.url } : { OVERRULE_DATA_DIR: location.folder };

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
