import { draftSchema } from "@overrule/core";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { expense, LONG_TRIPS, times } from "../../../../../test/expense.ts";
import { modelServer, silence } from "../../../../../test/model-server.ts";
import { adviserFrom } from "../index.ts";

const WORDING = { title: "Pay long trips", symptom: "It refuses them", rootCause: "They cost more" };
const LESSON = draftSchema.parse(LONG_TRIPS);
const MINUTE = 60_000;

beforeEach(() => vi.useFakeTimers({ toFake: ["performance", "Date"] }));
afterEach(() => vi.useRealTimers());

async function chainOf(first, second, more = {}) {
  const notices = [];
  const fallback = second && { OVERRULE_MODEL_2: "fallback", OVERRULE_MODEL_2_URL: second.url };
  const adviser = await adviserFrom({ ...first.env, ...fallback, ...more }, (line) => notices.push(line));
  const word = (check = () => undefined, kind = expense.spec) =>
    adviser.word(kind, LESSON, ["a private reason"], check);
  return { notices, word };
}

const status = (code, headers) => () =>
  Response.json({ error: { message: "Key sk-secret may not send a private reason" } }, { status: code, headers });

const refused = (code, error) => () => Response.json({ error: { message: "sk-secret", ...error } }, { status: code });
const ended = (finish_reason, content) => () =>
  Response.json({ choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }] });

it("takes a whole answer from a model that went on until it was cut off", async () => {
  const model = await modelServer(ended("length", `${JSON.stringify(WORDING)} And furthermore`));
  expect(await (await chainOf(model)).word()).toEqual(WORDING);
});

it("names a key that Google refuses with a 400, after one request", async () => {
  const model = await modelServer(silence, {
    probe: refused(400, { code: 400, status: "INVALID_ARGUMENT", details: [{ reason: "API_KEY_INVALID" }] }),
  });
  const env = { OVERRULE_MODEL: "google/gemini", GEMINI_API_KEY: "old", GOOGLE_GENERATIVE_AI_BASE_URL: model.url };
  const { word, notices } = await chainOf({ env });
  expect([await word(), model.requests.length]).toEqual([undefined, 1]);
  expect(notices).toEqual(["google/gemini refused the key (HTTP 400). Resting it for 1 minute."]);
});

it.each([
  [["schema", "json", "text"], ["schema"]],
  [
    ["json", "text"],
    ["schema", "json"],
  ],
  [["text"], ["schema", "json", "text"]],
])("probes a server with %j once, and remembers", async (modes, probed) => {
  const model = await modelServer(() => WORDING, { modes });
  const { word } = await chainOf(model);
  expect([...(await Promise.all([word(), word()])), await word()]).toEqual(times(3, () => WORDING));
  expect(model.requests.map(({ task, mode }) => [task, mode])).toEqual([
    ...probed.map((mode) => ["probe", mode]),
    ...times(3, () => ["word", modes[0]]),
  ]);
});

it("steps down when a server takes the probe's schema and refuses a real one", async () => {
  const model = await modelServer(({ mode }) => (mode === "schema" ? status(400)() : WORDING));
  const { word } = await chainOf(model);
  expect([await word(), await word()]).toEqual([WORDING, WORDING]);
  expect(model.questions.map(({ mode }) => mode)).toEqual(["schema", "json", "json"]);
});

it("does not take an outage for a missing feature", async () => {
  const probe = vi.fn(() => ({ ready: true })).mockImplementationOnce(status(503));
  const model = await modelServer(() => WORDING, { probe });
  const { word } = await chainOf(model);
  expect([await word(), await word()]).toEqual([undefined, WORDING]);
  expect(model.questions[0].mode).toBe("schema");
});

it("sends no captured text to a model that fails the probe", async () => {
  const model = await modelServer(() => WORDING, { probe: () => "Once upon a time" });
  const { word, notices } = await chainOf(model);
  expect(await word()).toBeUndefined();
  expect(model.questions).toEqual([]);
  expect(notices).toEqual(["stand-in does not answer in JSON."]);
});

it("finds the answer after thoughts and inside a fence", async () => {
  const model = await modelServer(() => `<think>{hm}</think>Sure!\n\`\`\`json\n${JSON.stringify(WORDING)}\n\`\`\``);
  expect(await (await chainOf(model)).word()).toEqual(WORDING);
});

it("feeds a parse error back with the answer that had it", async () => {
  const model = await modelServer(({ faults }) => (faults ? WORDING : { title: "Pay" }));
  expect(await (await chainOf(model)).word()).toEqual(WORDING);
  expect(model.questions[1].messages[1]).toBe('{"title":"Pay"}');
  expect(model.questions[1].faults[0]).toMatch(/symptom: .*rootCause: /);
});

it.each([
  ["is rate-limited (HTTP 429). Resting it for 5 minutes.", status(429, { "retry-after": "300" }), 1],
  ["refused the key (HTTP 401). Resting it for 1 minute.", status(401), 1],
  ["failed (HTTP 500).", status(500), 1],
  [
    "refused the key (HTTP 400). Resting it for 1 minute.",
    refused(400, { details: [{ reason: "API_KEY_INVALID" }] }),
    1,
  ],
  [
    "has no credit (HTTP 400). Resting it for 1 minute.",
    refused(400, { message: "Your credit balance is too low" }),
    1,
  ],
  ["has no credit (HTTP 429). Resting it for 1 minute.", refused(429, { code: "insufficient_quota" }), 1],
  ["has too short a context for the prompt (HTTP 400).", refused(400, { code: "context_length_exceeded" }), 1],
  [
    "was cut off before it had answered (the limit is 4,000 tokens, reasoning included).",
    ended("length", '{"title": "Pa'),
    1,
  ],
  ["was stopped by its provider's content filter.", ended("content_filter", ""), 1],
  ["answered in another protocol (HTTP 200).", () => new Response("<html>"), 1],
  ["answered with nonsense twice.", () => "a private reason", 2],
])("falls to the next model when one %s", async (notice, answer, asked) => {
  const [first, second] = [await modelServer(answer), await modelServer(() => WORDING)];
  const { word, notices } = await chainOf(first, second, { OVERRULE_MODEL_KEY: "sk-secret" });
  expect(await word()).toEqual(WORDING);
  expect(first.questions).toHaveLength(asked);
  expect(notices).toContain(`stand-in ${notice}`);
  expect(notices.join()).not.toMatch(/secret|private/);
});

it("falls to the next model when one hangs, and does not wait for it again", async () => {
  const [first, second] = [await modelServer(silence, { probe: silence }), await modelServer(() => WORDING)];
  const { word, notices } = await chainOf(first, second, { OVERRULE_MODEL_TIMEOUT: "0.1" });
  expect([await word(), await word()]).toEqual([WORDING, WORDING]);
  expect(notices).toEqual(["stand-in timed out. Resting it for 1 minute.", "Using fallback with JSON schema."]);
});

it("ends at no model", async () => {
  const [first, second] = [await modelServer(status(500)), await modelServer(() => WORDING)];
  second.close();
  const { word, notices } = await chainOf(first, second);
  expect(await word()).toBeUndefined();
  expect(notices.at(-1)).toBe("fallback could not be reached.");
});

it("opens the breaker of a model that keeps failing, longer each time, until it recovers", async () => {
  const answer = vi.fn(status(503));
  const { word } = await chainOf(await modelServer(answer));
  const requestsAfter = async (ms) => {
    vi.advanceTimersByTime(ms);
    answer.mockClear();
    for (let call = 0; call < 5; call++) await word();
    return answer.mock.calls.length;
  };
  expect(await requestsAfter(0)).toBe(3);
  expect(await requestsAfter(MINUTE)).toBe(1);
  expect(await requestsAfter(MINUTE)).toBe(0);
  answer.mockImplementation(() => WORDING);
  expect(await requestsAfter(MINUTE)).toBe(5);
  answer.mockImplementation(status(503));
  expect(await requestsAfter(0)).toBe(3);
});

it("keeps the breaker closed for a model whose answers only fail their check", async () => {
  const { word } = await chainOf(await modelServer(() => WORDING));
  for (let call = 0; call < 4; call++) expect(await word(() => "No.")).toBeUndefined();
  expect(await word()).toEqual(WORDING);
});

it("waits a minute in two for one kind, however often it is asked", async () => {
  const model = await modelServer(() => {
    vi.advanceTimersByTime(15_000);
    return WORDING;
  });
  const { word, notices } = await chainOf(model);
  for (let call = 0; call < 10; call++) await word();
  expect(model.questions).toHaveLength(4);
  expect(notices.filter((line) => line.includes("two minutes"))).toHaveLength(1);
  expect(await word(undefined, { ...expense.spec, name: "another" })).toEqual(WORDING);
  vi.advanceTimersByTime(MINUTE);
  expect(await word()).toEqual(WORDING);
});

it("cuts a request short when the call's time is up, and does not blame the model", async () => {
  const answer = vi.fn(() => WORDING);
  answer.mockImplementationOnce(() => vi.advanceTimersByTime(29_900) && "Pardon?").mockImplementationOnce(silence);
  const { word, notices } = await chainOf(await modelServer(answer));
  expect(await word()).toBeUndefined();
  expect(notices.at(-1)).toBe("stand-in did not answer in the time that was left.");
  answer.mockReset();
  expect(await word()).toEqual(WORDING);
});

it("outlasts a check that throws, and does not repeat its message", async () => {
  const { word, notices } = await chainOf(await modelServer(() => WORDING));
  const check = () => {
    throw new TypeError("a private reason");
  };
  expect(await word(check)).toBeUndefined();
  expect(notices.at(-1)).toBe("A model's answer could not be checked (TypeError). Carrying on without it.");
});
