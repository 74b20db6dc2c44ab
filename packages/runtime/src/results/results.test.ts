import { randomUUID } from "node:crypto";
import { DAY_MS } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";
import { differenceOf } from "./interval.ts";

describe("the interval of an effect", () => {
  it.each([
    [56, 70, 48, 80, 0.0524, 0.3339],
    [9, 10, 3, 10, 0.1705, 0.809],
    [10, 10, 0, 20, 0.6791, 1],
  ])("is Newcombe's for %i of %i against %i of %i", (a, m, b, n, low, high) => {
    expect(differenceOf({ accepted: a, attempts: m }, { accepted: b, attempts: n })).toMatchObject({
      low: expect.closeTo(low, 3),
      high: expect.closeTo(high, 3),
    });
  });
});

withRuntime("results and the preflight", (app) => {
  const results = (query = {}) => app.admin("GET /v1/results", query);
  const preflight = () => app.admin("GET /v1/preflight", {});
  const act = (how, lesson, rest) =>
    app.admin(`POST /v1/lessons/{id}/versions/{version}/${how}`, { ...lesson, ...rest });
  const live = (rest, decision = "pay") => decided(decision, {}, { caseId: randomUUID(), ...rest });
  const later = (ms = 1000) => {
    app.ahead += ms;
  };

  async function activeLesson(draft = LONG_TRIPS) {
    await app.send(decided("pay"));
    const lesson = await app.propose(draft);
    await app.approve(lesson);
    later();
    return { id: lesson.id, version: lesson.version };
  }

  it("counts each day's decisions, through halves, revisions and deletion", async () => {
    const [old, recent] = [3, 1].map((ago) => new Date(Date.now() - ago * DAY_MS).toISOString());
    const counts = async () =>
      (await results({ days: 7 })).days.filter(({ attempts, corrections }) => attempts + corrections > 0);
    await app.send(
      decided("pay", {}, { id: "moved", decidedAt: old }),
      decided("pay", {}, { id: "gone", decidedAt: old }),
      decided("pay", {}, { id: "half", decided: undefined }),
      decided("pay", {}, { proposed: undefined, decidedAt: old }),
    );
    expect(await counts()).toEqual([{ day: old.slice(0, 10), attempts: 2, accepted: 0, corrections: 2 }]);

    await app.send(
      decided("refuse", {}, { id: "moved", revision: 1, decidedAt: recent }),
      decided("query", {}, { id: "half", decidedAt: recent }),
    );
    await app.store.db.delete(traces).where(and(eq(traces.tenant, app.tenant), eq(traces.id, "gone")));
    expect(await counts()).toEqual([{ day: recent.slice(0, 10), attempts: 2, accepted: 1, corrections: 1 }]);
    later(10 * DAY_MS);
    expect(await counts()).toEqual([]);
  });

  it("gives an effect only from a holdout with enough cases, and only from the span in which it ran", async () => {
    const lesson = await activeLesson();
    const effect = () => app.admin("GET /v1/lessons/{id}/versions/{version}/effect", lesson);
    const given = (count, rest) =>
      times(count, () => live({ recalled: [lesson], proposed: { decision: "pay" }, ...rest }));
    async function holdOut(share) {
      later();
      await act("holdout", lesson, { share });
      later();
    }
    await app.send(given(30), given(1, { id: "once", decided: { decision: "query" } }));
    await app.send({ id: "once", kind: "expense", revision: 1, oneOff: true });
    const corrected = (rest) => given(1, { decided: { decision: "query" }, ...rest });
    await app.send(corrected({ reason: "one-time goodwill" }), corrected({ id: "later" }));
    await app.send({ id: "later", kind: "expense", revision: 1, reason: "as an exception" });
    expect(await effect()).toMatchObject({ recalled: { attempts: 30, accepted: 30 }, holdout: null });

    await holdOut(0.5);
    await app.send(
      given(9),
      given(1, { decided: { decision: "query" } }),
      given(4, { caseId: undefined }),
      times(9, (n) => live({ holdout: [lesson] }, n < 3 ? "refuse" : "pay")),
    );
    expect((await effect()).holdout).toMatchObject({ running: true, heldOut: { attempts: 9 }, effect: null });
    await app.send(live({ id: "slow", holdout: [lesson], decided: undefined }));
    await holdOut(0);
    await app.send(given(20), { id: "slow", kind: "expense", decided: { decision: "pay" } });
    expect((await effect()).holdout).toEqual({
      share: 0.5,
      running: false,
      given: { attempts: 10, accepted: 9 },
      heldOut: { attempts: 10, accepted: 3 },
      effect: differenceOf({ attempts: 10, accepted: 9 }, { attempts: 10, accepted: 3 }),
    });
    expect((await results()).effects).toEqual([await effect()]);

    await holdOut(0.1);
    expect((await effect()).holdout).toMatchObject({ share: 0.1, given: { attempts: 0 }, effect: null });
  });

  it("tells which lessons were still valid after 30 days, and how fresh the active ones are", async () => {
    const lessons = [];
    for (const nights of [10, 20, 30]) {
      await app.send(decided("pay", { nights }));
      const trigger = ["atLeast", "atMost"].map((op) => ({ fact: "nights", op, value: nights }));
      lessons.push(await app.propose({ ...LONG_TRIPS, trigger }));
    }
    const [kept, edited, dropped] = lessons;
    await app.approve(...lessons);
    later(10 * DAY_MS);
    await act("withdraw", dropped);
    const revision = { kind: "expense", revises: edited.id, lesson: { ...edited, level: "verify" }, as: "Rae" };
    await app.approve((await app.admin("POST /v1/lessons", revision)).lesson);
    expect(await results()).toMatchObject({ validity: { tooYoung: 3 }, freshness: { week: 1, fortnight: 1 } });

    later(25 * DAY_MS);
    await act("withdraw", kept);
    const { validity, weeks } = await results({ days: 60 });
    expect(validity).toEqual({ unchanged: 1, revised: 1, gone: 1, tooYoung: 0 });
    expect(weeks.map(({ learned }) => learned).filter(Boolean)).toEqual([3]);
    expect(weeks.every(({ week }) => new Date(week).getUTCDay() === 1)).toBe(true);
  });

  const states = async () => Object.values((await preflight()).capabilities).map(({ state }) => state);

  it("reports each capability only once it has been observed, and doubts it when it goes quiet", async () => {
    expect(await states()).toEqual(["missing", "ok", "missing", "missing", "missing"]);
    await app.send(decided("pay"), decided("refuse", { nights: 0 }));
    expect(await states()).toEqual(["missing", "ok", "missing", "ok", "missing"]);
    await app.send(live());
    await app.as("distiller")("POST /v1/jobs/lease", {});
    expect(await states()).toEqual(["ok", "ok", "ok", "ok", "missing"]);
    expect((await app.browser("rae", ["reviewer"])("GET /v1/preflight", { kind: "expense" })).ready).toBe(true);

    await app.propose(LONG_TRIPS);
    later(8 * DAY_MS);
    await app.send(decided("pay"));
    expect(await states()).toEqual(["doubtful", "ok", "doubtful", "ok", "doubtful"]);
  });

  it("counts as replay cases what replay counts, so no one-off", async () => {
    const oneOffs = [{ oneOff: true }, { reason: "one-time goodwill" }].map((why) => decided("pay", {}, why));
    await app.send(decided("pay"), decided("refuse", { nights: 0 }), oneOffs);
    expect((await app.admin("GET /v1/preflight", {})).capabilities.replayCases).toMatchObject({
      state: "ok",
      message: "Lessons are replayed over 2 past decisions.",
    });
  });

  it("counts the jobs and schedules that nobody takes up, until a distiller is back", async () => {
    const distil = async () => {
      const { job } = await app.as("distiller")("POST /v1/jobs/lease", {});
      await app.as("distiller")("POST /v1/jobs/{id}/finish", job);
    };
    await app.send(decided("pay"));
    await app.admin("POST /v1/schedules", { name: "recheck", cron: "*/5 * * * *" });
    await app.admin("POST /v1/schedules", { name: "retention", cron: "0 0 29 2 *" });
    await distil();
    await app.admin("POST /v1/jobs", { kind: "expense" });
    expect((await preflight()).warnings).toEqual([]);
    later(16 * 60_000);
    expect(await preflight()).toMatchObject({
      capabilities: { proposer: { state: "doubtful", message: expect.stringContaining("1 job is waiting") } },
      warnings: [
        { cause: "jobs_waiting", message: expect.stringContaining("1 distil job has been waiting") },
        { cause: "schedules_overdue", message: expect.stringContaining('1 schedule is overdue: "recheck"') },
      ],
    });
    await distil();
    expect(await preflight()).toMatchObject({ capabilities: { proposer: { state: "ok" } }, warnings: [] });
  });

  it("reports a store that refuses writes, with the time of the last that it took", async () => {
    const { observedAt } = (await preflight()).capabilities.store;
    later();
    await app.store.db.execute(sql`alter table overrule.sightings add constraint refuses check (false) not valid`);
    const refused = await preflight().finally(() =>
      app.store.db.execute(sql`alter table overrule.sightings drop constraint refuses`),
    );
    expect(refused.capabilities.store).toMatchObject({ state: "missing", observedAt, remedy: expect.any(String) });
  });

  const causes = async () => (await preflight()).obstacles.map(({ cause }) => cause);

  it("says when matching cases go without an active lesson, until one gets it", async () => {
    const lesson = await activeLesson();
    await app.send(
      times(5, () => decided("pay")),
      times(5, () => live({ holdout: [lesson] })),
      times(2, () => live()),
    );
    expect(await causes()).toEqual([]);
    await app.send(live());
    expect((await preflight()).obstacles).toMatchObject([
      { cause: "not_recalled", lesson, remedy: expect.stringContaining("overrule.middleware") },
    ]);
    later();
    await app.send(live({ recalled: [lesson] }));
    expect(await causes()).toEqual([]);
  });

  it("names a fact that the host stopped sending, and one that was renamed", async () => {
    await activeLesson();
    const { nights, ...facts } = FACTS;
    await app.send(times(10, () => live({ facts, recalled: [] })));
    expect((await preflight()).obstacles).toMatchObject([
      { cause: "fact_missing", message: expect.stringContaining('"nights"') },
    ]);
    const renamed = expense.spec.facts.map((fact) => (fact.name === "nights" ? { ...fact, name: "stay" } : fact));
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, facts: renamed } });
    expect(await causes()).toEqual(["kind_changed"]);
  });

  it("reports a kill switch, and does not blame the middleware for the cases that came under it", async () => {
    await activeLesson();
    await app.admin("POST /v1/kill-switch", { on: true });
    await app.send(times(3, () => live({ recalled: [] })));
    expect(await causes()).toEqual(["kill_switch"]);
    later();
    await app.admin("POST /v1/kill-switch", { on: false, as: "Rae" });
    expect(await causes()).toEqual([]);
  });
});
