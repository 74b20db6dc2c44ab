import { expect, it } from "vitest";
import { withOllamaContext } from "./ollama.ts";

const SCHEMA = { type: "object" };

/** Answers as Ollama does, or as a gateway in front of it where `loaded` is undefined. */
function serverWith({ fingerprint = "fp_ollama", loaded }) {
  const requests = [];
  const send = withOllamaContext(async (url, { body }) => {
    const path = url.replace("http://models.test", "");
    requests.push({ path, body: JSON.parse(body) });
    if (path === "/api/ps") return loaded ? Response.json({ models: loaded }) : new Response("", { status: 404 });
    if (path === "/api/chat") return Response.json({ message: { content: "{" }, done_reason: "length" });
    return Response.json({ system_fingerprint: fingerprint });
  });
  async function ask(content) {
    const format = { type: "json_schema", json_schema: { schema: SCHEMA } };
    const sent = {
      model: "llama3.1",
      messages: [{ role: "user", content }],
      max_tokens: 4000,
      response_format: format,
    };
    const answer = await send("http://models.test/v1/chat/completions", { method: "POST", body: JSON.stringify(sent) });
    return { ...requests.at(-1), answer: await answer.json() };
  }
  return ask;
}

it.each([
  [4096, 1000, 8192],
  [4096, 20_000, 16_384],
  [40_000, 20_000, 40_000],
])("with %i tokens loaded, gives %i bytes a context of %i", async (context_length, bytes, num_ctx) => {
  const ask = serverWith({ loaded: [{ name: "llama3.1:latest", context_length }] });
  await ask("probe");
  expect(await ask("x".repeat(bytes))).toMatchObject({
    path: "/api/chat",
    body: { format: SCHEMA, stream: false, truncate: false, options: { num_ctx, num_predict: 4000 } },
    answer: { choices: [{ message: { content: "{" }, finish_reason: "length" }] },
  });
});

it.each([{ fingerprint: "fp_other", loaded: [] }, { loaded: undefined }])(
  "keeps to the given URL for %j",
  async (server) => {
    const ask = serverWith(server);
    await ask("probe");
    expect((await ask("question")).path).toBe("/v1/chat/completions");
  },
);
