// Shared by `npm run start:local` and the benchmarks of real models.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fail, root } from "./set-up.mjs";

/**
 * Runs `overrule local-model` until this process exits, and resolves once the model answers.
 * @param {string[]} args @returns {Promise<{ model: string, url: string, stop(): void }>}
 */
export async function serveLocalModel(args) {
  const child = spawn(process.execPath, [`${root}dist/bin.js`, "local-model", "--json", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stop = () => void child.kill();
  process.once("exit", stop);
  const ready = once(createInterface(child.stdout), "line");
  const [line] = await Promise.race([ready, once(child, "exit").then(() => [])]);
  if (!line) fail("The model did not start. The cause is above.");
  child.stdout.destroy();
  child.unref();
  return { ...JSON.parse(line), stop };
}
