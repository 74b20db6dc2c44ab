import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, OverruleError } from "@overrule/core";
import { call } from "../connect.ts";
import { tell } from "../output.ts";
import { syncFolder } from "./folder.ts";
import { llamaServer, vllmServer } from "./model-servers.ts";

const POLL_MS = 2000;

export interface SyncOptions {
  model: string;
  vllm?: string;
  once?: boolean;
}

/** Keeps a folder, and the model server that reads it, equal to the library until it is stopped. */
export async function syncAdapters(directory: string, llamaCommand: string[], { model, vllm, once }: SyncOptions) {
  if (llamaCommand.length > 0 && (vllm || once))
    throw new Error("A llama-server command goes with neither --vllm nor --once.");
  if (vllm && !URL.canParse(vllm)) throw new Error("--vllm needs a whole URL, such as http://localhost:8000.");
  const stopping = new AbortController();
  let failure: Error | undefined;
  function onExit(error: Error) {
    if (!stopping.signal.aborted) failure = error;
    stopping.abort();
  }
  const llama = llamaCommand.length > 0 ? llamaServer(llamaCommand, model, onExit) : undefined;
  const served = vllm ? vllmServer(vllm, process.env.VLLM_API_KEY) : llama;
  const sync = async () => {
    const adapters = await syncFolder(call, resolve(directory), model, tell);
    await served?.load(adapters);
  };
  if (once) return sync();

  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  tell(`Keeping ${directory} equal to the approved adapters for ${model}.`);
  let [told, hasSynced] = ["", false];
  try {
    while (!stopping.signal.aborted) {
      try {
        await sync();
        [told, hasSynced] = ["", true];
      } catch (error) {
        // A wrong key or name is found at the start. After that, nothing may take the model server down.
        if (!hasSynced && OverruleError.is(error) && error.status < 500) throw error;
        if (told !== messageOf(error)) tell(`${messageOf(error)} Trying again.`);
        told = messageOf(error);
        // With Overrule down, the model still serves requests.
        if (!hasSynced) await llama?.load([]);
      }
      await sleep(POLL_MS, undefined, stopping).catch(() => {});
    }
  } finally {
    await served?.stop?.();
  }
  if (failure) throw failure;
}
