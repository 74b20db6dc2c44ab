import { DAY_MS } from "@overrule/core";
import { audit } from "@overrule/db";
import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

const nights = (value) => [{ fact: "nights", op: "atLeast", value }];

withRuntime("a lesson after its proposal", (app) => {
  const reviewer = (person = "rae", rest = {}) => app.browser(person, ["reviewer"], rest);
  const approveAs = (client, lesson, rest) =>
    client("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, ...rest });
  const write = async (lesson, rest, client = reviewer()) =>
    (await client("POST /v1/lessons", { kind: "expense", lesson: { ...LONG_TRIPS, ...lesson }, ...rest })).lesson;
  const reread = async (lesson) =>
    (await app.admin("GET /v1/lessons/{id}/versions/{version}", { id: lesson.id, version: lesson.version })).lesson;
  const declare = (change) => app.admin("POST /v1/kinds", { spec: { ...expense.spec, ...change } });
  const decision = async (rest) =>
    (await app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, ...rest })).decision;
  const log = async () =>
    (await app.store.db.select().from(audit).where(eq(audit.tenant, app.tenant)).orderBy(audit.id)).map(
      ({ event, details, person }) => ({ event, ...details, named: person !== null }),
    );

  async function active(lesson = {}) {
    await app.send(times(4, () => decided("pay", {}, { actor: "ada" })));
    return (await app.approve(await write(lesson))).lessons[0];
  }

  /** Lets days go by, and has the runtime look at its lessons as it does before each distil job. */
  async function after(days, ...traces) {
    app.ahead += days * DAY_MS;
    await app.send(decided("refuse", { nights: 0 }), ...traces);
    const { job } = await app.admin("POST /v1/jobs/lease", {});
    await app.admin("POST /v1/jobs/{id}/finish", job);
  }

  describe("approval", () => {
    it("needs the confirmation that it is lawful, and records the replay that was seen", async () => {
      await app.send(decided("pay"));
      const lesson = await app.propose(LONG_TRIPS);
      await expect(approveAs(reviewer(), lesson, { lawful: undefined })).rejects.toMatchObject({ field: "lawful" });
      await app.send(decided("pay"));
      await approveAs(reviewer(), lesson);
      expect((await log()).at(-1)).toMatchObject({
        event: "lesson.active",
        fixed: 1,
        broken: 0,
        lawful: "confirmed",
        named: true,
      });
    });

    it("is refused where the replay has got worse since the reviewer read it", async () => {
      await app.send(times(4, () => decided("pay")));
      const lesson = await app.propose(LONG_TRIPS);
      await app.send(decided("refuse"));
      await expect(approveAs(reviewer(), lesson)).rejects.toMatchObject({
        status: 409,
        message: expect.stringContaining("broke 0, now 1"),
      });
      await approveAs(reviewer(), await reread(lesson));
    });

    it("from a stale page does not bring back what another reviewer has withdrawn", async () => {
      await app.send(decided("pay"));
      const lesson = await app.propose(LONG_TRIPS);
      await app.approve(lesson);
      await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { ...lesson, why: "too_broad" });
      await expect(approveAs(reviewer(), lesson)).rejects.toMatchObject({
        message: expect.stringContaining("now retired"),
      });
      expect((await log()).at(-1)).toMatchObject({ event: "lesson.retired", why: "too_broad" });
    });

    it("of a high-impact kind needs a qualified reviewer who is not the only source of the evidence", async () => {
      await declare({ impact: "high" });
      await app.send(times(3, () => decided("pay", {}, { actor: "ada" })));
      const lesson = await app.propose(LONG_TRIPS);
      const qualified = { qualified: ["expense"] };
      const unqualified = { code: "not_qualified" };
      await expect(approveAs(reviewer("bob"), lesson, { qualified: true })).rejects.toMatchObject(unqualified);
      await expect(approveAs(app.as("reviewer"), lesson, { as: "bob", qualified: true })).rejects.toMatchObject(
        unqualified,
      );
      await expect(approveAs(reviewer("ada", qualified), lesson)).rejects.toMatchObject({ code: "own_evidence" });
      await approveAs(reviewer("bob", qualified), lesson);

      const unsupported = await write({ trigger: nights(90) });
      await expect(approveAs(reviewer("rae", qualified), unsupported)).rejects.toMatchObject({ code: "own_evidence" });
    });
  });

  describe("a reviewer's own version", () => {
    it("is guarded and replayed as it is typed, and nothing is stored", async () => {
      await app.send(
        times(3, () => decided("pay")),
        decided("refuse", { nights: 4 }),
      );
      const tried = (trigger) =>
        reviewer()("POST /v1/lessons/replay", { kind: "expense", lesson: { ...LONG_TRIPS, trigger }, examples: 2 });
      expect(await tried(nights(4))).toMatchObject({
        replay: { fixed: 3, broken: 1 },
        fixed: [{}, {}],
        broken: [{}],
        blocked: null,
      });
      expect((await tried(nights(5))).replay.broken).toBe(0);
      expect((await tried([{ fact: "note", op: "present" }])).blocked).toContain("free text");
      expect(await app.lessons()).toEqual([]);
    });

    it("may narrow a lesson, and be rolled back", async () => {
      await app.send(decided("pay", { nights: 4 }));
      const first = await active();
      const second = await write({ trigger: nights(5) }, { revises: first.id, latest: 1 });
      expect(second.sentences.difference).toEqual([
        "Removed: when nights is at least 4",
        "Added: when nights is at least 5",
      ]);
      await app.approve(second);
      expect(await decision({ facts: { nights: 4 } })).toBeNull();
      await app.approve(await reread(first));
      expect(await decision({ facts: { nights: 4 } })).toBe("pay");
      expect(await app.lessons()).toMatchObject([
        { status: "active", cause: "restored" },
        { status: "retired", cause: "rolled_back" },
      ]);
    });

    it("is not asked again for the revision that was rolled back, until a newer decision speaks for it", async () => {
      const refused = () => decided("refuse", { nights: 2 });
      await app.send(refused());
      const first = await active({ trigger: nights(2) });
      const revise = () => write({ trigger: nights(3) }, { revises: first.id }, app.as("distiller"));
      await app.approve(await revise());
      await after(0);
      await app.approve(await reread(first));
      expect(await revise()).toMatchObject({ version: 2, cause: "rolled_back" });
      await after(1, refused());
      expect(await revise()).toMatchObject({ version: 3, status: "proposed" });
    });

    it("is not overwritten by the distiller, nor by a reviewer who has not seen it", async () => {
      const { id } = await active();
      await write({ trigger: nights(5) }, { revises: id, latest: 1 });
      await expect(write({ trigger: nights(3) }, { revises: id, latest: 1 })).rejects.toMatchObject({
        code: "lesson_changed",
      });
      await write({ trigger: nights(2) }, { revises: id }, app.as("distiller"));
      expect(await app.lessons("proposed")).toMatchObject([{ version: 2, writtenBy: "rae" }]);
    });

    it("reaches more people, or at a higher level, only once that is approved", async () => {
      const { id } = await active({ scope: { type: "person", id: "ada" } });
      const wider = await write({ level: "gate" }, { revises: id });
      expect([await decision({ person: "ada" }), await decision({ person: "bob" })]).toEqual(["pay", null]);
      expect(wider.sentences.difference).toEqual(expect.arrayContaining(["Added: for everyone", "Added: level gate"]));
      await app.approve(wider);
      expect((await app.recall(FACTS)).lessons).toMatchObject([{ level: "gate" }]);
      expect(await write({ trigger: nights(3) }, { revises: id }, app.as("distiller"))).toMatchObject({
        level: "gate",
      });
    });

    it("does not count accepting an earlier version's advice as evidence", async () => {
      const first = await active();
      const echo = { proposed: { decision: "pay" }, recalled: [{ id: first.id, version: 1 }] };
      await app.send(times(20, () => decided("pay", {}, echo)));
      expect((await write({ level: "verify" }, { revises: first.id })).replay.corrections).toBe(4);
    });
  });

  describe("decay", () => {
    it("takes a lesson that nobody confirms for 30 days out of recall, until it is renewed", async () => {
      const lesson = await active();
      await after(20, decided("pay", {}, { proposed: { decision: "pay" }, recalled: [lesson] }));
      await after(29);
      expect(await decision()).toBe("pay");
      await after(2);
      expect(await decision()).toBeNull();
      expect((await app.propose(LONG_TRIPS)).status).toBe("stale");

      await app.approve(await reread(lesson));
      await after(29);
      expect(await decision()).toBe("pay");
      expect((await log()).slice(-2)).toMatchObject([
        { cause: "unconfirmed", named: false },
        { cause: "renewed", named: true },
      ]);
    });

    it("flags a gate and never drops it", async () => {
      await declare({ staleAfterDays: 7 });
      const lesson = await active({ level: "gate" });
      await after(8);
      expect(await reread(lesson)).toMatchObject({ status: "active", warnings: [{ code: "unconfirmed" }] });
      await app.approve(await reread(lesson));
      expect((await reread(lesson)).warnings).toEqual([]);
      await after(1, ...times(6, () => decided("refuse")));
      expect((await reread(lesson)).warnings).toMatchObject([{ code: "counterexamples" }]);
      expect(await decision()).toBe("pay");
    });

    it("leaves two lessons that fix the same decisions their evidence, and lets no third pass on it", async () => {
      await app.send(times(4, () => decided("pay")));
      const paying = (fact, value) => write({ trigger: [{ fact, op: "atLeast", value }] });
      await app.approve(await paying("nights", 4), await paying("total", 800));
      await after(1);
      expect(await app.lessons("active")).toMatchObject(times(2, () => ({ replay: { corrections: 4 } })));
      expect((await app.admin("GET /v1/corrections", { status: "fixed" })).corrections).toHaveLength(4);
      expect((await paying("total", 700)).replay).toMatchObject({
        corrections: 4,
        notes: ["No correction supports it.", expect.stringContaining("Active lessons already fix 4 decisions")],
      });
    });

    it("does not let a clerk lift a gate by erasing themselves", async () => {
      const lesson = await active({ level: "gate" });
      await app.browser("ada")("POST /v1/me/erase", {});
      await after(1);
      expect(await reread(lesson)).toMatchObject({ status: "active", warnings: [{ code: "no_evidence" }] });
    });

    it("weighs a few recent counterexamples above more evidence that is old", async () => {
      const longAgo = { decidedAt: new Date(Date.now() - 200 * DAY_MS).toISOString() };
      await app.send(times(8, () => decided("pay", {}, longAgo)));
      await app.approve(await app.propose(LONG_TRIPS));
      await after(0, ...times(3, () => decided("refuse", {}, longAgo)));
      expect(await decision()).toBe("pay");
      await after(0, ...times(3, () => decided("refuse")), decided("pay"));
      expect(await app.lessons()).toMatchObject([{ status: "suspended", cause: "counterexamples" }]);
    });

    it.each([
      ["renamed or removed", { name: "nightsAway", type: "integer" }],
      ["changed its type", { name: "nights", type: "text" }],
    ])("flags a lesson whose fact has been %s", async (words, fact) => {
      const lesson = await active();
      await declare({ facts: expense.spec.facts.map((old) => (old.name === "nights" ? fact : old)) });
      expect((await reread(lesson)).warnings).toMatchObject([
        { code: "kind_changed", message: expect.stringContaining(words) },
      ]);
      expect((await log()).at(-1)).toMatchObject({ event: "lesson.flagged", lesson: lesson.id });
      await declare({});
      expect(await decision()).toBe("pay");
    });
  });

  it("is kept from the same share of cases every time, under a holdout", async () => {
    const { id, version } = await active();
    await app.admin("POST /v1/lessons/{id}/versions/{version}/holdout", { id, version, share: 0.25 });
    const recalls = () =>
      Promise.all(times(400, (n) => app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, caseId: `c${n}` })));
    const first = await recalls();
    const heldOut = first.filter(({ decision }) => decision === null);
    expect(Math.abs(heldOut.length - 100)).toBeLessThan(50);
    expect(heldOut[0]).toMatchObject({ holdout: [{ id, version }], lessons: [], withheld: [], text: "" });
    expect(await recalls()).toEqual(first);
    expect(await decision()).toBe("pay");
  });

  it("is not held out at a level above advice", async () => {
    const { id, version } = await active({ level: "verify" });
    await expect(
      app.admin("POST /v1/lessons/{id}/versions/{version}/holdout", { id, version, share: 0.1 }),
    ).rejects.toMatchObject({ code: "not_advice" });
  });

  it.each([["expense"], [undefined]])(
    "is stopped by the kill switch for %s, which only a person turns off",
    async (kind) => {
      await active();
      await app.admin("POST /v1/kill-switch", { kind, on: true, why: "incident" });
      expect(await decision()).toBeNull();
      await expect(app.admin("POST /v1/kill-switch", { kind, on: false })).rejects.toMatchObject({ code: "no_person" });
      await reviewer()("POST /v1/kill-switch", { kind, on: false });
      expect(await decision()).toBe("pay");
      expect((await log()).slice(-2)).toMatchObject([
        { event: "kill_switch.on", why: "incident" },
        { event: "kill_switch.off", named: true },
      ]);
    },
  );

  it("is explained on a case that it nearly matches, or that lacks the fact of its exception", async () => {
    await active({ exceptions: [[{ fact: "hasReceipt", op: "is", value: false }]] });
    const tried = (facts) => reviewer()("POST /v1/recall/explain", { kind: "expense", facts });
    expect((await tried({ nights: 3, hasReceipt: true })).near).toMatchObject([
      { why: "Nights is 3, and would have to be at least 4." },
    ]);
    expect((await tried({ nights: 3, hasReceipt: false })).near).toEqual([]);
    expect((await tried({ nights: 5 })).recall).toMatchObject({
      decision: null,
      withheld: [{ why: expect.stringContaining("hasReceipt") }],
    });
  });
});
