import { createClient, exportPerson } from "@overrule/client";
import { DAY_MS } from "@overrule/core";
import { createService } from "@overrule/distiller";
import { getTableName, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { onBothDatabases } from "../../../../test/databases.ts";
import { dumpOf, wordsInFiles } from "../../../../test/dump.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";
import { compactIfSmall } from "./compact.ts";
import { COLUMNS, PLACES } from "./places.ts";

// Rewriting the embedded database takes most of an erasure's time, so only the tests of compaction wait for it.
vi.mock("./compact.ts", { spy: true });
beforeEach(() => void compactIfSmall.mockResolvedValue());
const withCompacting = () => compactIfSmall.mockReset();

const ADA = { part: "actor", id: "ada" };
const SAM = { part: "subject", id: "sam" };
const wording = (title) => ({ title, symptom: "Refused", rootCause: "Policy" });

onBothDatabases("a person's data", (newDatabase) => {
  let location;
  const app = useRuntime(async () => (location = await newDatabase()));
  const erase = (who) => app.admin("POST /v1/people/erase", who);
  const ids = async () => (await app.traces()).map(({ id }) => id);
  const write = async (lesson, rest, client = app.as("distiller")) =>
    (await client("POST /v1/lessons", { kind: "expense", lesson: { ...LONG_TRIPS, ...lesson }, ...rest })).lesson;
  const rowsOf = async (query) => {
    const result = await app.store.db.execute(query);
    return result.rows ?? result;
  };

  /** A runtime with a history of its own, and what its replay finds. */
  function otherInstance() {
    const runtime = createRuntime({ store: async () => app.store, now: () => new Date(Date.now() + app.ahead) });
    const caller = { tenant: app.tenant, roles: ["admin"], server: true };
    const client = createClient({ url: "http://host.test", fetch: (...call) => runtime(new Request(...call), caller) });
    return async () => (await client("POST /v1/lessons/replay", { kind: "expense", lesson: LONG_TRIPS })).replay;
  }

  describe("erasure", () => {
    it("leaves nothing of them in a dump of the whole database, nor in the embedded database's files", async () => {
      withCompacting();
      const actor = ["employee-7731", "Zorvath", "Quillfeather", "marzipan", "gondola", "trace-of-hers", "night-owls"];
      const subject = ["customer-9042", "xylophone", "harpsichord", "claim-5518", "trace-about-him"];
      const session = { name: "Zorvath Quillfeather", teams: ["night-owls"] };
      const [browser, desk] = ["capture", "reviewer"].map((role) => app.browser("employee-7731", [role], session));
      await browser("POST /v1/consent", { granted: true });
      const hers = times(4, (n) => decided("pay", {}, { id: `trace-of-hers-${n}`, reason: "long marzipan fair" }));
      await browser("POST /v1/traces", { traces: hers });
      const about = { subject: "customer-9042", caseId: "claim-5518", actor: "bob", reason: "lost his xylophone" };
      await app.send(
        decided("pay", { note: "harpsichord" }, { ...about, id: "trace-about-him" }),
        decided("query", { nights: 1 }, { caseId: "claim-5518", reason: "the xylophone again" }),
        times(3, () => decided("pay", {}, { actor: "bob", subject: "kim", reason: "a long trip" })),
      );
      const first = await write({}, { wording: wording("Pay for the marzipan fair and the xylophone") });
      await desk("POST /v1/lessons/approve", { lessons: [first], lawful: true, acceptThin: true });
      await browser("POST /v1/lessons/{id}/versions/{version}/forget", first);
      const elsewhere = { trigger: [{ fact: "nights", op: "atLeast", value: 90 }] };
      await write(elsewhere, { wording: wording("By gondola") }, desk);
      await write({ scope: { type: "person", id: "employee-7731" } }, {}, desk);
      await app.admin("POST /v1/keys", { role: "reviewer", person: "employee-7731" });
      await desk("POST /v1/kill-switch", { on: true });
      const flags = [{ type: "ambiguous", count: 2, traceIds: ["trace-of-hers-0", "trace-about-him"] }];
      await app.admin("POST /v1/flags", { kind: "expense", flags });
      await app.store.db.execute(sql`analyze`);
      const words = [...actor, ...subject];
      const dumped = async (sought) => {
        const dump = (await dumpOf(app.store, location)).toLowerCase();
        return sought.filter((word) => dump.includes(word.toLowerCase()));
      };
      expect(await dumped(words)).toEqual(words);
      if (location.folder) expect(wordsInFiles(location.folder, words)).toEqual(words);

      expect(await erase({ part: "actor", id: "employee-7731" })).toMatchObject({ traces: 4, lessons: 1 });
      expect(await dumped(words)).toEqual(subject);
      expect(await erase({ part: "subject", id: "customer-9042" })).toMatchObject({ traces: 2, suspended: [] });
      // A stem too, as a search index would hold it.
      expect(await dumped([...words, "xylophon", "a long trip", "kim"])).toEqual(["a long trip", "kim"]);
      if (location.folder) expect(wordsInFiles(location.folder, words)).toEqual([]);
      expect(await app.lessons()).toMatchObject([
        { id: "L1", status: "active", forgottenBy: 0, sentences: { why: '3 corrections by 1 person: "a long trip"' } },
        { id: "L2", writtenBy: null },
      ]);
      expect((await write({ level: "verify" })).id).toBe("L4");
    });

    it("accounts for every column of the database", async () => {
      const stored = await rowsOf(sql`
        select table_name || '.' || column_name as name from information_schema.columns
        join information_schema.tables using (table_schema, table_name)
        where table_schema = 'overrule' and table_type = 'BASE TABLE' and column_name <> 'tenant'`);
      const accounted = [
        ...PLACES.map(({ table, column }) => `${getTableName(table)}.${toSnakeCase(column.name)}`),
        ...Object.entries(COLUMNS).flatMap(([table, { reached = "", impersonal = "" }]) =>
          `${reached} ${impersonal}`.match(/\w+/g).map((column) => `${table}.${column}`),
        ),
      ];
      expect(accounted.sort(), "Add the column to places.ts").toEqual(stored.map(({ name }) => name).sort());
    });

    it("suspends a lesson that is left without evidence, and no lesson that never had any", async () => {
      await app.send(times(3, () => decided("pay", {}, { actor: "ada" })));
      const unsupported = await write({ trigger: [{ fact: "nights", op: "atLeast", value: 90 }] });
      await app.approve(await write({}), unsupported);
      expect((await app.recall(FACTS)).decision).toBe("pay");
      expect((await erase(ADA)).suspended).toEqual(["L2"]);
      expect((await app.recall(FACTS)).decision).toBeNull();
      expect(await app.lessons()).toMatchObject([
        { status: "active", replay: { decisions: 0 } },
        { status: "suspended", cause: "evidence_erased", replay: { fixed: 0 } },
      ]);
    });

    it("reaches another instance's history, where an earlier decision of the case counts again", async () => {
      const replay = otherInstance();
      const earlier = { caseId: "c", actor: "bob", decidedAt: "2020-01-01T00:00:00Z" };
      await app.send(decided("refuse", {}, earlier), decided("pay", {}, { caseId: "c", actor: "ada" }));
      await app.send(times(3, () => decided("pay")));
      expect(await replay()).toMatchObject({ fixed: 4, broken: 0 });
      await erase(ADA);
      expect(await replay()).toMatchObject({ fixed: 3, broken: 1 });
    });

    it("keeps a distil job in flight from proposing what it learned from them", async () => {
      await app.send(
        times(12, (n) => decided("pay", { nights: 5 + n }, { actor: "ada", reason: "many nights away" })),
        times(30, (n) => decided("refuse", { nights: n % 3 })),
      );
      let erased;
      const slow = async (route, input) => {
        if (route === "POST /v1/lessons") erased ??= await erase(ADA);
        return app.as("distiller")(route, input);
      };
      await createService(slow).once();
      expect(erased.traces).toBe(12);
      expect(await app.lessons()).toEqual([]);
    });

    it("leaves nothing of theirs that arrives at the same moment", async () => {
      withCompacting();
      const send = () => app.send(times(20, () => decided("pay", {}, { subject: "sam" })));
      await send();
      await Promise.all([...times(4, send), erase(SAM), ...times(4, send)]);
      expect(await ids()).toEqual([]);
      expect((await app.admin("POST /v1/people/find", { search: "sa" })).people).toEqual([]);
    });

    it("keeps apart an actor and a subject with the same id, and other tenants", async () => {
      const both = [decided("pay", {}, { actor: "42", actorName: "Ada" }), decided("pay", {}, { subject: "42" })];
      const other = app.as("admin", `${app.tenant}-other`);
      await other("POST /v1/traces", { traces: both });
      await app.send(both);
      expect(await erase({ part: "actor", id: "42" })).toMatchObject({ traces: 1, heldInOtherPart: true });
      expect(await app.traces()).toMatchObject([{ subject: "42" }]);
      expect((await app.admin("POST /v1/people/find", { search: "Ada" })).people).toEqual([]);
      expect(await other("POST /v1/traces", { traces: both })).toEqual({ created: 0, updated: 0, unchanged: 2 });
    });
  });

  describe("after erasure", () => {
    const half = (rest) => ({ id: crypto.randomUUID(), kind: "expense", ...rest });

    it("acknowledges what is sent again or late, and stores only the rest", async () => {
      const theirs = decided("pay", {}, { subject: "sam", caseId: "c" });
      await app.send(theirs);
      await erase(SAM);
      const late = [
        theirs,
        half({ id: theirs.id, reason: "by its id alone", revision: 1 }),
        half({ caseId: "c", decided: { decision: "pay" } }),
        half({ caseId: "d", decided: { decision: "pay" } }),
        half({ caseId: "d", subject: "sam", proposed: { decision: "pay" } }),
      ];
      expect(await app.send(late, decided("pay", {}, { id: "other" }))).toMatchObject({ created: 1, erased: 5 });
      expect(await ids()).toEqual(["other"]);
    });

    it("erases a stored half once its other half says whom it is about", async () => {
      await app.send(half({ caseId: "c", facts: FACTS, decided: { decision: "pay" }, reason: "his words" }));
      expect((await erase(SAM)).traces).toBe(0);
      await app.send(half({ caseId: "c", subject: "sam", proposed: { decision: "refuse" } }));
      expect(await ids()).toEqual([]);
    });

    it("lets someone else decide an erased actor's case, but takes no late reason for it", async () => {
      await app.send(decided("pay", {}, { actor: "ada", caseId: "c" }));
      await erase(ADA);
      await app.send(half({ caseId: "c", reason: "her words", revision: 1 }));
      await app.send(decided("pay", {}, { id: "anew", actor: "bob", caseId: "c" }));
      expect(await ids()).toEqual(["anew"]);
    });

    it.each([[undefined], ["contract"]])(
      "drains the outbox of an actor whose basis was %s, and stores new decisions once they consent",
      async (basis) => {
        const browser = app.browser("ada", ["capture"], { basis });
        const waiting = () => ({ traces: [decided("pay", {}, { decidedAt: "2020-01-01T00:00:00Z" })] });
        await browser("POST /v1/consent", { granted: true });
        await erase(ADA);
        expect(await browser("POST /v1/traces", waiting())).toMatchObject({ created: 0, erased: 1 });
        expect((await browser("GET /v1/consent", {})).capturing).toBe(false);

        app.ahead = 1000;
        await browser("POST /v1/consent", { granted: true });
        expect(await browser("POST /v1/traces", waiting())).toMatchObject({ created: 0, erased: 1 });
        expect(await browser("POST /v1/traces", { traces: [decided("pay")] })).toMatchObject({ created: 1 });
      },
    );

    it("stores new decisions on a readmitted subject, and still none of the erased ones", async () => {
      const old = decided("pay", {}, { subject: "sam" });
      await app.send(old);
      await erase(SAM);
      app.ahead = 1000;
      expect(await app.admin("POST /v1/people/readmit", SAM)).toEqual({ wasErased: true });
      await app.send(old, decided("pay", {}, { id: "new", subject: "sam" }));
      expect(await ids()).toEqual(["new"]);
    });
  });

  it("is exported whole, over several pages, and names nobody else", async () => {
    const trace = (n) => decided("pay", {}, { actor: "ada", actorName: "Ada L", subject: "sam", caseId: `c${n}` });
    await app.send(times(1000, trace));
    await app.send(decided("query", {}, { caseId: "c1", actor: "bob" }), decided("pay", {}, { subject: "kim" }));
    await write({}, { wording: wording("Her own words") }, app.browser("ada", ["reviewer"]));

    const subject = await exportPerson(app.admin, SAM);
    expect(new Set(subject.traces.map(({ id }) => id)).size).toBe(1001);
    expect(JSON.stringify(subject)).not.toMatch(/"ada"|Ada L|"bob"|"kim"/);
    const actor = await exportPerson(app.admin, ADA);
    expect(actor.traces).toHaveLength(1000);
    expect(actor).toMatchObject({
      person: { name: "Ada L" },
      records: {
        lessonsWritten: [{ wording: { title: "Her own words" } }],
        auditEntries: [{ event: "lesson.proposed" }],
      },
    });
    expect(JSON.stringify(actor)).not.toContain('"sam"');
    expect((await erase(SAM)).traces).toBe(1001);
  });

  describe("retention", () => {
    async function after(days) {
      await app.admin("GET /v1/schedules", {});
      app.ahead += days * DAY_MS;
      expect((await app.admin("POST /v1/schedules/tick", {})).ran).toContainEqual({
        name: "retention",
        outcome: "done",
      });
    }

    it("counts two years from when a trace was received, and then forgets its people", async () => {
      await app.send(decided("pay", {}, { actor: "p-gone", subject: "p-too", decidedAt: "2015-01-01T00:00:00Z" }));
      await app.browser("p-consents")("POST /v1/consent", { granted: true });
      await after(729);
      await app.send(decided("pay", {}, { id: "new", subject: "p-stays" }));
      expect(await ids()).toHaveLength(2);
      await after(2);
      expect(await ids()).toEqual(["new"]);
      const { people } = await app.admin("POST /v1/people/find", { search: "p-" });
      expect(people.map(({ id }) => id)).toEqual(["p-consents", "p-stays"]);
    });

    it("follows the kind, keeps a lesson whose evidence has aged out, and tells histories only what went", async () => {
      await app.admin("POST /v1/kinds", { spec: { ...expense.spec, retentionDays: 5 } });
      const old = times(3, () => decided("pay", {}, { reason: "old words" }));
      await app.send(old);
      await app.approve(await write({}, { wording: wording("In old words") }));
      await after(3);
      await app.send(times(5, () => decided("refuse", { nights: 1 })));
      const replay = otherInstance();
      expect(await replay()).toMatchObject({ decisions: 8 });
      const { cursor } = await app.admin("GET /v1/traces/changes", { kind: "expense" });

      await after(3);
      const changes = await app.admin("GET /v1/traces/changes", { kind: "expense", cursor });
      expect([changes.removed.length, changes.traces]).toEqual([3, []]);
      const [lesson] = await app.lessons();
      expect(lesson).toMatchObject({ status: "active", replay: { corrections: 0 } });
      expect(lesson.text).not.toContain("old words");
      await app.send(old[0]);
      expect(await replay()).toMatchObject({ decisions: 6 });
    });
  });
});
