import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type Environment, setting } from "../environment.ts";
import { modelsFolder } from "../hub/download.ts";

const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];

const runs = (command: string, env: Environment) => spawnSync(command, ["--version"], { env }).status === 0;

const HOW_TO_INSTALL =
  process.platform === "win32" ? "`winget install llama.cpp`" : "`brew install llama.cpp`, on macOS or Linux";

/**
 * llama.cpp's server: the one that `LLAMA_SERVER` names, or the one on the PATH. Failing those, it is installed from
 * conda-forge beside the downloaded models, if a conda client is on the PATH.
 */
export async function findLlamaServer(env: Environment = process.env) {
  const named = setting(env, "LLAMA_SERVER");
  if (named && !runs(named, env)) throw new Error(`LLAMA_SERVER is "${named}", which does not run.`);
  if (named) return named;

  const folder = join(modelsFolder(env), ".llama.cpp");
  const installed = join(folder, process.platform === "win32" ? "Library/bin/llama-server.exe" : "bin/llama-server");
  const found = ["llama-server", installed].find((command) => runs(command, env));
  if (found) return found;

  const client = CONDA_CLIENTS.find((command) => runs(command, env));
  if (!client) {
    throw new Error(
      `llama-server is not on the PATH. Install it with ${HOW_TO_INSTALL}, or unpack a build from https://github.com/ggml-org/llama.cpp/releases and set LLAMA_SERVER to its path.`,
    );
  }
  process.stderr.write(`Installing llama.cpp with ${client} in ${folder}. This happens once.\n`);
  const build = process.platform === "darwin" ? "llama.cpp" : "llama.cpp=*=cpu*";
  const args = ["create", "--yes", "--quiet", "--prefix", folder, "--override-channels", "-c", "conda-forge", build];
  await once(spawn(client, args, { env, stdio: ["ignore", 2, 2] }), "exit");
  if (!runs(installed, env)) throw new Error(`${client} could not install llama.cpp. Try ${HOW_TO_INSTALL}.`);
  return installed;
}
