import { defineKind, editable } from "@overrule/core";
import { lessonVersions, traces } from "@overrule/db";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { z } from "zod";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const invoice = defineKind({
  name: "invoice",
  facts: z.object({ vendor: z.string(), desk: z.enum(["Sofia", "Charlotte"]) }),
  keys: ["vendor"],
  action: z.object({ decision: z.enum(["pay", "hold"]) }),
});
const reply = defineKind({
  name: "reply",
  facts: z.object({ isLate: z.boolean() }),
  action: z.object({ decision: z.enum(["send"]), body: z.string() }),
  editable: editable("body"),
});
const app = useRuntime(useDatabase(), [expense, invoice, reply]);

const PERSONAL = /Gonzalez|1961|Elm Street/;
const TYPED = "long trip, says Mrs Maria Gonzalez, born 14 March 1961, of 42 Elm Street";
const REDACTED = "long trip, says Mrs [name], born [birthdate], of [address]";

it("stores no name, birth date or street of any free text, with no names given", async () => {
  const letterTo = (whom) => ({
    decision: "send",
    body: `Dear ${whom}, we are sorry that your parcel came late. It is on us, and we have sent the money back to you today.`,
  });
  await app.send(decided("pay", { note: TYPED }, { reason: TYPED, rationale: TYPED }));
  await app.send({ id: "2", kind: "reply", proposed: letterTo("customer"), decided: letterTo("Maria Gonzalez") });
  const [trace, edited] = await app.traces();
  expect([trace.reason, trace.rationale, trace.facts.note]).toEqual([REDACTED, REDACTED, REDACTED]);
  expect(edited.edit.changes).toMatchObject([{ added: expect.stringContaining("[name]") }]);
  expect(JSON.stringify(edited)).not.toMatch(/Maria|Gonzalez/);
});

it("keeps the kind's choices and the case's own vendor, in the trace and for the distiller", async () => {
  const reason = "Maria Rossi bills through Charlotte, per Anna";
  const facts = { vendor: "Maria Rossi", desk: "Sofia" };
  await app.send({ id: "1", kind: "invoice", facts, decided: { decision: "pay" }, reason });
  const kept = [{ facts, reason: "Maria Rossi bills through Charlotte, per [name]" }];
  expect(await app.traces()).toMatchObject(kept);
  expect((await app.as("distiller")("GET /v1/traces/changes", { kind: "invoice" })).traces).toMatchObject(kept);

  const exported = await app.traces();
  const elsewhere = app.as("admin", `${app.tenant}-copy`);
  await elsewhere("POST /v1/traces", { traces: exported });
  expect((await elsewhere("GET /v1/traces", {})).traces).toMatchObject(kept);
});

it("opens a reason that was stored with names whole, and quotes it to no lesson, agent or distiller", async () => {
  await app.send(times(8, () => decided("pay", {}, { reason: "long trip" })));
  await app.approve(await app.propose(LONG_TRIPS));
  const { db } = app.store;
  await db.update(traces).set({ reason: TYPED, rationale: TYPED }).where(eq(traces.tenant, app.tenant));
  const wording = { title: "Pay as Maria Gonzalez asked", symptom: TYPED, rootCause: TYPED };
  await db.update(lessonVersions).set({ wording }).where(eq(lessonVersions.tenant, app.tenant));

  const exported = await app.traces();
  expect(exported[0].reason).toBe(TYPED);
  const elsewhere = app.as("admin", `${app.tenant}-copy`);
  await elsewhere("POST /v1/traces", { traces: exported });
  expect((await elsewhere("GET /v1/traces", {})).traces[0].reason).toBe(TYPED);

  const [lesson] = await app.lessons();
  expect(lesson.sentences).toMatchObject({ title: "Pay as [name] asked", why: expect.stringContaining(REDACTED) });
  const distiller = app.as("distiller");
  const { corrections } = await app.admin("GET /v1/corrections", {});
  const handedOn = [
    lesson,
    corrections.map(({ trace, ...about }) => about),
    await app.recall({ total: 900, grade: "senior", nights: 5, hasReceipt: true }),
    await distiller("GET /v1/traces/changes", { kind: "expense" }),
    await distiller("GET /v1/traces", {}),
  ];
  for (const answer of handedOn) expect(JSON.stringify(answer)).not.toMatch(PERSONAL);
});
