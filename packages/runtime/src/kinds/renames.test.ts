import { writeFileSync } from "node:fs";
import { defineAgent, defineKind } from "@overrule/core";
import { Findings, openSheets, readPastDecisions } from "@overrule/datasets";
import { readCall } from "@overrule/events";
import { expect, it } from "vitest";
import { z } from "zod";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { LOOK_UP_FIRST, teach } from "../../../../test/desk.ts";
import { times } from "../../../../test/expense.ts";
import {
  about,
  conversation,
  desk,
  lookedUp,
  NO_REFUND_IF_DAMAGED,
  refund,
  refundTrace,
  rental,
} from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const invoice = ({ total = "total", vendor = "vendor", due = "due", paid = "paid" } = {}, renamed, currency = "EUR") =>
  defineKind({
    name: "invoice",
    facts: z.object({ [total]: z.number().meta({ currency }), [vendor]: z.string(), [due]: z.iso.date() }),
    action: z.object({ decision: z.enum(["pay", "hold"]), [paid]: z.number().optional() }),
    keys: [vendor],
    renamed,
  }).spec;
const NEW = { total: "amount", vendor: "supplier", due: "dueOn", paid: "settled" };
const RENAMED = { facts: { total: "amount", vendor: "supplier", due: "dueOn" }, parameters: { paid: "settled" } };

const app = useRuntime(useDatabase(), [{ spec: invoice() }, desk]);
const register = (spec) => app.admin("POST /v1/kinds", { spec });
const check = (input) => app.as("agent")("POST /v1/check", input);

const paidInPart = (n) => ({
  id: `t${n}`,
  kind: "invoice",
  facts: { total: 100, vendor: "Acme", due: "2020-01-01" },
  proposed: { decision: "hold" },
  decided: { decision: "pay", paid: 50 },
});
const OVERDUE = {
  trigger: [{ fact: "age(due)", op: "above", value: 30 }],
  exceptions: [[{ fact: "total", op: "above", value: 500 }]],
  action: { decision: "pay", paid: { of: "total", share: 0.5 } },
  level: "gate",
};
const BY_VENDOR = {
  trigger: [{ fact: "total", op: "above", value: 500 }],
  action: { decision: null },
  table: { key: "vendor", rows: [{ value: "Acme", decision: "hold" }] },
};

it("carries a kind's history, gates, derived facts, parameter rules and tables to the new names", async () => {
  await app.send(times(5, paidInPart));
  await app.approve(await app.propose(OVERDUE, "invoice"), await app.propose(BY_VENDOR, "invoice"));
  await app.propose({ trigger: [{ fact: "total", op: "below", value: 5 }], action: { decision: "pay" } }, "invoice");
  await register(invoice(NEW, RENAMED));

  const [gate, table] = await app.lessons("active");
  expect([gate, table]).toMatchObject([
    { trigger: [{ fact: "age(dueOn)" }], action: { settled: { of: "amount" } }, changedBy: "Reviewer", warnings: [] },
    { table: { key: "supplier" }, warnings: [] },
  ]);
  expect(await app.lessons("proposed")).toMatchObject([{ id: "L3", trigger: [{ fact: "amount" }] }]);
  // From an instance that has not been deployed yet.
  await app.send(paidInPart(5));
  const { lesson } = await app.admin("GET /v1/lessons/{id}/versions/{version}", gate);
  expect(lesson.replay).toMatchObject({ fixed: 6, broken: 0 });
  const facts = { amount: 80, supplier: "Acme", dueOn: "2020-01-01" };
  expect((await app.recall(facts, "invoice")).action).toEqual({ decision: "pay", settled: 40 });
  expect((await app.recall({ ...facts, amount: 900 }, "invoice")).decision).toBe("hold");
  const old = { kind: "invoice", facts: paidInPart(0).facts };
  expect((await check({ ...old, proposed: { decision: "pay", paid: 50 } })).outcome).toBe("clear");
  expect((await check({ ...old, proposed: { decision: "pay", paid: 99 } })).outcome).toBe("stopped");

  // The declaration may then be deleted, and a rollback of the app takes the lessons back with it.
  await register(invoice(NEW));
  expect(await app.lessons("active")).toMatchObject([{ version: 2 }, { version: 2 }]);
  await register(invoice());
  expect(await app.lessons("active")).toMatchObject([{ ...OVERDUE, warnings: [] }, { table: { key: "vendor" } }]);
  expect((await app.traces()).map((trace) => trace.facts)).toEqual(times(6, () => old.facts));
});

it("follows a rename that is declared late, but not into another currency", async () => {
  await app.approve(await app.propose(OVERDUE, "invoice"));
  await register(invoice(NEW));
  const warnings = async () => (await app.lessons("active"))[0].warnings.map(({ message }) => message).join();
  expect(await warnings()).toContain("renamed or removed");
  await register(invoice(NEW, RENAMED, "USD"));
  expect(await warnings()).toContain("currency");
  await register(invoice(NEW, RENAMED));
  expect(await warnings()).toBe("");
});

it("refuses a rename that is written backwards, or is a cycle", () => {
  expect(() => invoice(NEW, { facts: { amount: "total" } })).toThrow("Write the old name first");
  expect(() => invoice(NEW, { facts: { amount: "supplier" } })).toThrow("is still among");
  expect(() => defineAgent({ name: "desk", renamed: { tools: { a: "b", b: "a" } } })).toThrow("renamed to itself");
});

it("gates an agent's renamed tool under both names, with the facts of its renamed lookup", async () => {
  const capped = { trigger: [about("refund_deposit")], action: { decision: null, amount: { atMost: 120 } } };
  await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "gate" }, LOOK_UP_FIRST, capped);
  const firstAttempt = { proposed: { decision: "refund_deposit", amount: 500 }, objections: [] };
  const retried = { ...refundTrace(90), checked: { outcome: "clear", objections: [], firstAttempt } };
  await app.admin("POST /v1/traces", { traces: [retried] });
  const tools = { refund_deposit: "return_deposit", get_rental: "fetch_booking" };
  await register(defineAgent({ name: "desk", renamed: { tools } }).spec);
  // As at the next start, once the declaration has been deleted.
  await register(desk.spec);

  const [gate] = await app.lessons("active");
  expect(gate.trigger).toMatchObject([{ value: ["return_deposit"] }, { fact: "booking.damaged" }]);
  expect((await app.admin("GET /v1/lessons/{id}/versions/{version}", gate)).lesson.replay.fixed).toBe(4);
  expect(JSON.stringify(await app.traces())).not.toMatch(/refund_deposit|get_rental|rental\./);
  const { kinds } = await app.admin("GET /v1/check/levels", {});
  expect(kinds.find(({ kind }) => kind === "desk").gatedTools).toEqual(["return_deposit", "refund_deposit"]);

  for (const [acting, lookup] of [Object.keys(tools), Object.values(tools)]) {
    const ask = (record) => {
      const calls = lookedUp(record).calls.map((call) => ({ ...call, name: lookup }));
      const { facts, proposed, called } = readCall({ calls }, { ...refund(record), name: acting });
      return check({ kind: "desk", facts, proposed, tools: called });
    };
    expect(await ask(rental(1, { damaged: true }))).toMatchObject({ outcome: "stopped", advice: { action: null } });
    expect(await ask(rental(50))).toMatchObject({
      outcome: "clear",
      advice: { action: { decision: acting, amount: 120 } },
    });
  }

  // An agent in another language sends its messages, here with the old names.
  const damaged = rental(1, { damaged: true });
  const sent = { agent: "desk", messages: conversation("c", damaged).messages.slice(0, -1) };
  expect((await app.as("agent")("POST /v1/calls/check", { ...sent, call: refund(damaged) })).outcome).toBe("stopped");
  expect((await app.as("agent")("POST /v1/calls/recall", sent)).text).toContain("do not call return_deposit");
});

it("carries a person's preference to the new names", async () => {
  const decision = (n) => (n % 3 === 0 ? "pay" : "hold");
  await app.send(times(24, (n) => ({ ...paidInPart(n), actor: `staff-${n % 3}`, decided: { decision: decision(n) } })));
  const habit = { trigger: [{ fact: "total", op: "atMost", value: 100 }], action: { decision: "pay" } };
  await app.admin("POST /v1/preferences", { kind: "invoice", actor: "staff-0", habit });
  await register(invoice(NEW, RENAMED));
  const { preferences } = await app.browser("staff-0")("GET /v1/me", {});
  expect(preferences).toMatchObject([{ status: "proposed", habit: { trigger: [{ fact: "amount" }] }, unfit: null }]);
});

it("knows a spreadsheet's rows again after a rename, under its old headings or its new ones", async () => {
  async function idsOf(header, spec, versions) {
    const findings = new Findings(scratchPath(".csv"));
    writeFileSync(findings.file, `${header}\n100,Acme,2020-01-01,pay,50\n`);
    const options = { kind: "invoice", decided: "outcome" };
    const past = readPastDecisions(await openSheets(findings, {}), spec, options, findings, versions);
    return Array.from(past.traces(), ({ id }) => id);
  }
  const versions = [invoice(), invoice(NEW, RENAMED)];
  const before = await idsOf("total,vendor,due,outcome,paid", versions[0]);
  for (const header of ["total,vendor,due,outcome,paid", "amount,supplier,dueOn,outcome,settled"])
    expect(await idsOf(header, versions[1], versions)).toEqual(before);
});
