import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SMOLLM2_TEMPLATE } from "./smollm2-template.ts";

const HOST = "127.0.0.1";
const CONTEXT_TOKENS = 8192;
const LOG_TAIL_LENGTH = 2000;

export interface LlamaServerOptions {
  /** From `findLlamaServer`. */
  binary: string;
  /** The path of a GGUF file. */
  model: string;
  /** Defaults to a free one. */
  port?: number;
  /** More arguments for llama-server, which override ours. */
  args?: readonly string[];
}

/** Also refuses a port that is in use, whose owner would otherwise answer the health check. */
async function freePort(wanted: number) {
  const probe = createServer().listen(wanted, HOST);
  await once(probe, "listening").catch(({ code }) => {
    throw new Error(`Port ${wanted} ${code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`}.`);
  });
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/**
 * Starts llama-server on this machine only, and resolves once its model is loaded. `ended` rejects if it stops by
 * itself. It is stopped when this process exits.
 */
export async function startLlamaServer({ binary, model, port: wanted = 0, args = [] }: LlamaServerOptions) {
  const port = await freePort(wanted);
  const template = /smollm2/i.test(basename(model)) ? ["--chat-template", SMOLLM2_TEMPLATE] : [];
  const ours = ["--model", model, "--host", HOST, "--port", `${port}`, "--ctx-size", `${CONTEXT_TOKENS}`, "--jinja"];
  // On a processor, thinking would make each step take minutes. As a variable, older servers pass it over.
  const env = { LLAMA_ARG_REASONING: "off", ...process.env };
  const child = spawn(binary, [...ours, ...template, ...args], { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-LOG_TAIL_LENGTH);
  });
  const stop = () => void child.kill();
  process.once("exit", stop);
  const ended = once(child, "close").then(() => {
    process.off("exit", stop);
    if (!child.killed) throw new Error(`llama-server stopped. The end of its log:\n${log.trim()}`);
  });

  const isReady = () =>
    fetch(`http://${HOST}:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await Promise.race([isReady(), ended]))) await Promise.race([sleep(200), ended]);
  return { url: `http://${HOST}:${port}/v1`, stop, ended };
}
