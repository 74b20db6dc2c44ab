import type { Client } from "@overrule/client";
import type { Grounds } from "@overrule/core";
import { ADAPTER_COLUMNS, describeAdapter } from "../adapters/describe.ts";
import { readPromptFile } from "../adapters/prompt-file.ts";
import { type SyncOptions, syncAdapters } from "../adapters/sync.ts";
import { between, group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";
import { printItem, printList } from "../terminal/columns.ts";

const MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct";

export const adapters = group(
  "adapters",
  "move lessons into LoRA adapters for an open model",
  `overrule adapters train L1 --model ${MODEL}`,
  "overrule adapters approve 3f2a9c1e --as Ada",
);

interface Options {
  kind?: string;
  as?: string;
  why?: Grounds;
  qualified?: boolean;
  yes?: boolean;
  json?: boolean;
}

async function adapterNamed(client: Client, start: string) {
  const [found, other] = (await client("GET /v1/adapters", {})).adapters.filter(({ id }) => id.startsWith(start));
  if (!found) throw new Error(`There is no adapter ${start}. \`overrule adapters list\` shows them.`);
  if (other || !start) throw new Error(`Several adapters start with "${start}". Give more of the id.`);
  return found;
}

interface TrainOptions extends Options {
  model: string;
  prompt?: string;
  examples?: number;
  epochs?: number;
}

adapters
  .command("train")
  .description("queue one adapter for a lesson, or for a group of one kind's")
  .argument("<lessons...>", "the ids of active lessons")
  .requiredOption("--model <name>", "the base model's name on the Hugging Face hub")
  .option("--prompt <file>", "a JSON file that says how your agent asks its model")
  .option("--examples <count>", "matching cases for each lesson (default: 64)", between(8, 500))
  .option("--epochs <count>", "passes over the examples (default: 2)", between(1, 20))
  .shared("as", "json")
  .examples(`overrule adapters train L1 L2 --model ${MODEL} --prompt prompt.json`)
  .action(async (lessons: string[], { model: baseModel, prompt: file, json, ...options }: TrainOptions) => {
    const prompt = file === undefined ? undefined : await readPromptFile(file);
    await printItem(await call("POST /v1/adapters", { ...options, lessons, baseModel, prompt }), ADAPTER_COLUMNS, json);
    if (!json) tell("`overrule trainer` trains it.");
  });

adapters
  .command("list")
  .description("list the adapters, newest first")
  .shared("kind", "json")
  .examples("overrule adapters list")
  .action(async ({ kind, json }: Options) => {
    const none = "There are no adapters. `overrule adapters train` queues one.";
    await printList((await call("GET /v1/adapters", { kind })).adapters, ADAPTER_COLUMNS, json, none);
  });

adapters
  .command("show")
  .description("show an adapter's sources and its evaluation")
  .argument("<id>", "its id, or the start of it")
  .shared("json")
  .examples("overrule adapters show 3f2a9c1e")
  .action(async (id: string, { json }: Options) => {
    const adapter = await adapterNamed(call, id);
    await (json ? printJson(adapter) : print(describeAdapter(adapter)));
  });

adapters
  .command("approve")
  .description("show an adapter's evaluation, ask, and let recall name it")
  .argument("<id>", "its id, or the start of it")
  .option("--qualified", "the person in --as is qualified for this high-impact kind")
  .shared("as", "yes", "json")
  .examples("overrule adapters approve 3f2a9c1e --as Ada")
  .action(async (start: string, { yes, json, ...options }: Options) => {
    const adapter = await adapterNamed(call, start);
    tell(`${describeAdapter(adapter)}\n`);
    if (!yes && adapter.status === "proposed" && !adapter.problem) {
      if (!process.stdin.isTTY || !process.stderr.isTTY)
        throw new Error("There is no terminal to ask on. Add --yes to approve it with these figures.");
      const { confirm } = await import("@clack/prompts");
      if ((await confirm({ message: "Approve it?", initialValue: false, output: process.stderr })) !== true)
        throw new Error("Nothing was approved.");
    }
    await printItem(
      await call("POST /v1/adapters/{id}/approve", { ...options, id: adapter.id }),
      ADAPTER_COLUMNS,
      json,
    );
  });

adapters
  .command("retire")
  .description("cancel, reject or retire an adapter, and delete its files")
  .argument("<id>", "its id, or the start of it")
  .shared("as", "why", "json")
  .examples("overrule adapters retire 3f2a9c1e --why not_needed")
  .action((start: string, { json, ...options }: Options) =>
    connected(async (client) => {
      const { id } = await adapterNamed(client, start);
      await printItem(await client("POST /v1/adapters/{id}/retire", { ...options, id }), ADAPTER_COLUMNS, json);
    }),
  );

adapters
  .command("sync")
  .description("keep a model server loaded with the approved adapters, and delete erased ones")
  .argument("<folder>", "where their files go, one folder for each base model")
  .argument("[llama-server...]", "after --, the llama-server command to run with them")
  .requiredOption("--model <name>", "the base model that the server runs")
  .option("--vllm <url>", "load them into this vLLM server, with the key in VLLM_API_KEY")
  .option("--once", "sync once and exit; an adapter that is erased later stays until the next run")
  .examples(
    `overrule adapters sync adapters --model ${MODEL} -- llama-server -m smollm2.gguf`,
    `overrule adapters sync adapters --model ${MODEL} --vllm http://localhost:8000`,
  )
  .action((folder: string, command: string[], options: SyncOptions) => syncAdapters(folder, command, options));
