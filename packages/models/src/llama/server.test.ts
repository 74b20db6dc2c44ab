import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { findLlamaServer } from "./binary.ts";
import { ggufOf } from "./chat-model.ts";
import { startLlamaServer } from "./server.ts";

const folder = mkdtempSync(join(tmpdir(), "overrule-llama-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Stands in for llama-server, and answers every request with its arguments. */
const binary = join(folder, "llama-server");
writeFileSync(
  binary,
  `#!${process.execPath}
const args = process.argv.slice(2);
if (args.includes("broken.gguf")) throw new Error("failed to load model");
if (args[0] !== "--version")
  require("node:http").createServer((_, response) => response.end(JSON.stringify(args))).listen(args[args.indexOf("--port") + 1], "127.0.0.1");`,
  { mode: 0o755 },
);
const env = { PATH: join(folder, "empty"), OVERRULE_MODELS_DIR: folder };

it.skipIf(process.platform === "win32")(
  "serves a model until it is stopped, and gives the log of one that fails",
  async () => {
    expect(await findLlamaServer({ ...env, PATH: folder })).toBe("llama-server");
    const { url, stop, ended } = await startLlamaServer({ binary, model: "smollm2-135m.gguf", args: ["--lora", "a"] });
    expect(await (await fetch(url)).json()).toEqual(expect.arrayContaining(["127.0.0.1", "--chat-template", "--lora"]));
    await expect(startLlamaServer({ binary, model: "m.gguf", port: Number(new URL(url).port) })).rejects.toThrow(
      "is in use",
    );
    stop();
    await ended;
    await expect(startLlamaServer({ binary, model: "broken.gguf" })).rejects.toThrow("failed to load model");
  },
);

it("says how to get a server or a model that is missing", async () => {
  await expect(findLlamaServer(env)).rejects.toThrow("install llama.cpp");
  await expect(findLlamaServer({ ...env, LLAMA_SERVER: join(folder, "none") })).rejects.toThrow("does not run");
  await expect(ggufOf("qwen", { env })).rejects.toThrow("Give one of qwen3-4b");
});
