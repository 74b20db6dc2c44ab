import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { createEmbeddings } from "./embeddings.ts";

/** Like many providers' models, it finds even unrelated texts alike. Every three texts in a row mean the same. */
const vectorsFor = (texts) =>
  texts.map((_, at) => [6, ...[0, 1, 2, 3, 4, 5].map((axis) => 3 * Number(axis === Math.floor(at / 3)))]);

it("embeds through an OpenAI-compatible server, and measures what its similarities mean", async () => {
  const keys = [];
  const server = createServer(async (request, response) => {
    keys.push(request.headers.authorization);
    const data = vectorsFor((await json(request)).input).map((embedding) => ({ embedding }));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const embeddings = createEmbeddings({
    env: {
      OVERRULE_EMBEDDINGS: "openai/own",
      OVERRULE_EMBEDDINGS_URL: `http://127.0.0.1:${server.address().port}/v1`,
      OPENAI_API_KEY: "not-for-this-server",
    },
  });
  expect([embeddings.status().state, embeddings.ifReady()]).toEqual(["idle", undefined]);
  const embedder = await embeddings.load();
  expect(embedder).toMatchObject({
    scale: { unrelated: expect.closeTo(0.8), paraphrase: expect.closeTo(1) },
    isEnglishOnly: false,
  });
  expect(Math.hypot(...(await embedder.embed(["hello"]))[0])).toBeCloseTo(1);
  expect(keys).toEqual([undefined, undefined]);
});

it("falls back to words when the model fails, says why once, and quotes no text", async () => {
  const doEmbed = async ({ values }) => Promise.reject(Object.assign(new Error(values.join()), { statusCode: 401 }));
  const notices = [];
  const embeddings = createEmbeddings({
    model: { specificationVersion: "v3", provider: "acme", modelId: "e1", doEmbed },
    onNotice: (line) => notices.push(line),
  });
  expect([await embeddings.load(), await embeddings.load()]).toEqual([undefined, undefined]);
  expect(embeddings.status()).toMatchObject({ state: "failed", model: "acme/e1" });
  expect(notices).toEqual([
    "The embedding model acme/e1 failed (HTTP 401). Notes are compared by their words for now.",
  ]);
});

it("can be turned off, and refuses a wrong setting without repeating it", async () => {
  expect(await createEmbeddings({ env: { OVERRULE_EMBEDDINGS: "off" } }).load()).toBeUndefined();
  expect(createEmbeddings({ model: false, env: {} }).status()).toEqual({ state: "off" });
  expect(() => createEmbeddings({ env: { OVERRULE_EMBEDDINGS: "sk-secret" } })).toThrow(
    /^(?!.*secret).*must be local, off/,
  );
  expect(() => createEmbeddings({ env: { OVERRULE_EMBEDDINGS: "openai/small" } })).toThrow(/OPENAI_API_KEY/);
});
