import { draftSchema } from "@overrule/core";
import { expect, it, vi } from "vitest";
import { expense, LONG_TRIPS } from "../../../../test/expense.ts";
import { modelServer } from "../../../../test/model-server.ts";
import { adviserFrom } from "./index.ts";

const WORDING = { title: "Pay long trips", symptom: "It refuses them", rootCause: "They cost more" };
const word = async (env) =>
  (await adviserFrom(env, () => {})).word(expense.spec, draftSchema.parse(LONG_TRIPS), [], () => undefined);

it("loads no SDK without a model, and only the provider that is asked", async () => {
  const loaded = [];
  const packages = ["ai", "@ai-sdk/openai", "@ai-sdk/anthropic", "@ai-sdk/google", "@ai-sdk/openai-compatible"];
  vi.resetModules();
  for (const name of packages) vi.doMock(name, (original) => loaded.push(name) && original());
  const fresh = await import("./index.ts");
  expect(await fresh.adviserFrom({ OVERRULE_MODEL: " ", OPENAI_API_KEY: "key" }, () => {})).toBeUndefined();
  expect(loaded).toEqual([]);

  const { env } = await modelServer(() => WORDING);
  const adviser = await fresh.adviserFrom({ ...env, OVERRULE_MODEL_2: "google/g", GEMINI_API_KEY: "key" }, () => {});
  await adviser.word(expense.spec, draftSchema.parse(LONG_TRIPS), [], () => undefined);
  expect(loaded).toEqual(["ai", "@ai-sdk/openai-compatible"]);
  for (const name of packages) vi.doUnmock(name);
});

const KEYS = { OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: "a", GEMINI_API_KEY: "g", OPENROUTER_API_KEY: "r" };

it.each([
  ["openai/gpt-4.1", "OPENAI_BASE_URL", "openai", "gpt-4.1", "o"],
  ["anthropic/claude-sonnet-4-5", "ANTHROPIC_BASE_URL", "anthropic", "claude-sonnet-4-5", "a"],
  ["anthropic/claude-3-haiku-20240307", "ANTHROPIC_BASE_URL", "anthropic", "claude-3-haiku-20240307", "a"],
  ["google/gemini-2.5-flash", "GOOGLE_GENERATIVE_AI_BASE_URL", "google", "gemini-2.5-flash", "g"],
  ["openrouter/openai/gpt-4.1", "OPENROUTER_BASE_URL", "openai", "openai/gpt-4.1", "r"],
])("asks %s in its protocol, with its provider's key", async (name, urlVariable, protocol, model, key) => {
  const server = await modelServer(() => WORDING);
  expect(await word({ ...KEYS, OVERRULE_MODEL: name, [urlVariable]: server.url })).toEqual(WORDING);
  expect(server.questions).toMatchObject([
    { protocol, model, key, mode: "schema", schema: { required: ["title", "symptom", "rootCause"] } },
  ]);
});

it("gives each model in a chain its own key and no other", async () => {
  const server = await modelServer(() => new Response(null, { status: 503 }));
  await word({
    ...KEYS,
    OPENAI_BASE_URL: server.url,
    ANTHROPIC_BASE_URL: server.url,
    OVERRULE_MODEL: "openai/first",
    OVERRULE_MODEL_KEY: "one",
    OVERRULE_MODEL_2: "anthropic/second",
    OVERRULE_MODEL_3: "openai/third",
    OVERRULE_MODEL_3_URL: server.url,
    OVERRULE_MODEL_4: "fourth",
    OVERRULE_MODEL_4_URL: server.url,
    OVERRULE_MODEL_4_KEY: "four",
  });
  expect(server.questions.map(({ model, key }) => [model, key])).toEqual([
    ["first", "one"],
    ["second", "a"],
    ["openai/third", undefined],
    ["fourth", "four"],
  ]);
});

it("does not follow a redirect to another server", async () => {
  const other = await modelServer(() => WORDING);
  const { url } = await modelServer(() => Response.redirect(`${other.url}/messages`, 307));
  expect(await word({ ...KEYS, OVERRULE_MODEL: "anthropic/claude", ANTHROPIC_BASE_URL: url })).toBeUndefined();
  expect(other.requests).toEqual([]);
});

it.each([
  [{ OVERRULE_MODEL: "sk-secret" }, "OVERRULE_MODEL must be openai/, anthropic/, google/, or openrouter/ followed by"],
  [{ OVERRULE_MODEL: "openai/", ...KEYS }, "followed by a model's name"],
  [{ OVERRULE_MODEL: "anthropic/c", OPENAI_API_KEY: "secret" }, "Set OVERRULE_MODEL_KEY or ANTHROPIC_API_KEY."],
  [{ OVERRULE_MODEL: "openai/g", OVERRULE_MODEL_KEY: "secret", OVERRULE_MODEL_2: "openai/h" }, "OVERRULE_MODEL_2_KEY"],
  [{ OVERRULE_MODEL: "openai/g", OPENAI_API_KEY: "secret\nkey" }, "OPENAI_API_KEY holds a space"],
  [{ OVERRULE_MODEL: "m", OVERRULE_MODEL_URL: "localhost:11434" }, "OVERRULE_MODEL_URL must be an http or https"],
  [{ OVERRULE_MODEL: "m", OVERRULE_MODEL_URL: "http://me:secret@127.0.0.1/v1" }, "no password"],
  [{ OVERRULE_MODEL: "openai/g", OVERRULE_MODEL_TIMEOUT: "20000", ...KEYS }, "seconds, above 0 and at most 60"],
  [{ OVERRULE_MODEL: "openai/g", OVERRULE_MODEL_3: "openai/h", ...KEYS }, "OVERRULE_MODEL_3 is out of turn"],
])("refuses %j without repeating a secret", async (env, message) => {
  const error = await adviserFrom(env, () => {}).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("secret");
});
