import { createClient } from "@overrule/client";
import { DAY_MS, defineAgent, NO_CALL } from "@overrule/core";
import { readCall, undoOfCall } from "@overrule/events";
import { describe, expect, it, vi } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { dumpOf } from "../../../../test/dump.ts";
import { times } from "../../../../test/expense.ts";
import { about, desk, lookedUp, NO_REFUND_IF_DAMAGED, refund, refundTrace, rental } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";

vi.mock("../privacy/compact.ts");

const newDatabase = useDatabase();
let location;
const app = useRuntime(async () => (location = await newDatabase()), [desk]);

const stored = async () => (await app.admin("GET /v1/kinds", {})).kinds[0];
const whys = async () =>
  Object.fromEntries((await app.admin("GET /v1/fields", { kind: "desk" })).fields.map(({ name, why }) => [name, why]));
const valuesOf = async (name) =>
  (await app.traces()).sort((a, b) => a.id.slice(1) - b.id.slice(1)).map(({ facts }) => facts[name]);

const damaged = (n) => refundTrace(n, { damaged: true }, { outcome: "rejected", actor: `staff-${n % 3}` });
const history = () => [...times(10, damaged), ...times(10, (n) => refundTrace(10 + n))];
const activate = async (lesson) => {
  const proposed = await app.propose(lesson, "desk");
  await app.approve(proposed);
  return proposed;
};
async function check(record, call = refund(record), run = lookedUp(record)) {
  const { facts, proposed, called, callOf } = readCall(run, call);
  const answer = await app.as("agent")("POST /v1/check", { kind: "desk", facts, proposed, tools: called });
  return { ...answer, call: callOf(answer.advice.action) };
}

describe("an agent's fields", () => {
  it("keeps a string that people often leave out", async () => {
    const dropped = (n) => ({ outcome: "edited", call: refund(rental(n)), actor: "ada" });
    await app.send(times(8, (n) => refundTrace(n, {}, dropped(n), { arguments: { speed: "express" } })));
    expect((await stored()).spec.parameters).toContainEqual(expect.objectContaining({ choices: ["express"] }));
  });

  it("keeps a string only once it is known to be from a small set, and then in the earlier traces too", async () => {
    const plans = ["weekly", "daily"];
    for (const n of [0, 1, 2, 3]) await app.send(refundTrace(n, { plan: plans[n % 2] }));
    expect(await dumpOf(app.store, location)).not.toContain("weekly");
    expect((await whys())["rental.plan"]).toBe("undecided");

    for (const n of [4, 5, 6, 7]) await app.send(refundTrace(n, { plan: plans[n % 2] }));
    expect(await valuesOf("rental.plan")).toEqual(times(8, (n) => plans[n % 2]));
    const { version } = await stored();
    await app.send(refundTrace(8, { plan: "daily" }), refundTrace(9, { plan: "just once" }));
    expect((await stored()).version).toBe(version);
    expect((await valuesOf("rental.plan")).at(-1)).toMatch(/^\?.{4}$/);
  });

  it("does not take twenty runs on one record, or one person's cases, for a closed set", async () => {
    await app.send(times(20, (n) => ({ ...refundTrace(1, { label: "zebra" }), id: `t${n}` })));
    await app.send(times(20, (n) => refundTrace(20 + n, { team: "lions" }, undefined, { subject: "sam" })));
    expect(await whys()).toMatchObject({ "rental.label": "undecided", "rental.team": "undecided" });
  });

  it("stores no illness under a vague name, and no unknown word of an undo that came without its names", async () => {
    await app.send(times(12, (n) => refundTrace(n, { conditions: [n % 2 ? "asthma" : "eczema"], owner: "Bill" })));
    await app.send(undoOfCall("desk", "t1", { reason: "paid twice to okonjo, see the RMA" }));
    expect(await dumpOf(app.store, location)).not.toMatch(/asthma|eczema|Bill|okonjo/);
    expect((await app.traces()).map(({ reason }) => reason)).toContain("paid twice to [name], see the RMA");
  });

  it("keeps an edit that adds a list, and tells only an admin that fields can be dropped", async () => {
    const call = refund(rental(1), { item_ids: ["a"] });
    await app.send(refundTrace(1, {}, { outcome: "edited", call }));
    expect((await app.traces())[0]).toMatchObject({
      proposed: { "item_ids[]": ["~0"] },
      decided: { "item_ids[]": ["#2"] },
    });
    const mayDrop = async (client) => (await client("GET /v1/fields", { kind: "desk" })).mayDrop;
    expect([await mayDrop(app.admin), await mayDrop(app.as("reviewer"))]).toEqual([true, false]);
  });

  it("lets no call past a gate's cap by leaving out an argument that it usually has", async () => {
    const capped = (n) =>
      refundTrace(n, { deposit: 900 }, { outcome: "edited", call: refund(rental(n), { amount: 500 }) });
    await app.send(history().slice(10), times(5, capped));
    await activate({
      level: "gate",
      trigger: [about("refund_deposit")],
      action: { decision: null, amount: { atMost: 500 } },
    });
    expect((await check(rental(1))).outcome).toBe("clear");
    expect((await check(rental(1), refund(rental(1), { amount: undefined }))).outcome).toBe("stopped");
  });

  it("stores nothing personal, whatever a caller sends", async () => {
    const raw = (n) => ({
      id: `t${n}`,
      kind: "desk",
      facts: {
        "rental.deposit": 50,
        "rental.email": "greta@example.com",
        "rental.ref": "AGREEMENT-77",
        "rental.a": "Greta Lindqvist",
        "rental.b": "1971-04-23",
        "rental.c": "12 Quarry Lane",
        "rental.d": ["Wrzesniak", "田中"][n % 2],
        "rental.e": 94107,
        "rental.spot.u": 59.33258,
        "rental.spot.v": 18.06491,
        "rental.gender": "unspecified",
        "rental.seen.greta_lindqvist": 3,
        "rental.seen.greta@example.com": 3,
        [`rental.seen.qzv${String.fromCharCode(97 + (n % 26), 97 + ((n / 26) | 0))}x`]: 3,
        "rental.tag": `tag ${String.fromCharCode(97 + (n % 26), 97 + ((n / 26) | 0))}q`,
      },
      proposed: { decision: "refund_deposit", memo: "left at the neighbour's", phone: 46855501234 },
      decided: { decision: NO_CALL },
    });
    await app.send(times(10, raw));
    await app.send(times(160, (n) => raw(10 + n)));
    expect(await dumpOf(app.store, location)).not.toMatch(
      /greta|lindqvist|wrzesniak|田中|: ?94107\b|AGREEMENT|1971-04|Quarry|59\.33258|18\.06491|unspecified|qzv\w\wx|tag \w\wq|neighbour|46855501234/i,
    );
    expect(await whys()).toEqual({
      "rental.deposit": "number",
      "rental.email": "id",
      "rental.ref": "id",
      "rental.a": "personal_values",
      "rental.b": "personal_values",
      "rental.c": "personal_values",
      "rental.d": "personal_values",
      "rental.e": "personal_values",
      "rental.spot.u": "personal_values",
      "rental.spot.v": "personal_values",
      "rental.gender": "protected",
      "rental.tag": "open_set",
      memo: "free_text",
      phone: "id",
    });
    expect(new Set(await valuesOf("rental.tag"))).toEqual(new Set([undefined]));
    await expect(app.send({ ...raw(0), facts: { rental: { deposit: 1 } } })).rejects.toThrow("values are flat");
  });

  it("loses nothing when two instances add to it at once, or when the host declares the agent again", async () => {
    const runtime = createRuntime({
      store: async () => app.store,
      kinds: [defineAgent({ name: "desk", acting: ["hold"] }).spec],
    });
    const caller = { tenant: app.tenant, roles: ["admin"], server: true };
    const other = createClient({ url: "http://host.test", fetch: (...call) => runtime(new Request(...call), caller) });
    await app.send(refundTrace(0, { plan: "daily", first: 1 }));
    const traceOf = (n) => refundTrace(n, { plan: "daily", [n % 2 ? "odd" : "even"]: n });
    await Promise.all(times(8, (n) => (n % 2 ? other : app.admin)("POST /v1/traces", { traces: [traceOf(n + 1)] })));

    const { spec } = await stored();
    expect(spec.facts.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["rental.first", "rental.odd", "rental.even"]),
    );
    expect(spec.decisions).toEqual([NO_CALL, "refund_deposit", "hold"]);
    expect(await valuesOf("rental.plan")).toEqual(times(9, () => "daily"));
  });

  it("drops a field with its values for good, flags the lessons on it, and closes their gates", async () => {
    await app.send(history());
    const gate = await activate({ ...NO_REFUND_IF_DAMAGED, level: "gate" });
    expect((await check(rental(50))).outcome).toBe("clear");

    const dropped = await app.admin("POST /v1/fields/drop", { kind: "desk", name: "rental.damaged", as: "Ada" });
    expect(dropped).toMatchObject({ stored: false, why: "dropped", lessons: [gate.id] });
    await app.admin("POST /v1/kinds", { spec: desk.spec });
    await app.send(damaged(30));
    expect(new Set(await valuesOf("rental.damaged"))).toEqual(new Set([undefined]));
    expect(await check(rental(50))).toMatchObject({ outcome: "stopped", objections: [{ cause: "unfit" }] });
    expect((await check(rental(50), { name: "extend", arguments: {} })).outcome).toBe("clear");
    const { entries } = await app.admin("GET /v1/audit", {});
    expect(entries.map(({ event }) => event)).toEqual(expect.arrayContaining(["field.dropped", "lesson.flagged"]));
  });

  it("erases an agent's traces by actor and by subject", async () => {
    await app.send(damaged(0), damaged(1), refundTrace(2, {}, { outcome: "accepted" }, { subject: "sam" }));
    await app.admin("POST /v1/people/erase", { part: "actor", id: "staff-0" });
    await app.admin("POST /v1/people/erase", { part: "subject", id: "sam" });
    expect((await app.traces()).map(({ id }) => id)).toEqual(["t1"]);
  });
});

it("counts a call that the agent ran itself only once it has stood, and a waiting one never", async () => {
  const outcomes = ["ran", "ran", "waiting"];
  await app.send(outcomes.map((outcome, n) => refundTrace(n, {}, { outcome })));
  await app.send(undoOfCall("desk", "t1", { actor: "ada" }));
  async function decisions() {
    await app.admin("POST /v1/jobs", { kind: "desk" });
    const { job } = await app.admin("POST /v1/jobs/lease", {});
    await app.admin("POST /v1/jobs/{id}/finish", job);
    return Object.fromEntries((await app.traces()).map(({ id, decided }) => [id, decided?.decision]));
  }
  expect(await decisions()).toEqual({ t0: undefined, t1: NO_CALL, t2: undefined });
  app.ahead = DAY_MS + 60_000;
  expect(await decisions()).toEqual({ t0: "refund_deposit", t1: NO_CALL, t2: undefined });
});

it("resolves an agent's lessons together, and words them as calls", async () => {
  const instead = { outcome: "edited", call: { name: "issue_voucher", arguments: { rental_id: "R-1040", amount: 1 } } };
  const flags = { late: false, member: false, rush: false };
  await app.send(history(), refundTrace(40, flags, instead, { arguments: { express: false } }));
  const when = (fact, action) => ({
    trigger: [about("refund_deposit"), { fact, op: "is", value: fact[0] === "r" }],
    action,
  });
  const lessons = [
    NO_REFUND_IF_DAMAGED,
    when("rental.late", { decision: null, amount: { share: 0.5, of: "rental.deposit" } }),
    when("rental.rush", { decision: null, express: true }),
    when("rental.member", { decision: "issue_voucher" }),
    when("called(get_rental)", { decision: NO_CALL }),
  ];
  const titles = [];
  for (const lesson of lessons) titles.push((await activate(lesson)).sentences.title);
  expect(titles).toEqual([
    "Do not call refund_deposit when rental damaged is yes",
    "Set amount to 50% of rental deposit in refund_deposit when rental late is yes",
    "Set express to yes in refund_deposit when rental rush is yes",
    "Call issue_voucher instead of refund_deposit when rental member is yes",
    "Always call get_rental before refund_deposit",
  ]);

  const callFor = async (fields, run) => {
    const record = rental(100, { ...flags, ...fields });
    return (await check(record, refund(record, { express: false }), run)).call;
  };
  expect(await callFor({})).toEqual(refund(rental(100), { express: false }));
  expect(await callFor({ late: true, rush: true })).toEqual(refund(rental(100), { amount: 100, express: true }));
  expect(await callFor({ late: true, member: true })).toEqual({
    name: "issue_voucher",
    arguments: { rental_id: "R-1100", amount: 200 },
  });
  expect(await callFor({ late: true, member: true, damaged: true })).toBeNull();
  expect(await callFor({}, { calls: [] })).toBeNull();
});

it("copies a record's string into an argument even if it is rare, but never a placeholder", async () => {
  const edit = (n) => ({ outcome: "edited", call: refund(rental(n), { method: "card" }) });
  await app.send(times(6, (n) => refundTrace(n, { method: "card" }, edit(n), { arguments: { method: "cash" } })));
  await activate({ trigger: [about("refund_deposit")], action: { decision: null, method: { of: "rental.method" } } });
  const methodFor = async (method) => {
    const record = rental(50, { method });
    return (await check(record, refund(record, { method: "cash" }))).call.arguments.method;
  };
  expect(await methodFor("cheque")).toBe("cheque");
  expect(await methodFor("whatever the customer asks for at the desk")).toBe("cash");
});
