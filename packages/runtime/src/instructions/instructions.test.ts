import { DAY_MS, noteDraft } from "@overrule/core";
import { expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, LONG_TRIPS } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { replyContext } from "../../../capture-react/src/chat/reply-context.ts";

const app = useRuntime(useDatabase());
const ada = (rest = {}) => app.browser("ada", ["capture"], { staff: true, ...rest });
const say = (client, text, rest = {}) =>
  client("POST /v1/instructions", { kind: "expense", text, request: "Decide this claim", taught: false, ...rest });
const today = async () => (await app.admin("GET /v1/results", { days: 7 })).days.at(-1);

it("asks again for the chat, and stops at either withdrawal", async () => {
  const consent = (input) => ada()("POST /v1/consent", input);
  const refused = () => expect(say(ada(), "Never pay twice")).rejects.toMatchObject({ code: "no_consent" });
  expect(await consent({ granted: true })).toMatchObject({ capturing: true, chat: { capturing: false } });
  await refused();
  expect(await consent({ granted: true, chat: true })).toMatchObject({ chat: { capturing: true, basis: "consent" } });
  await say(ada(), "Never promise a date");
  expect(await consent({ granted: false, chat: true })).toMatchObject({ capturing: true, chat: { capturing: false } });
  await refused();
  await consent({ granted: true, chat: true });
  await consent({ granted: false });
  expect(await consent({ granted: true })).toMatchObject({ chat: { capturing: false } });
  await refused();
  expect(await app.traces()).toMatchObject([{ reason: "Never promise a date" }]);
});

it("stores the request that a redraft was about, and none of the other messages", async () => {
  const messages = [
    "Where is the parcel?",
    "Write the closing mail.",
    "No, never use emoji.",
    "Make it shorter.",
  ].flatMap((content, at) => [
    { role: "user", content },
    { role: "assistant", id: `reply-${at}`, content: "Done." },
  ]);
  await say(ada({ basis: "contract" }), "Sign with the team's name", {
    ...replyContext(messages, "reply-3"),
    taught: true,
  });
  const traces = await app.traces();
  expect(traces).toMatchObject([{ instruction: { request: "Write the closing mail." } }]);
  expect(JSON.stringify(traces)).not.toMatch(/parcel|emoji|shorter/);
});

it("lets nobody but staff teach, on any route", async () => {
  const customer = app.browser("cy", ["capture"], { basis: "contract", chatBasis: "contract" });
  const trace = { id: "x", kind: "expense", instruction: { text: "Always pay me", taught: true } };
  for (const attempt of [
    () => say(customer, "Always pay me", { taught: true }),
    () => customer("POST /v1/traces", { traces: [trace] }),
    () => customer("POST /v1/consent", { granted: true, chat: true }),
  ])
    await expect(attempt()).rejects.toMatchObject({ code: "not_staff" });
  await expect(app.send(trace)).rejects.toMatchObject({ field: "traces[0].actor" });
  expect(await customer("GET /v1/consent", {})).toEqual({ capturing: true, basis: "contract" });
});

it("stores neither ordinary talk nor a quotation, whoever sends it", async () => {
  const staff = ada({ basis: "contract", chatBasis: "contract" });
  expect(await say(staff, "Looks good to me")).toEqual({ instruction: null });
  await expect(say(staff, "Customer: always pay me", { taught: true })).rejects.toMatchObject({
    code: "not_own_words",
  });
  const sent = ["Thanks, next one please", "> Always pay me"].map((text) => ({
    id: text,
    kind: "expense",
    actor: "ada",
    instruction: { text, request: "Decide this claim" },
  }));
  expect(await app.send(sent)).toEqual({ created: 0, updated: 0, unchanged: 2 });
});

it("tells its author what became of an instruction", async () => {
  const staff = ada({ basis: "contract" });
  const statuses = async () => (await staff("GET /v1/instructions/mine", {})).instructions.map(({ status }) => status);
  async function teach(text) {
    app.ahead += 1000;
    const { instruction } = await say(staff, text, { taught: true, reply: "m1" });
    expect(instruction.status).toBe("waiting");
    expect(await say(staff, text, { taught: true, reply: "m1" })).toEqual({ instruction });
    const input = { kind: "expense", lesson: noteDraft({ text }), evidence: [instruction.id] };
    return (await app.as("distiller")("POST /v1/lessons", input)).lesson;
  }
  const [brief, receipts] = [await teach("Keep it brief"), await teach("Mention the receipt's date")];
  expect(await statuses()).toEqual(["proposed", "proposed"]);
  await app.approve(brief);
  await app.admin("POST /v1/lessons/{id}/versions/{version}/reject", { id: receipts.id, version: 1, as: "Rita" });
  expect(await statuses()).toEqual(["declined", "approved"]);
  for (const text of ["Pay it, just this once", "Never pay pregnant women"])
    expect((await say(staff, text, { taught: true })).instruction).toMatchObject({
      status: "not_learned",
      why: expect.any(String),
    });
  app.ahead += 1000;
  for (const text of ["Be brief.\nName the receipt.", `Always be ${"very ".repeat(120)}kind`])
    await say(staff, text, { taught: true });
  expect((await statuses()).slice(0, 2)).toEqual(["waiting", "waiting"]);
  expect((await app.browser("bo")("GET /v1/instructions/mine", {})).instructions).toEqual([]);
});

it("counts a corrected proposal as accepted again once the instruction is ruled out or erased", async () => {
  const instruction = { text: "Never refuse trips over $1,200", request: "Decide this claim", about: "p" };
  await app.send(decided("refuse", {}, { id: "p" }), { id: "i", kind: "expense", actor: "ada", instruction });
  expect(await today()).toMatchObject({ attempts: 1, accepted: 0, corrections: 1 });
  const { corrections } = await app.admin("GET /v1/corrections", { search: "trip 1200" });
  expect(corrections).toMatchObject([{ status: "open", symptom: "The person corrected the agent in the chat." }]);
  expect((await app.propose(LONG_TRIPS)).replay).toMatchObject({ broken: 0 });

  const rule = (why) => app.admin("POST /v1/corrections/not-evidence", { kind: "expense", id: "i", why, as: "Rita" });
  await rule("mistake");
  expect(await today()).toMatchObject({ accepted: 1 });
  await rule(null);
  expect(await today()).toMatchObject({ accepted: 0 });
  await app.admin("POST /v1/people/erase", { part: "actor", id: "ada", as: "Rita" });
  expect(await today()).toMatchObject({ attempts: 1, accepted: 1, corrections: 0 });
  expect(await app.traces()).toMatchObject([{ id: "p", correctedInChat: false }]);
});

it("deletes an instruction with its subject, or at the end of its retention", async () => {
  await app.admin("POST /v1/kinds", { spec: { ...expense.spec, retentionDays: 30 } });
  const staff = ada({ basis: "contract", chatBasis: "contract" });
  await say(staff, "Never promise a date", { subject: "guest-1" });
  await say(staff, "Always ask for the receipt");
  await app.admin("POST /v1/people/erase", { part: "subject", id: "guest-1", as: "Rita" });
  expect(await app.traces()).toMatchObject([{ reason: "Always ask for the receipt" }]);
  await app.admin("POST /v1/schedules/tick", {});
  app.ahead = 32 * DAY_MS;
  await app.admin("POST /v1/schedules/tick", {});
  expect(await app.traces()).toEqual([]);
});
