import { audit } from "@overrule/db";
import { createService } from "@overrule/distiller";
import { expect, it } from "vitest";
import { decided, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

const day = (number) => new Date(Date.UTC(2026, 0, number)).toISOString();

withRuntime("the error ledger", (app) => {
  const page = (query) => app.admin("GET /v1/corrections", query);
  const ids = async (query) => (await page(query)).corrections.map(({ trace }) => trace.id);
  const entry = async (id) => (await app.admin("GET /v1/corrections/entry", { kind: "expense", id })).entry;
  const mark = (id, why) => app.admin("POST /v1/corrections/not-evidence", { kind: "expense", id, why, as: "Rae" });
  const distill = () => createService(app.as("distiller")).once();

  async function everyPage(query) {
    const found = [];
    let cursor;
    do {
      const { corrections, next } = await page({ ...query, cursor });
      found.push(...corrections.map(({ trace }) => trace.id));
      cursor = next ?? undefined;
    } while (cursor);
    return found;
  }

  it("filters by person, decision and dates, and lists no accepted proposal", async () => {
    await app.send(
      decided("pay", {}, { id: "a", actor: "ada", actorName: "Ada", decidedAt: day(1) }),
      decided("query", {}, { id: "b", actor: "bob", decidedAt: day(3) }),
      decided("pay", {}, { id: "c", actor: "bob", decidedAt: day(2) }),
      decided("refuse", {}, { id: "accepted", actor: "cy", decidedAt: day(2) }),
    );
    expect(await ids({ kind: "expense" })).toEqual(["b", "c", "a"]);
    expect(await ids({ actor: "bob", decision: "pay" })).toEqual(["c"]);
    expect(await ids({ from: day(2), until: day(3) })).toEqual(["c"]);
    expect([await ids({ actor: "nobody" }), await ids({ kind: "other" })]).toEqual([[], []]);
    const { actors, decisions } = await app.admin("GET /v1/corrections/filters", {});
    expect(decisions).toEqual(["pay", "query"]);
    expect(actors.map(({ id, name }) => name ?? id).sort()).toEqual(["Ada", "bob"]);
    expect(await entry("accepted")).toMatchObject({ status: null, rootCause: null });
  });

  it("finds words in any form, and takes operators and SQL as text", async () => {
    await app.send(
      decided("pay", {}, { id: "late", reason: "Two deliveries were delayed" }),
      decided("pay", {}, { id: "storm", reason: "delayed by a storm" }),
    );
    expect(await ids({ search: "Delivery delays" })).toEqual(["late"]);
    for (const search of ["delayed -storm", "delayed & !storm", "(storm:*", "storm'); --"])
      expect(await ids({ search })).toEqual(["storm"]);
    for (const search of ["storm | delivery", "%", "\\", "the"]) expect(await ids({ search })).toEqual([]);
    for (const query of [{ search: "a\0b" }, { cursor: "nonsense" }])
      await expect(page(query)).rejects.toMatchObject({ status: 422 });
  });

  it("finds a case by its id, and an amount however it is written, near the newest and far behind them", async () => {
    const old = (id, rest) => decided("pay", {}, { id, decidedAt: day(1), ...rest });
    await app.send(
      old("bare", { caseId: "A-1041", reason: undefined }),
      old("other", { caseId: "B-1041" }),
      old("quoted", { caseId: "O'Neil\\ & co" }),
      old("row-77"),
      old("dollars", { reason: "Worth $5,000.00 to us" }),
      old("euros", { reason: "zwischen 2.000-5.000€" }),
      old("both", { caseId: "B-7", reason: "late again" }),
      old("digits", { reason: "over 5000, under 15,000" }),
    );
    for (const newer of [0, 130]) {
      if (newer) await app.send(times(newer, () => decided("pay", {}, { decidedAt: day(2) })));
      const found = async (search) => (await everyPage({ search, limit: 2 })).sort();
      for (const search of ["A-1041", "a-1041", " A-1041 ", "#A-1041"]) expect(await found(search)).toEqual(["bare"]);
      expect(await found("1041")).toEqual(["bare", "other"]);
      expect([await found("o'neil\\ & co"), await found("row-77")]).toEqual([["quoted"], ["row-77"]]);
      for (const search of ["5000", "$5,000"]) expect(await found(search)).toEqual(["digits", "dollars", "euros"]);
      expect([await found("B-7 late"), await found("B-7 loyal")]).toEqual([["both"], []]);
      expect([await found("15000"), await found("500")]).toEqual([["digits"], []]);
    }
  });

  it("calls no fix declined that a later version took over or replaced, or that nobody turned down", async () => {
    const nights = (value) => ({ ...LONG_TRIPS, trigger: [{ fact: "nights", op: "atLeast", value }] });
    const revise = async (value, as) =>
      (await app.admin("POST /v1/lessons", { kind: "expense", revises: "L1", lesson: nights(value), as })).lesson;
    const statuses = async () => [(await entry("short")).status, (await entry("long")).status];
    await app.send(
      decided("pay", { nights: 4 }, { id: "short" }),
      decided("pay", { nights: 9 }, { id: "long" }),
      times(3, () => decided("pay", { nights: 2 })),
    );
    await app.approve(await app.propose(nights(4)));
    await app.approve(await revise(2));
    expect(await statuses()).toEqual(["fixed", "fixed"]);
    const narrowed = await revise(5, "Rae");
    await app.approve(narrowed);
    expect(await statuses()).toEqual(["replaced", "fixed"]);
    expect([await ids({ status: "declined" }), await ids({ status: "replaced" })]).toEqual([
      [],
      expect.arrayContaining(["short"]),
    ]);
    await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", narrowed);
    expect(await statuses()).toEqual(["replaced", "declined"]);

    await app.send(decided("query", { nights: 0 }, { id: "overtaken" }));
    await app.propose({ trigger: [{ fact: "nights", op: "atMost", value: 0 }], action: { decision: "query" } });
    await app.send(times(5, () => decided("refuse", { nights: 0 })));
    await app.admin("POST /v1/jobs/lease", {});
    expect(await app.lessons("rejected")).toMatchObject([{ cause: "counterexamples" }]);
    expect((await entry("overtaken")).status).toBe("open");
  });

  it("pages through ties, and through matches that lie far behind the newest", async () => {
    const old = times(5, (n) => decided("pay", {}, { id: `old${n}`, reason: "long trip", decidedAt: day(1) }));
    await app.send(
      old,
      times(130, () => decided("query", { nights: 0 }, { reason: "no idea", decidedAt: day(2) })),
      decided("pay", {}, { id: "new", reason: "long trip", decidedAt: day(3) }),
    );
    const { id: lesson } = await app.propose(LONG_TRIPS);
    for (const query of [{ search: "trips" }, { lesson }, { status: "proposed" }, { lesson, search: "long" }])
      expect(await everyPage({ ...query, limit: 2 })).toEqual(["new", "old4", "old3", "old2", "old1", "old0"]);
    await app.send({ ...old[0], revision: 1, decidedAt: day(4) });
    expect(await everyPage({ lesson, limit: 2 })).toEqual(["old0", "new", "old4", "old3", "old2", "old1"]);
    const all = await everyPage({ limit: 50 });
    expect([all.length, new Set(all).size]).toEqual([136, 136]);
  });

  it("finds one person's words far behind their newest, and nobody else's", async () => {
    const by = (actor, reason, at, id) => decided("pay", {}, { actor, reason, decidedAt: day(at), ...(id && { id }) });
    await app.send(
      [by("ada", "long trip", 1, "hers"), by("ravi", "long trip", 1, "his")],
      times(30, () => by("ada", "no idea", 2)),
    );
    expect(await everyPage({ actor: "ada", search: "trips", limit: 2 })).toEqual(["hers"]);
  });

  it("follows a correction from open to fixed, under the filter of each status alone", async () => {
    await app.send(
      decided("pay", {}, { id: "it" }),
      decided("pay", { nights: 0 }, { id: "once", oneOff: true }),
      decided("pay", { nights: 0 }, { id: "said", reason: "one-time goodwill" }),
      decided("pay", { nights: 0 }, { id: "faith", reason: "because he is a Muslim" }),
    );
    async function expectStatus(status) {
      expect((await entry("it")).status).toBe(status);
      for (const other of ["not_evidence", "one_off", "fixed", "proposed", "lapsed", "declined", "open"])
        expect((await ids({ status: other })).includes("it")).toBe(other === status);
    }
    await expectStatus("open");
    const lesson = await app.propose(LONG_TRIPS);
    await expectStatus("proposed");
    await app.approve(lesson);
    await expectStatus("fixed");
    expect(await entry("it")).toMatchObject({
      symptom: "The agent proposed to refuse, and the person decided to pay.",
      rootCause: lesson.sentences.rootCause,
      fix: lesson.sentences.fix,
      lessons: [{ id: lesson.id, status: "active" }],
    });
    await app.admin("POST /v1/lessons/{id}/versions/{version}/forget", lesson);
    await expectStatus("lapsed");
    await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", lesson);
    await expectStatus("declined");
    expect((await ids({ status: "one_off" })).sort()).toEqual(["once", "said"]);
    expect([(await entry("said")).status, await ids({ status: "open" })]).toEqual(["one_off", ["faith"]]);
    await app.send({ id: "said", kind: "expense", revision: 1, reason: "as agreed with finance" });
    expect([(await entry("said")).status, await ids({ status: "one_off" })]).toEqual(["open", ["once"]]);
    expect((await entry("faith")).rootCause).toMatch(/religion, which is protected/);
  });

  it("keeps a marked correction out of replay, also when it is sent again, until the mark is lifted", async () => {
    const bad = decided("pay", {}, { id: "ada@example.com/1" });
    const good = decided("pay", {}, { reason: "five nights away" });
    await app.send(bad, good, decided("refuse", { nights: 0 }, { id: "accepted" }));
    await app.propose(LONG_TRIPS);
    const fixed = async () => (await app.lessons())[0].replay.fixed;

    expect(await mark(bad.id, "mistake")).toMatchObject({ status: "not_evidence", lessons: [] });
    expect(await fixed()).toBe(1);
    await app.send(bad, { ...bad, revision: 1, reason: "later", notEvidence: null });
    await app.propose({ ...LONG_TRIPS, level: "verify" });
    expect((await app.lessons()).at(-1).replay.fixed).toBe(1);
    expect(await ids({ status: "not_evidence" })).toEqual([bad.id]);
    const [logged] = (await app.admin("GET /v1/audit", { event: "correction.excluded" })).entries;
    expect(logged).toMatchObject({ who: "Rae", why: "The person made a mistake.", traceId: bad.id });
    expect(JSON.stringify(logged.details)).not.toContain("ada");

    await mark(bad.id, null);
    expect(await fixed()).toBe(2);
    await expect(mark("accepted", "test")).rejects.toMatchObject({ code: "not_a_correction" });
    await expect(mark("unknown", "test")).rejects.toMatchObject({ status: 404 });
  });

  it("flags an active lesson whose last evidence is marked, until some counts again or a reviewer renews it", async () => {
    await app.send(decided("pay", {}, { id: "one" }), decided("pay", {}, { id: "two" }));
    await app.approve(await app.propose(LONG_TRIPS));
    const inbox = async () => (await app.admin("GET /v1/inbox", {})).items.map(({ type }) => type);

    await mark("one", "test");
    expect(await inbox()).toEqual([]);
    await mark("two", "test");
    await distill();
    expect(await inbox()).toEqual(["flagged"]);
    expect(await app.lessons("active")).toMatchObject([{ warnings: [{ code: "no_evidence" }] }]);
    await mark("two", null);
    expect(await inbox()).toEqual([]);

    await mark("two", "test");
    await app.approve((await app.lessons("active"))[0]);
    await distill();
    expect(await inbox()).toEqual([]);
  });

  it("keeps marked corrections from the distiller, and sets it to work when they count again", async () => {
    const corrections = times(8, (n) => decided("pay", { nights: 5 + n }, { reason: "many nights away" }));
    await app.send(
      corrections,
      times(20, (n) => decided("refuse", { nights: n % 3 })),
    );
    for (const { id } of corrections) await mark(id, "test");
    await distill();
    expect(await app.lessons()).toEqual([]);
    for (const { id } of corrections) await mark(id, null);
    await distill();
    expect(await app.lessons("proposed")).toMatchObject([{ replay: { fixed: 8 } }]);
  });

  it("shows the audit log as sentences, by page and by filter, and words an event that it does not know", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    await app.approve(lesson);
    await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { ...lesson, as: "Ada", why: "too_broad" });
    const details = { parcelCount: 3, why: "left_behind" };
    await app.store.db.insert(audit).values({ tenant: app.tenant, at: new Date(), event: "van.sent_back", details });
    const told = async (query) =>
      (await app.admin("GET /v1/audit", query)).entries.map(({ who, what, why }) => `${who} ${what}. ${why}`);

    expect(await told({ limit: 2 })).toEqual([
      'An operator recorded "van sent back" (parcel count 3). The cause was left behind.',
      "Ada withdrew lesson L1, version 1. It is too broad.",
    ]);
    const { next } = await app.admin("GET /v1/audit", { limit: 2 });
    expect(await told({ limit: 1, cursor: next })).toEqual(await told({ person: "Reviewer" }));
    expect((await told({ person: "Reviewer" }))[0]).toMatch(/^Reviewer approved lesson L1.* fixed 1 and broke 0/);
    expect(await told({ lesson: "L1" })).toHaveLength(3);
    expect(await told({ until: day(1) })).toEqual([]);
    const { events, people } = await app.admin("GET /v1/audit/filters", {});
    expect([events.length, people.length]).toEqual([5, 2]);
  });
});
