import {
  CHAT_MODELS,
  DEFAULT_CHAT_MODEL,
  findLlamaServer,
  ggufOf,
  progressBar,
  startLlamaServer,
} from "@overrule/models";
import { Command } from "../command.ts";
import { print } from "../output.ts";

interface Options {
  model: string;
  port?: string;
  json?: boolean;
}

export const localModel = new Command("local-model")
  .description("download an open chat model and serve it on this machine with llama.cpp")
  .argument("[llama-args...]", "more arguments for llama-server, after --")
  .option("--model <name>", `${CHAT_MODELS.join(", ")}, a .gguf file, or OWNER/REPO/FILE.gguf`, DEFAULT_CHAT_MODEL)
  .option("--port <port>", "the port to listen on (default: a free one)")
  .shared("json")
  .examples("overrule local-model", "overrule local-model --model smollm2-1.7b --port 8080 -- --threads 2")
  .action(async (args: string[], { model: name, port = "0", json }: Options) => {
    if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`--port must be from 1 to 65535, not "${port}".`);
    // Before the download, so that nobody waits for gigabytes to learn that nothing can run them.
    const binary = await findLlamaServer();
    const model = await ggufOf(name, { onProgress: progressBar() });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit());
    const { url, ended } = await startLlamaServer({ binary, model, port: Number(port), args });
    await print(
      json
        ? JSON.stringify({ model: name, file: model, url })
        : `The model is ready. Ctrl-C stops it.\nOVERRULE_MODEL=${name}\nOVERRULE_MODEL_URL=${url}`,
    );
    await ended;
  });
