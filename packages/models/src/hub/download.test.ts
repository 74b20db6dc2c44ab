import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect, inject, it, onTestFinished } from "vitest";
import { downloadFromHub } from "./download.ts";

const BYTES = randomBytes(100_000);
const FILE = { repo: "acme/model", file: "onnx/model.onnx" };

/** A hub that serves `BYTES` with ranges. `fault(n)` may cut the nth download short, or give its status. */
async function hub(fault = () => undefined, served = BYTES) {
  const ranges = [];
  const server = createServer(({ method, headers }, response) => {
    const etag = `"${createHash("sha256").update(BYTES).digest("hex")}"`;
    if (method === "HEAD") return response.writeHead(200, { etag }).end();
    const problem = fault(ranges.push(headers.range));
    if (typeof problem === "number") return response.writeHead(problem).end();
    const rest = served.subarray(Number(headers.range?.match(/\d+/)[0] ?? 0));
    response.writeHead(headers.range ? 206 : 200, { "content-length": rest.length });
    if (problem === "cut") response.write(rest.subarray(0, 10_000), () => setTimeout(() => response.destroy(), 50));
    else response.end(rest);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const folder = mkdtempSync(join(inject("scratch"), "models-"));
  return { ranges, env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`, OVERRULE_MODELS_DIR: folder } };
}

it("resumes a download that an earlier call gave up on, reports progress, and then reads the cache", async () => {
  const { env, ranges } = await hub((n) => (n === 1 ? "cut" : n <= 4 ? 503 : undefined));
  await expect(downloadFromHub(FILE, { env })).rejects.toThrow(/Could not download acme\/model.*503/);
  const progress = [];
  const path = await downloadFromHub(FILE, { env, onProgress: (step) => progress.push(step) });
  expect(readFileSync(path).equals(BYTES)).toBe(true);
  expect(ranges.at(-1)).toMatch(/^bytes=[1-9]/);
  expect(progress.at(-1)).toMatchObject({ received: BYTES.length, total: BYTES.length });
  expect(readdirSync(dirname(path))).toEqual(["model.onnx"]);
  expect(await downloadFromHub(FILE, { env: { ...env, HF_HUB_OFFLINE: "1" } })).toBe(path);
});

it("gives a whole file to each of two downloads at once", async () => {
  const { env } = await hub();
  for (const path of await Promise.all([1, 2].map(() => downloadFromHub(FILE, { env }))))
    expect(readFileSync(path).equals(BYTES)).toBe(true);
});

it("keeps nothing of a corrupt file, and refuses a missing one, a path out of the cache and an offline download", async () => {
  const { env } = await hub((n) => (n === 2 ? 404 : undefined), randomBytes(1000));
  await expect(downloadFromHub(FILE, { env })).rejects.toThrow(/SHA-256/);
  expect(readdirSync(join(env.OVERRULE_MODELS_DIR, "acme/model/main/onnx"))).toEqual([]);
  await expect(downloadFromHub(FILE, { env })).rejects.toThrow(/404.*Check its name/);
  await expect(downloadFromHub({ ...FILE, file: "../x" }, { env })).rejects.toThrow(/not a valid name/);
  await expect(downloadFromHub(FILE, { env: { ...env, HF_HUB_OFFLINE: "1" } })).rejects.toThrow(/HF_HUB_OFFLINE/);
});
