import { createClient } from "@overrule/client";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";
import { openStore } from "../store/open.ts";

const VERSION = "/v1/lessons/{id}/versions/{version}";
const CHANGED = { status: 409, code: "lesson_changed" };

// On Postgres, Bo works on a second instance with connections of its own. The embedded database allows only one.
describe("two reviewers", () => {
  const newDatabase = useDatabase();
  let location;
  const app = useRuntime(async () => (location = await newDatabase()));
  let store;
  beforeAll(async () => {
    store = location.url ? await openStore(location) : undefined;
  });
  afterAll(() => store?.close());
  const second = createRuntime({
    store: async () => store ?? app.store,
    identify: () => ({ tenant: app.tenant, person: "bo", roles: ["reviewer"] }),
  });
  const ada = app.browser("ada", ["reviewer"]);
  const bo = createClient({ url: "http://second.test", fetch: (url, init) => second(new Request(url, init)) });

  const read = async (version) => (await ada(`GET ${VERSION}`, { id: "L1", version })).lesson;
  const approve = (who, lesson) =>
    who("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true });
  const change = (who, how, { id, version, state }, rest) =>
    who(`POST ${VERSION}/${how}`, { id, version, ifState: state, ...rest });
  const edit = async (who, level, rest) =>
    (await who("POST /v1/lessons", { kind: "expense", revises: "L1", lesson: { ...LONG_TRIPS, level }, ...rest }))
      .lesson;
  const entries = async (event) => (await ada("GET /v1/audit", { event })).entries;

  /** Version 1 is advice, and each level is one more version. The last is active. */
  async function approved(...levels) {
    await app.send(times(4, () => decided("pay")));
    await app.approve(await app.propose(LONG_TRIPS));
    for (const level of levels) await app.approve(await edit(ada, level));
  }

  /** Exactly one of the changes is applied, and the other is told. Gives the answer of the one that was. */
  async function race(...changes) {
    const results = await Promise.allSettled(changes);
    expect(results.flatMap(({ reason }) => reason ?? [])).toMatchObject([CHANGED]);
    return results.find(({ value }) => value).value;
  }

  it("do not both roll back, to different versions", async () => {
    await approved("gate", "verify");
    const [advice, gate] = [await read(1), await read(2)];
    const { lessons } = await race(approve(ada, gate), approve(bo, advice));
    expect(await app.lessons("active")).toMatchObject([{ version: lessons[0].version }]);
  });

  it("do not lose a restored gate to an approval that did not see it", async () => {
    await approved("gate", "verify");
    const waiting = await edit(bo, "advise");
    await approve(ada, await read(2));
    await expect(approve(bo, waiting)).rejects.toThrow("version 2 is now active");
    expect(await app.lessons("active")).toMatchObject([{ level: "gate" }]);
    await approve(bo, await read(4));
  });

  it("do not both roll back and approve", async () => {
    await approved("gate");
    const waiting = await edit(bo, "verify");
    await race(approve(ada, await read(1)), approve(bo, waiting));
  });

  it("do not both set a holdout, nor withdraw what has changed", async () => {
    await approved();
    const seen = await read(1);
    const { holdoutShare } = await race(
      change(ada, "holdout", seen, { share: 0.1 }),
      change(bo, "holdout", seen, { share: 0.5 }),
    );
    await expect(change(bo, "withdraw", seen)).rejects.toThrow(`a holdout of ${holdoutShare * 100}%`);
    expect(await entries("lesson.holdout")).toHaveLength(1);
  });

  it("do not restore what was restored and withdrawn again since they looked", async () => {
    await approved();
    const seen = await change(ada, "withdraw", await read(1));
    await approve(bo, seen);
    app.ahead += 1000;
    await change(ada, "withdraw", await read(1));
    await expect(approve(ada, seen)).rejects.toThrow("no version is in force now");
  });

  it("may withdraw a lesson although a proposal has come", async () => {
    await approved();
    const seen = await read(1);
    await edit(bo, "gate");
    expect(await change(ada, "withdraw", seen)).toMatchObject({ status: "retired" });
  });

  it("do not edit past a waiting version, a rejection or a withdrawal", async () => {
    await approved();
    const { state: ifState } = await read(1);
    const waiting = await edit(bo, "gate");
    await expect(edit(ada, "verify", { replaces: null })).rejects.toThrow("version 2 waits for approval");
    await change(bo, "reject", waiting);
    await expect(edit(ada, "verify", { replaces: 2 })).rejects.toThrow("version 2 no longer waits");
    await change(bo, "withdraw", await read(1));
    await expect(edit(ada, "verify", { ifState, replaces: null })).rejects.toMatchObject(CHANGED);
    expect(await app.lessons()).toHaveLength(2);
  });

  it("do not strike rows from a table that has changed, nor both at once", async () => {
    const vendor = { name: "vendor", type: "choice", open: true, key: true };
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, facts: [...expense.spec.facts, vendor] } });
    const rows = ["Acme", "Bolt", "Cogs"].map((value) => ({ value, decision: "pay" }));
    await app.send(rows.flatMap(({ value }) => times(3, () => decided("pay", { vendor: value }))));
    await app.approve(await app.propose({ trigger: [], action: { decision: null }, table: { key: "vendor", rows } }));
    const strike = (who, lesson, value) => change(who, "table/strike", lesson, { values: [value] });
    const early = await read(1);
    const seen = await change(ada, "holdout", early, { share: 0.1 });
    await expect(strike(ada, early, "Acme")).rejects.toMatchObject(CHANGED);
    await race(strike(ada, seen, "Acme"), strike(bo, seen, "Bolt"));
  });

  it("may each send their own change twice, which is recorded once", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    await Promise.all([approve(ada, lesson), approve(ada, lesson)]);
    await expect(approve(bo, lesson)).rejects.toMatchObject(CHANGED);
    const active = await read(1);
    await Promise.all([change(bo, "withdraw", active), change(bo, "withdraw", active)]);
    await expect(change(ada, "withdraw", active)).rejects.toMatchObject(CHANGED);
    expect([...(await entries("lesson.active")), ...(await entries("lesson.retired"))]).toHaveLength(2);
  });

  it("need name no state from a program", async () => {
    await approved("gate");
    const { state, ...first } = await read(1);
    await change(bo, "withdraw", { id: "L1", version: 2 });
    expect((await approve(ada, first)).lessons).toMatchObject([{ status: "active" }]);
  });

  it("dismiss a flag only as they saw it, and the audit log says which it was", async () => {
    await app.send(decided("pay", {}, { id: "odd" }));
    const raise = (count) =>
      app.admin("POST /v1/flags", { kind: "expense", flags: [{ type: "ambiguous", count, traceIds: ["odd"] }] });
    const open = async () => (await ada("GET /v1/flags", {})).flags;
    const dismiss = (who, { id, count }) => who("POST /v1/flags/{id}/dismiss", { id, count });
    await raise(2);
    const [early] = await open();
    await raise(9);
    await expect(dismiss(ada, early)).rejects.toThrow("it had 2 decisions behind it, now 9");
    const [flag] = await open();
    await Promise.all([dismiss(ada, flag), dismiss(ada, flag)]);
    await expect(dismiss(bo, flag)).rejects.toMatchObject({ code: "flag_changed" });
    expect(await entries("flag.dismissed")).toMatchObject([
      {
        what: `dismissed the flag ${flag.id.slice(0, 8)} (Unexplained) of the kind "expense", with 9 decisions behind it`,
        flagMessage: flag.message,
      },
    ]);
  });
});
