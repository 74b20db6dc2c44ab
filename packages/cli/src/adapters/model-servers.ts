import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { relative } from "node:path";
import { servedName } from "@overrule/core";
import { z } from "zod";
import type { LocalAdapter } from "./folder.ts";

/** A model server that is kept loaded with exactly the adapters in the folder. */
export interface Served {
  load(adapters: readonly LocalAdapter[]): Promise<void>;
  stop?(): Promise<void>;
}

const KILL_AFTER_MS = 10_000;
const VLLM_TIMEOUT_MS = 60_000;

/** llama-server splits its list of adapters at commas and colons, so a Windows drive letter must be left out. */
function pathArgument(file: string) {
  const path = relative(process.cwd(), file);
  if (/[,:"]/.test(path))
    throw new Error(`llama-server cannot read ${path}. Use a folder with no comma, colon or quote.`);
  return path;
}

/**
 * llama-server reads adapters only when it starts, so it is restarted when they change. That also takes erased weights
 * out of its memory. `onExit` is called if it ends by itself.
 */
export function llamaServer(
  [command = "", ...given]: string[],
  baseModel: string,
  onExit: (error: Error) => void,
): Served {
  let running: { child: ChildProcess; files: string } | undefined;

  async function stop() {
    const child = running?.child;
    running = undefined;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    const kill = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
    child.kill();
    await once(child, "exit");
    clearTimeout(kill);
  }

  async function load(adapters: readonly LocalAdapter[]) {
    const files = adapters.flatMap(({ gguf }) => (gguf ? `${pathArgument(gguf)}:0` : [])).join();
    if (running?.files === files) return;
    await stop();
    // A scale of 0 leaves an adapter off unless a request asks for it. The prompt cache in memory is not kept apart by
    // adapter, so it is turned off. Each slot still keeps its own last prompt.
    const loras = files ? ["--lora-scaled", files, "--cache-ram", "0"] : [];
    const child = spawn(command, [...given, "--alias", baseModel, ...loras], { stdio: ["ignore", 2, 2] });
    running = { child, files };
    child.on("error", (error) => onExit(new Error(`${command} could not be started (${error.message}).`)));
    child.on(
      "exit",
      (code, signal) => running?.child === child && onExit(new Error(`${command} ended (${code ?? signal}).`)),
    );
  }
  return { load, stop };
}

const modelsSchema = z.object({ data: z.array(z.object({ id: z.string() })) });

/** vLLM loads and unloads adapters while it runs, from a path that it can read. */
export function vllmServer(url: string, apiKey: string | undefined): Served {
  async function send(path: string, body?: object) {
    const response = await fetch(url.replace(/(\/v1)?\/?$/, "") + path, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(VLLM_TIMEOUT_MS),
    }).catch((error) => {
      throw new Error(`vLLM does not answer at ${url} (${error.cause?.code ?? error.message}).`);
    });
    if (response.ok) return response;
    const advice = "It needs --enable-lora, VLLM_ALLOW_RUNTIME_LORA_UPDATING=True, and this folder at the same path.";
    throw new Error(
      `vLLM answered ${path} with ${response.status}: ${(await response.text()).slice(0, 300)} ${advice}`,
    );
  }
  return {
    async load(adapters) {
      const loaded = modelsSchema.parse(await (await send("/v1/models")).json()).data.map(({ id }) => id);
      for (const name of loaded.filter((id) => id.startsWith(servedName(""))))
        if (!adapters.some((one) => one.name === name)) await send("/v1/unload_lora_adapter", { lora_name: name });
      for (const { name, folder } of adapters)
        if (!loaded.includes(name)) await send("/v1/load_lora_adapter", { lora_name: name, lora_path: folder });
    },
  };
}
