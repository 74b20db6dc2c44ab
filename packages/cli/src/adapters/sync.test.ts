import { mkdir, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { safetensors, trainNext } from "../../../../test/trainer.mjs";
import { syncFolder } from "./folder.ts";
import { vllmServer } from "./model-servers.ts";

const app = useRuntime(useDatabase());

it("gives vLLM an approved adapter's files, and takes back an erased one's and nothing else", async () => {
  const directory = await mkdtemp(join(tmpdir(), "overrule-adapters-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  await mkdir(join(directory, "overrule-notes"));
  const loaded = new Map([["style", "/style"]]);
  vi.stubGlobal("fetch", async (url, { body }) => {
    const { lora_name, lora_path } = JSON.parse(body ?? "{}");
    if (url === "http://vllm.test/v1/load_lora_adapter") loaded.set(lora_name, lora_path);
    if (url === "http://vllm.test/v1/unload_lora_adapter") loaded.delete(lora_name);
    return Response.json({ data: [...loaded.keys()].map((id) => ({ id })) });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  async function sync() {
    await vllmServer("http://vllm.test", undefined).load(await syncFolder(app.as("agent"), directory, "a/b", () => {}));
    return [await readdir(directory), [...loaded.keys()]];
  }

  await app.send(times(8, (n) => decided("pay", { nights: 4 + n }, { actor: `actor-${n}` })));
  const lesson = await app.propose(LONG_TRIPS);
  await app.approve(lesson);
  const { id } = await app.admin("POST /v1/adapters", { lessons: [lesson.id], baseModel: "a/b" });
  const weights = safetensors(250_000);
  await trainNext(app.as("trainer"), { weights });
  const untouched = [["overrule-notes"], ["style"]];
  expect(await sync()).toEqual(untouched);

  await app.admin("POST /v1/adapters/{id}/approve", { id, as: "Reviewer" });
  await sync();
  expect((await readFile(join(loaded.get(`overrule-${id}`), "adapter_model.safetensors"))).equals(weights)).toBe(true);

  await app.admin("POST /v1/people/erase", { part: "actor", id: "actor-1" });
  expect(await sync()).toEqual(untouched);
});
