import { Buffer } from "node:buffer";
import { DAY_MS } from "@overrule/core";
import { adapterParts, adapters } from "@overrule/db";
import { eq, sql } from "drizzle-orm";
import { beforeEach, expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { answersTo, BASE, safetensors, trainNext, upload } from "../../../../test/trainer.mjs";

const app = useRuntime(useDatabase());
const trainer = (...request) => app.as("trainer")(...request);
const baseModel = "acme/tiny";
const factsIn = (messages) => JSON.parse(messages.at(-1).content.split("\n").at(-1));

let lesson;
beforeEach(async () => {
  const about = (n) => ({
    id: `t${n}`,
    actor: `actor-${n % 3}`,
    subject: `subject-${n}`,
    reason: "agreed with Zanzibar",
  });
  await app.send(
    times(8, (n) => decided("pay", { nights: 4 + n, total: 100 * n, note: "Zanzibar" }, about(n))),
    times(6, (n) => decided("refuse", { nights: n % 3 }, about(n + 8))),
  );
  lesson = await app.propose(LONG_TRIPS);
  await app.approve(lesson);
});

const request = (rest = {}) =>
  app.admin("POST /v1/adapters", { lessons: [lesson.id], baseModel, examples: 16, ...rest });
const approve = ({ id }) => app.admin("POST /v1/adapters/{id}/approve", { id, as: "Reviewer" });
const shown = async ({ id }) => (await app.admin("GET /v1/adapters", {})).adapters.find((one) => one.id === id);
const named = async (rest = {}) =>
  (await app.as("agent")("POST /v1/recall", { kind: "expense", facts: FACTS, ...rest })).adapter;
const partsHeld = () => app.store.db.$count(adapterParts, eq(adapterParts.tenant, app.tenant));

async function inUse(rest = {}) {
  const adapter = await request(rest);
  await trainNext(trainer);
  return approve(adapter);
}

it("hands a trainer examples with no personal text, and tests with no answers that it never trains on", async () => {
  const adapter = await request();
  expect(adapter).toMatchObject({ status: "queued", examples: { corrections: 6, madeUp: 10, nearMisses: 8 } });
  expect(adapter.traces.sort()).toEqual(times(8, (n) => `t${n}`));
  const { job } = await trainer("POST /v1/training/lease", {});
  expect(JSON.stringify(job)).not.toMatch(/Zanzibar|actor-|subject-/);
  for (const { messages, answer } of job.examples)
    expect(answer?.content).toBe(factsIn(messages).nights >= 4 ? '{"decision":"pay"}' : undefined);
  const trained = new Set(job.examples.map(({ messages }) => JSON.stringify(messages)));
  expect(job.tests).toHaveLength(50);
  expect(job.tests.filter((messages) => trained.has(JSON.stringify(messages)))).toEqual([]);
});

it("scores the answers itself, and recalls an adapter only once approved, for its model and matching cases", async () => {
  const adapter = await request();
  const weights = safetensors(300_000);
  await trainNext(trainer, { weights, decide: (messages) => (factsIn(messages).nights >= 4 ? "pay" : "refuse") });
  expect((await shown(adapter)).evaluation).toMatchObject({
    verdict: "pass",
    parameters: 300_000,
    lessons: [{ id: lesson.id, cases: 30, obeyed: 30, obeyedAlone: 0, nearMisses: 20, spilled: 0 }],
  });
  const part = (part) =>
    app.as("agent")("GET /v1/adapter-files/{id}", { id: adapter.id, name: "adapter_model.safetensors", part });
  expect(await named()).toBeUndefined();
  await expect(part(0)).rejects.toMatchObject({ code: "not_approved" });
  await expect(app.admin("POST /v1/adapters/{id}/approve", adapter)).rejects.toMatchObject({ code: "no_person" });

  expect(await approve(adapter)).toMatchObject({ inUse: true, problem: null, changedBy: "Reviewer" });
  expect(await named({ baseModel })).toMatchObject({
    id: adapter.id,
    lessons: [{ id: lesson.id, version: 1 }],
    text: "",
  });
  expect(await named({ baseModel: "acme/other" })).toBeUndefined();
  expect(await named({ facts: { ...FACTS, nights: 3 } })).toBeUndefined();
  const parts = [await part(0), await part(1)].map(({ data }) => Buffer.from(data, "base64"));
  expect(Buffer.concat(parts).equals(weights)).toBe(true);
});

it("refuses to approve one that disobeys or is too large, and counts spill", async () => {
  const [disobeys, large] = [await request(), await request()];
  await trainNext(trainer, { decide: () => "query" });
  await trainNext(trainer, { weights: safetensors(500_001) });
  await expect(approve(disobeys)).rejects.toThrow("on 0 of 30 cases");
  await expect(approve(large)).rejects.toThrow("more than 0.5%");
  expect((await shown(large)).evaluation.lessons).toMatchObject([{ obeyed: 30, spilled: 20 }]);
});

it("takes it out of use with the kill switch, an edit, or a stopped lesson", async () => {
  const adapter = await inUse();
  await app.admin("POST /v1/kill-switch", { on: true });
  expect([await named(), (await shown(adapter)).inUse]).toEqual([undefined, false]);
  await app.admin("POST /v1/kill-switch", { on: false, as: "Reviewer" });
  expect(await named()).toBeDefined();

  const edit = { kind: "expense", lesson: { ...LONG_TRIPS, level: "verify" }, revises: lesson.id, as: "Reviewer" };
  const edited = (await app.admin("POST /v1/lessons", edit)).lesson;
  await app.approve(edited);
  expect(await named()).toBeUndefined();
  expect((await shown(adapter)).problem).toBe(`It learned version 1 of lesson ${lesson.id}, now 2.`);

  const [second, late] = [await inUse(), await request()];
  await trainNext(trainer);
  expect((await named()).id).toBe(second.id);
  await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { id: edited.id, version: 2, why: "wrong" });
  expect([await named(), (await shown(second)).inUse]).toEqual([undefined, false]);
  await expect(approve(late)).rejects.toMatchObject({ code: "lesson_changed" });
});

it("deletes weights and examples when a source trace is erased, also during training", async () => {
  const [approved, training] = [await inUse(), await request()];
  const { job } = await trainer("POST /v1/training/lease", {});
  await upload(trainer, job);
  await app.admin("POST /v1/people/erase", { part: "subject", id: "subject-9" });
  expect(await named()).toBeDefined();

  await app.admin("POST /v1/people/erase", { part: "subject", id: "subject-2" });
  expect((await app.recall(FACTS)).decision).toBe("pay");
  expect(await named()).toBeUndefined();
  for (const one of [approved, training])
    expect(await shown(one)).toMatchObject({ status: "erased", files: [], traces: [] });
  await expect(upload(trainer, job)).rejects.toMatchObject({ code: "lease_lost" });
  expect(await partsHeld()).toBe(0);
  expect(await app.store.db.$count(adapters, sql`tenant = ${app.tenant} and dataset is not null`)).toBe(0);
  expect(await trainer("POST /v1/training/lease", {})).toEqual({ job: null, unfinished: [] });
  expect(await app.as("agent")("GET /v1/adapter-files", { baseModel })).toEqual({ adapters: [] });
});

it("deletes the weights when their sources pass retention", async () => {
  const adapter = await inUse();
  await app.admin("POST /v1/schedules/tick", {});
  app.ahead = 731 * DAY_MS;
  await app.admin("POST /v1/schedules/tick", {});
  expect([(await shown(adapter)).status, await partsHeld()]).toEqual(["erased", 0]);
});

it("gives a job to the next trainer when one stops or dies, and fences out the old one", async () => {
  const adapter = await request();
  const lease = async () => (await trainer("POST /v1/training/lease", {})).job;
  const { id, attempt } = await lease();
  await trainer("POST /v1/training/{id}/renew", { id, attempt, progress: 0.4 });
  expect(await shown(adapter)).toMatchObject({ status: "training", progress: 0.4 });
  expect(await lease()).toBeNull();
  await trainer("POST /v1/training/{id}/release", { id, attempt });

  const second = await lease();
  await app.store.db.execute(
    sql`update overrule_queue.job set heartbeat_on = now() - interval '1 hour' where id = ${id}`,
  );
  const third = await lease();
  expect(third).toEqual({ ...second, attempt: 3 });
  await expect(upload(trainer, second)).rejects.toMatchObject({ code: "lease_lost" });

  const finish = (answers) => trainer("POST /v1/training/{id}/finish", { id, attempt: 3, base: BASE, answers });
  await upload(trainer, third, safetensors().subarray(0, -1));
  await expect(finish(answersTo(third))).rejects.toThrow("not a whole safetensors file");
  await expect(finish([])).rejects.toThrow("has 50 tests");
  await trainer("POST /v1/training/{id}/release", { id, attempt: 3, failure: "out_of_memory" });
  expect(await shown(adapter)).toMatchObject({ status: "failed", problem: expect.stringContaining("out of memory") });
  expect([await lease(), await partsHeld()]).toEqual([null, 0]);
});

it("refuses a request that could not work, and says why", async () => {
  const tools = JSON.stringify([{ name: "decide_expense", parameters: { required: ["decision", "claim"] } }]);
  for (const [rest, message] of [
    [{ lessons: ["L99"] }, "no lesson L99"],
    [{ baseModel: "../../etc" }, "name on the hub"],
    [{ prompt: { case: "{{nights}} {{note}}" } }, "{{note}} is not a fact that an example may hold"],
    [{ prompt: { case: "{{total}}" } }, 'reads "nights"'],
    [{ prompt: { answer: "tool", tool: "decide_expense", tools } }, 'requires "claim"'],
  ])
    await expect(request(rest)).rejects.toThrow(message);
});
