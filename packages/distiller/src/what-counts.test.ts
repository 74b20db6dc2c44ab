import { describe, expect, it } from "vitest";
import { decided, expense, LONG_TRIPS, times } from "../../../test/expense.ts";
import { claims, useDistiller } from "../../../test/learning.ts";

const app = useDistiller([expense]);
const kind = "expense";

const shortTrips = () => times(48, (n) => decided("refuse", { total: 600 + 20 * n, nights: n % 3 }));
const payLongTrips = ({ nights }) => (nights >= 4 ? "pay" : "refuse");
const step = (by, type, name) => ({ id: `${type}:${name}`, by, type, name });
const undo = ({ id }) => ({ id, kind, revision: 5, steps: [step("person", "undo", "it")] });
const nightsFrom = (value) => [{ fact: "nights", op: "atLeast", value }];
const write = async (lesson, revises) =>
  (await app.admin("POST /v1/lessons", { kind, lesson, revises, as: "Reviewer" })).lesson;
const replayOf = async (lesson, revises) =>
  (await app.admin("POST /v1/lessons/replay", { kind, lesson, revises })).replay;
const figures = ({ fixed, broken, agrees, missed, corrections }) => ({ fixed, broken, agrees, missed, corrections });

describe("a one-off", () => {
  it.each([{ oneOff: true }, { reason: "one-time goodwill" }, { reason: "Just this once: we usually refuse" }])(
    "is in no figure of a replay, for or against: %j",
    async (why) => {
      await app.send(
        shortTrips(),
        times(4, () => decided("pay")),
      );
      const before = await replayOf(LONG_TRIPS);
      await app.send(["pay", "refuse", "query"].flatMap((decision) => times(6, () => decided(decision, {}, why))));
      expect(await replayOf(LONG_TRIPS)).toEqual(before);
    },
  );

  const answered = { id: "t", kind, decided: { decision: "pay" }, steps: [step("person", "decision", "pay")] };
  it.each([
    ["the page's half", answered, { ...answered, revision: 9, oneOff: true }],
    ["the middleware's half", { ...answered, revision: 9 }, { ...answered, oneOff: true }],
    ["a repeat", answered, { ...answered, oneOff: true }],
    ["a mark by itself", { ...answered, revision: 9 }, { id: "t", kind, oneOff: true }],
  ])("keeps the mark from %s, whichever half comes first", async (_, plain, marked) => {
    await app.send(plain, marked, { ...marked, id: "u" }, { ...plain, id: "u" });
    expect(await app.traces()).toMatchObject(times(2, () => ({ decided: { decision: "pay" }, oneOff: true })));
  });

  it("loses the mark when the case is decided anew", async () => {
    const again = { ...answered, revision: 9, steps: [{ ...answered.steps[0], id: "later" }] };
    await app.send({ ...answered, oneOff: true }, undo(answered), again, { ...answered, oneOff: true });
    expect(await app.traces()).toMatchObject([{ decided: { decision: "pay" }, oneOff: false }]);
  });

  it("takes back the proposal and the flag that it gave before its mark came", async () => {
    const overrides = times(3, (n) => decided("pay", { nights: 5 + n }));
    const mark = ({ id }) => ({ id, kind, revision: 5, oneOff: true });
    expect(await app.learn(shortTrips(), overrides)).toMatchObject([{ replay: { fixed: 3 } }]);

    expect(await app.learn(mark(overrides[2]))).toEqual([]);
    const [flag] = await app.flags();
    expect(flag).toMatchObject({ type: "ambiguous", count: 2 });
    const { corrections } = await app.admin("GET /v1/corrections", {});
    expect(corrections.map(({ status }) => status).sort()).toEqual(["one_off", "open", "open"]);

    await app.learn(mark(overrides[1]));
    expect((await app.admin("GET /v1/flags/{id}", flag)).traces).toMatchObject([{ id: overrides[0].id }]);
    await app.learn(mark(overrides[0]));
    expect(await app.flags()).toEqual([]);
  });

  it("leaves a flag for a blocked reason, which no later job would report again", async () => {
    const override = decided("pay", {}, { reason: "she is a Catholic" });
    await app.learn(shortTrips(), override);
    expect(await app.flags()).toMatchObject([{ type: "blocked" }]);
    await app.learn({ id: override.id, kind, revision: 5, oneOff: true });
    expect(await app.flags()).toEqual([]);
  });
});

describe("steps that were not recorded", () => {
  const run = (...tools) => ({
    steps: [...tools.map((tool) => step("agent", "tool", tool)), step("agent", "proposal", "refuse")],
  });
  const avoidLookUp = { trigger: [], action: { decision: null }, avoid: { tools: ["look_up"] } };
  const corrected = () =>
    times(8, (n) => decided(n % 2 ? "pay" : "query", { nights: n % 3, total: 700 + 90 * n }, run("look_up")));

  it("do not make a tool that every recorded run calls look guilty", async () => {
    const proposed = await app.learn(shortTrips(), corrected());
    expect(proposed.filter(({ avoid }) => avoid.tools.length > 0)).toEqual([]);
    expect(await replayOf(avoidLookUp)).toMatchObject({
      fixed: 0,
      agrees: 8,
      verdict: "thin",
      notes: expect.arrayContaining([expect.stringContaining("Every recorded run on these cases calls look_up")]),
    });
  });

  it("differ from recorded runs that called no tool", async () => {
    const withoutTool = shortTrips().map((trace) => ({ ...trace, ...run() }));
    expect(await app.learn(withoutTool, corrected())).toContainEqual(
      expect.objectContaining({ avoid: { tools: ["look_up"], decisions: [] } }),
    );
  });

  it("do not make the first person whose steps are recorded look different from the rest", async () => {
    await app.learn(claims(60, (_, __, n) => ["refuse", { actor: ["bob", "cy", "dee"][n % 3] }]));
    await app.learn(claims(20, () => ["refuse", { actor: "ada", steps: [step("person", "step", "ledger")] }], 2));
    expect((await app.admin("GET /v1/preferences", {})).preferences).toEqual([]);
  });
});

describe("an active lesson that loses its last correction", () => {
  it.each([
    ["undone", undo],
    ["called a one-off", ({ id }) => ({ id, kind, revision: 5, oneOff: true })],
    ["decided as the agent said", (trace) => ({ ...trace, revision: 5, decided: trace.proposed })],
  ])("is flagged when that is %s, until another supports it", async (_, takeBack) => {
    const overrides = times(2, () => decided("pay", {}, { reason: "five nights away" }));
    await app.approve(...(await app.learn(shortTrips(), overrides)));
    await app.learn(takeBack(overrides[0]));
    expect(await app.lessons("active")).toMatchObject([{ warnings: [] }]);
    await app.learn(takeBack(overrides[1]));
    await app.learn(decided("refuse", { nights: 0 }));
    expect(await app.lessons("active")).toMatchObject([{ warnings: [{ code: "no_evidence" }] }]);
    await app.learn(times(3, () => decided("pay")));
    expect(await app.lessons("active")).toMatchObject([{ warnings: [] }]);
  });

  it("is not flagged where it was approved with none", async () => {
    await app.approve(await write(LONG_TRIPS));
    await app.learn(shortTrips());
    expect(await app.lessons("active")).toMatchObject([{ warnings: [] }]);
  });
});

describe("two lessons that overlap", () => {
  const directors = { trigger: [{ fact: "grade", op: "in", value: ["director"] }], action: { decision: "pay" } };
  const payEither = ({ nights, grade }) => (nights >= 4 || grade === "director" ? "pay" : "refuse");

  it("have the same figures as a proposal, as an active version and as a draft", async () => {
    const traces = claims(200, payEither);
    const paid = (matches) => traces.filter(({ facts }) => matches(facts)).length;
    await app.send(traces);
    await app.approve(await write({ ...LONG_TRIPS, trigger: nightsFrom(5) }));
    const proposal = await app.propose(directors);
    expect(proposal.replay.fixed).toBe(paid(({ grade }) => grade === "director"));
    await app.approve(proposal);
    await app.learn();
    const [first, second] = await app.lessons("active");
    expect(figures(second.replay)).toEqual(figures(proposal.replay));
    expect(await replayOf(directors, second.id)).toEqual(second.replay);
    expect((await replayOf(LONG_TRIPS, first.id)).fixed - first.replay.fixed).toBe(paid(({ nights }) => nights === 4));
  });

  it("do not let a proposal pass on the active one's evidence", async () => {
    await app.send(claims(200, payLongTrips));
    await app.approve(await write(LONG_TRIPS));
    const { replay } = await app.propose({ ...LONG_TRIPS, trigger: nightsFrom(5) });
    expect(replay.verdict).toBe("thin");
    expect(replay.notes.at(-1)).toContain(`Active lessons already fix ${replay.fixed} decisions`);
  });
});

describe("a reviewer's edit", () => {
  const learned = async () => (await app.learn(claims(200, payLongTrips)))[0];
  const narrowed = (lesson) => write({ ...lesson, trigger: nightsFrom(6) }, lesson.id);
  const leftOut = () => decided("pay", { nights: 4 }, { decidedAt: new Date(Date.now() + 1000).toISOString() });

  it.each([
    ["a narrower trigger", { trigger: nightsFrom(6) }],
    ["an exception", { exceptions: [[{ fact: "grade", op: "in", value: ["junior", "mid"] }]] }],
    ["a wider trigger", { trigger: nightsFrom(3) }],
    ["a warning in place of a decision", { action: { decision: null }, avoid: { decisions: ["refuse"] } }],
    ["a narrower scope", { scope: { type: "team", id: "sales" } }],
  ])("stands while no newer decision goes against it: %s", async (_, change) => {
    const lesson = await learned();
    await app.approve(lesson);
    await app.approve(await write({ ...lesson, ...change }, lesson.id));
    expect(await app.learn(decided("refuse", { nights: 0 }))).toEqual([]);
    expect(await app.flags()).toEqual([]);
  });

  it("stands while it waits, once it is approved in place of a proposal, and once it is withdrawn", async () => {
    const edit = await narrowed(await learned());
    app.restartDistiller();
    expect(await app.learn(decided("refuse", { nights: 0 }))).toMatchObject([{ version: edit.version }]);
    await app.approve(edit);
    expect(await app.learn()).toEqual([]);
    await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { id: edit.id, version: edit.version });
    expect(await app.learn()).toEqual([]);
  });

  it.each(["active", "waiting"])("of a lesson that is %s gives no hint that a fact is missing", async (state) => {
    const withReason = (trace) =>
      trace.decided.decision === "pay"
        ? { ...trace, reason: trace.facts.nights < 6 ? "a conference" : "far away" }
        : trace;
    const [lesson] = await app.learn(claims(400, payLongTrips).map(withReason));
    if (state === "active") await app.approve(lesson);
    await app.approve(await narrowed(lesson));
    await app.learn();
    expect(await app.flags()).toEqual([]);
  });

  it.each([
    ["called a one-off", ({ id }) => ({ id, kind, revision: 5, oneOff: true })],
    ["undone", undo],
  ])("stands again once the only newer decision against it is %s", async (_, takeBack) => {
    const lesson = await learned();
    await app.approve(lesson);
    await app.approve(await narrowed(lesson));
    const against = leftOut();
    expect(await app.learn(against)).toHaveLength(1);
    expect(await app.learn(takeBack(against))).toEqual([]);
    expect(await app.learn(leftOut())).toMatchObject([{ id: lesson.id, version: 4 }]);
  });

  it("is questioned by a revision that says what it fixes in all, as it is counted once active", async () => {
    const lesson = await learned();
    await app.approve(lesson);
    await app.approve(await narrowed(lesson));
    const [revision] = await app.learn(leftOut());
    await app.approve(revision);
    const [{ replay }] = await app.lessons("active");
    expect(replay.fixed).toBeGreaterThan(revision.replay.fixed);
    expect(revision.replay.notes.at(-1)).toContain(`In all, it fixes ${replay.fixed} and breaks ${replay.broken}.`);
  });

  it("is questioned after a new correction, and that proposal goes with a rollback", async () => {
    const lesson = await learned();
    await app.approve(lesson);
    const edit = await narrowed(lesson);
    await app.send({ ...leftOut(), proposed: { decision: "pay" }, recalled: [{ id: lesson.id, version: 1 }] });
    await app.approve(edit);
    expect(await app.learn()).toEqual([]);
    expect(await app.learn(leftOut())).toMatchObject([
      { id: lesson.id, version: 3, trigger: expect.arrayContaining(nightsFrom(4)) },
    ]);
    await app.approve(...(await app.lessons("retired")));
    expect(await app.learn()).toEqual([]);
  });
});
