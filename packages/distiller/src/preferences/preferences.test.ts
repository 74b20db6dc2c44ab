import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createHistory, defineKind } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { runCli } from "../../../../test/cli.ts";
import { expense } from "../../../../test/expense.ts";
import { claims, pick, useDistiller } from "../../../../test/learning.ts";
import { findPersonal } from "./find.ts";

const definition = {
  name: "expense",
  facts: z.object({ total: z.number(), nights: z.int(), hasReceipt: z.boolean(), age: z.int().optional() }),
  action: z.object({ decision: z.enum(["pay", "refuse", "query"]), method: z.enum(["card", "credit"]).optional() }),
  steps: { ledger: "check the ledger" },
  limits: [{ never: "pay", when: [{ fact: "total", op: "above", value: 5000 }] }],
};
const app = useDistiller([defineKind(definition)]);

const TEAM = ["ada", "bob", "cy", "dee"];
const FACTS = { total: 900, nights: 5, hasReceipt: true };
const byCard = { decision: "pay", method: "card" };
const IN_CREDIT = { trigger: [], action: { decision: null, method: "credit" } };

/** The agent proposes to pay by card, and `who` pay in credit. */
const inCredit = (who = ["ada"], seed = 1, rest = {}) =>
  claims(
    60,
    (_, __, index) => {
      const actor = TEAM[index % 4];
      const decided = who.includes(actor) ? { ...byCard, method: "credit" } : byCard;
      return ["pay", { actor, proposed: byCard, decided, ...rest }];
    },
    seed,
  );
const longTripsPaidBy = (pays, actorOf = (_, index) => TEAM[index % 4], count = 240) =>
  claims(count, (facts, _, index) => {
    const actor = actorOf(facts, index);
    return [facts.nights >= 5 && pays.includes(actor) ? "pay" : "refuse", { actor }];
  });

const ada = (route, input = {}) => app.browser("ada")(route, input);
const own = async () => (await ada("GET /v1/me")).preferences;
const everyones = async () => (await app.admin("GET /v1/preferences", {})).preferences;
const change = (verb, { id, version }, rest = {}, as = ada) =>
  as(`POST /v1/me/preferences/{id}/${verb}`, { id, version, ...rest });
const recallFor = (person, facts = FACTS) => app.as("agent")("POST /v1/recall", { kind: "expense", facts, person });
const inboxCount = async () => (await app.admin("GET /v1/inbox/count", {})).count;
async function confirmed(traces = inCredit()) {
  await app.learn(traces);
  return change("confirm", (await own())[0]);
}

describe("what is a preference", () => {
  it("is proposed to its person, and reaches no reviewer's inbox", async () => {
    expect(await app.learn(inCredit())).toEqual([]);
    expect(await own()).toMatchObject([
      { status: "proposed", habit: IN_CREDIT, contrast: { made: 15, of: 15, others: 3 } },
    ]);
    expect((await app.browser("bob")("GET /v1/me", {})).preferences).toEqual([]);
    expect(await inboxCount()).toBe(0);
    await app.learn(inCredit(["ada"], 2));
    expect(await own()).toHaveLength(1);
  });

  it("can be a step, taken on proposals that were all accepted", async () => {
    await app.learn(claims(5, () => "refuse"));
    const steps = [{ id: "s1", by: "person", type: "step", name: "ledger" }];
    await app.learn(claims(60, (_, __, n) => ["refuse", { actor: TEAM[n % 4], ...(n % 4 === 0 && { steps }) }]));
    expect(await own()).toMatchObject([{ habit: { steps: ["ledger"] } }]);
  });

  it("is a disagreement while it is one against one, and a preference once others side with one", async () => {
    await app.learn(longTripsPaidBy(["ada"], (_, index) => (index % 5 === 0 ? "bob" : "ada")));
    expect(await everyones()).toEqual([]);
    expect(await app.flags()).toContainEqual(expect.objectContaining({ type: "disagreement" }));
    await app.learn(longTripsPaidBy(["ada"]));
    expect(await own()).toMatchObject([{ habit: { action: { decision: "pay" }, exceptions: [[{ value: 5000 }]] } }]);
    expect(await inboxCount()).toBe(0);
  });

  it("is none where a second person makes the same change", async () => {
    await app.learn(longTripsPaidBy(["ada", "bob"]));
    expect(await everyones()).toEqual([]);
    expect(await app.flags()).toContainEqual(expect.objectContaining({ type: "disagreement" }));
  });

  it("is none where one person gets all such cases: their lesson passes", async () => {
    const traces = longTripsPaidBy(["ada"], ({ nights }, index) => (nights >= 5 ? "ada" : TEAM[1 + (index % 3)]));
    expect(await app.learn(traces)).toMatchObject([{ replay: { verdict: "pass" } }]);
    const habit = { trigger: [{ fact: "total", op: "atMost", value: 5000 }], action: { decision: "pay" } };
    const asked = await app.as("distiller")("POST /v1/preferences", { kind: "expense", actor: "ada", habit });
    expect([asked.outcome, await everyones()]).toEqual(["unconfirmed", []]);
  });

  it("is none where the others are unknown", async () => {
    await app.learn(inCredit().map((trace) => (trace.actor === "ada" ? trace : { ...trace, actor: undefined })));
    expect(await everyones()).toEqual([]);
  });

  it("is none where a second person changes the decision the opposite way", () => {
    const found = (always) => {
      const history = createHistory(expense.spec);
      const traces = claims(200, (_, random, index) => {
        const [actor, decision] = [TEAM[index % 4], pick(random, ["pay", "refuse"])];
        return [always[actor] ?? decision, { actor, proposed: { decision } }];
      });
      for (const trace of traces) history.put(trace);
      return findPersonal(history, []).map(({ actor }) => actor);
    };
    expect(found({ ada: "pay" })).toEqual(["ada"]);
    expect(found({ ada: "pay", bob: "refuse" })).toEqual([]);
  });

  it("is found under noise, and never among random actors", () => {
    const found = (seed, decide) => {
      const history = createHistory(expense.spec);
      for (const trace of claims(300, decide, seed)) history.put(trace);
      return findPersonal(history, []).map(({ actor }) => actor);
    };
    const noisy = (pays) => (facts, random) => {
      const actor = pick(random, TEAM);
      return [pays(facts, actor) !== random() < 0.03 ? "pay" : "refuse", { actor }];
    };
    const seeds = Array.from({ length: 30 }, (_, index) => index + 1);
    expect(
      seeds.flatMap((seed) =>
        found(
          seed,
          noisy(({ nights }) => nights >= 5),
        ),
      ),
    ).toEqual([]);
    const hers = seeds.flatMap((seed) =>
      found(
        seed,
        noisy(({ nights }, actor) => nights >= 4 && actor === "ada"),
      ),
    );
    expect(new Set(hers)).toEqual(new Set(["ada"]));
    expect(hers.length).toBeGreaterThanOrEqual(27);
  });
});

describe("a preference", () => {
  it("applies only once its person confirms it, and only to their runs", async () => {
    await app.learn(inCredit());
    const [proposed] = await own();
    expect((await recallFor("ada")).text).toBe("");
    await expect(change("confirm", proposed, {}, app.browser("bob", ["admin"]))).rejects.toMatchObject({ status: 404 });
    await expect(change("confirm", proposed, { person: "ada" }, app.admin)).rejects.toMatchObject({ status: 403 });
    await expect(app.approve({ ...proposed, replay: { verdict: "pass", fixed: 15, broken: 0 } })).rejects.toMatchObject(
      {
        code: "unknown_lesson",
      },
    );

    await change("confirm", proposed);
    const { text, preferences } = await recallFor("ada");
    expect(preferences).toMatchObject([{ id: proposed.id }]);
    expect(text).toMatch(/^The person you are working for .*method credit/s);
    expect(text).not.toMatch(/\bada\b/);
    for (const other of ["bob", undefined]) expect((await recallFor(other)).text).toBe("");
  });

  it.each(["advise", "gate"])(
    "gives way to a lesson at the level %s, also one that only might apply",
    async (level) => {
      await confirmed(longTripsPaidBy(["ada"]));
      const trigger = [{ fact: "hasReceipt", op: "is", value: false }];
      await app.approve(
        await app.propose({
          trigger: [...trigger, { fact: "total", op: "below", value: 40 }],
          action: { decision: "query" },
          level,
        }),
      );
      const small = { ...FACTS, total: 30 };
      expect(await recallFor("ada", small)).toMatchObject({ decision: "pay", lessons: [] });
      const against = await recallFor("ada", { ...small, hasReceipt: false });
      expect([against.decision, against.preferences]).toEqual(["query", undefined]);
      expect((await recallFor("ada", { ...small, hasReceipt: undefined })).text).toBe("");
    },
  );

  it("is edited only within the guards", async () => {
    const preference = await confirmed();
    const edit = (habit) => change("edit", preference, { habit });
    await expect(edit({ trigger: [], action: { decision: "pay" } })).rejects.toThrow("never allows “pay”");
    await expect(edit({ ...IN_CREDIT, trigger: [{ fact: "age", op: "above", value: 60 }] })).rejects.toThrow(
      "protected",
    );
    await expect(edit({ ...IN_CREDIT, level: "gate" })).rejects.toMatchObject({ code: "invalid_input" });
    await edit({ ...IN_CREDIT, trigger: [{ fact: "nights", op: "atMost", value: 2 }] });
    await expect(edit(IN_CREDIT)).rejects.toMatchObject({ code: "preference_changed" });
    expect((await recallFor("ada")).text).toBe("");
    expect((await recallFor("ada", { ...FACTS, nights: 1 })).text).toContain("credit");
    await app.learn(inCredit(["ada"], 2));
    expect(await own()).toHaveLength(1);
  });

  it("is proposed again after a decline only on later decisions", async () => {
    await app.learn(inCredit());
    await change("decline", (await own())[0]);
    app.restartDistiller();
    await app.learn(inCredit(["ada"], 2).slice(0, 4));
    expect(await own()).toHaveLength(1);
    await app.learn(inCredit(["ada"], 3));
    expect(await own()).toMatchObject([{ status: "proposed" }, { status: "declined" }]);
  });

  it("is stopped by the kill switch, by a kind that turns high-impact, and for good by a reviewer", async () => {
    const preference = await confirmed();
    const isGiven = async () => (await recallFor("ada")).text !== "";
    for (const on of [true, false]) {
      await app.admin("POST /v1/kill-switch", { on, why: "incident", as: "Rex" });
      expect(await isGiven()).toBe(!on);
    }
    for (const impact of ["high", undefined]) {
      await app.admin("POST /v1/kinds", { spec: defineKind({ ...definition, impact }).spec });
      expect(await isGiven()).toBe(!impact);
    }
    expect(await everyones()).toMatchObject([{ for: "ada", status: "active" }]);
    await app.browser("rex", ["reviewer"])("POST /v1/preferences/{id}/stop", { id: preference.id });
    expect(await isGiven()).toBe(false);
    await expect(change("confirm", preference)).rejects.toMatchObject({ code: "preference_stopped" });
    await app.learn(inCredit(["ada"], 2));
    expect(await own()).toHaveLength(1);
  });
});

describe("what is held on a person", () => {
  it("is exported and erased for nobody but whoever is signed in", async () => {
    await confirmed();
    for (const route of ["GET /v1/me", "POST /v1/me/export", "POST /v1/me/erase"]) {
      await expect(app.browser("bob", ["admin"])(route, { person: "ada" })).rejects.toMatchObject({ status: 409 });
      await expect(app.admin(route, { person: "ada" })).rejects.toMatchObject({ code: "not_a_person" });
    }
    expect(await ada("POST /v1/me/erase")).toEqual({ traces: 15 });
    expect([await everyones(), (await recallFor("ada")).text, (await app.traces()).length]).toEqual([[], "", 45]);
    expect((await ada("POST /v1/me/export")).traces).toEqual([]);
    expect(await ada("GET /v1/me")).toMatchObject({ name: null, traces: 0, records: {} });
  });

  it("is shown, edited, exported and erased by `overrule me`", async ({ onTestFinished }) => {
    await app.learn(inCredit());
    const server = createServer(
      getRequestListener((request) => app.handler(request), { overrideGlobalObjects: false }),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { key } = await app.admin("POST /v1/keys", { role: "capture", person: "ada" });
    const me = (...args) =>
      runCli({ OVERRULE_URL: `http://127.0.0.1:${server.address().port}`, OVERRULE_KEY: key }, "me", ...args);

    const [{ id }] = await own();
    expect((await me("show")).stdout).toMatch(/^ada +15 .*proposed.*method credit/ms);
    expect((await me("edit", id, '{"steps": ["ledger"]}')).stdout).toContain("check the ledger");
    expect((await me("confirm", id)).stdout).toContain("active");
    const held = JSON.parse((await me("export")).stdout);
    expect([held.traces.length, held.records.preferences[0].habit.steps]).toEqual([15, ["ledger"]]);
    expect((await me("erase", "--yes")).stderr).toContain("Erased 15 traces");
  });
});
