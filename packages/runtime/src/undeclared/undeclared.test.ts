import { audit, flags } from "@overrule/db";
import { createService } from "@overrule/distiller";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { returnCases, returns } from "../../../../test/returns.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime(
  "a fact that was never declared",
  (app) => {
    const distil = () => createService(app.as("distiller")).once();
    const hints = async () => (await app.admin("GET /v1/flags", {})).flags.filter(({ type }) => type === "undeclared");
    const stored = (table) => app.store.db.select().from(table).where(eq(table.tenant, app.tenant));
    const backfill = (...cases) => app.admin("POST /v1/backfill", { kind: "return", cases, as: "Dev" });
    const declare = (...facts) =>
      app.admin("POST /v1/kinds", { spec: { ...returns.spec, facts: [...returns.spec.facts, ...facts] } });

    it("is hinted at, until a backfill gives it to old traces and the lesson follows", async () => {
      const traces = returnCases(60);
      await app.send(traces);
      await distil();
      expect(await hints()).toMatchObject([
        {
          count: 12,
          message: expect.stringMatching(/^12 unexplained corrections mention "warranty"\. .*Ask a developer/),
        },
      ]);
      expect(JSON.stringify([await stored(flags), await stored(audit)])).not.toMatch(/warrant/i);

      await declare({ name: "covered", type: "boolean" });
      const cases = traces.map(({ caseId }, n) => ({ id: caseId, facts: { covered: n % 5 === 0 } }));
      expect(await backfill(...cases)).toEqual({ updated: 60, unchanged: 0, kept: 0, notFound: [] });
      await distil();
      expect(await app.lessons()).toMatchObject([
        { trigger: [{ fact: "covered", op: "is", value: true }], replay: { verdict: "pass", fixed: 12 } },
      ]);
      expect(await hints()).toEqual([]);
      expect((await stored(audit)).filter(({ event }) => event === "traces.backfilled")).toMatchObject([
        { details: { kind: "return", facts: "covered", traces: 60 }, person: expect.any(String) },
      ]);
    });

    it("is no longer named once the people who spoke of it are erased", async () => {
      await app.send(returnCases(60).map((trace, n) => ({ ...trace, actor: n < 45 ? "ada" : "bob" })));
      await distil();
      expect(await hints()).toHaveLength(1);
      await app.admin("POST /v1/people/erase", { part: "actor", id: "ada" });
      expect(await hints()).toEqual([]);
      await distil();
      expect((await stored(flags)).filter(({ type }) => type === "undeclared")).toEqual([]);
    });

    it("is never the name of a known person, however it is typed", async () => {
      const traces = returnCases(60, 1, () => "another one for okonkwo");
      await app.send(traces.map((trace) => ({ ...trace, actor: "u1", actorName: "Ife Okonkwo" })));
      await distil();
      expect(await hints()).toEqual([]);
    });

    it("is backfilled as capture would have stored it, and never over what was captured", async () => {
      const [first, second] = returnCases(2);
      await app.send(first, { ...second, caseId: undefined });
      await declare({ name: "note", type: "text" }, { name: "covered", type: "boolean" });
      const note = { id: "case-0", facts: { note: "Mail ada@example.com", amount: -1 } };
      await expect(backfill(note, { id: "trace-1", facts: { covered: "perhaps" } })).rejects.toMatchObject({
        field: "cases[1].facts.covered",
      });
      await expect(backfill({ id: "case-0", facts: { colour: "red" } })).rejects.toMatchObject({ status: 422 });
      await expect(app.as("reviewer")("POST /v1/backfill", { kind: "return", cases: [] })).rejects.toMatchObject({
        status: 403,
      });

      const cases = [note, { id: "trace-1", facts: { covered: true } }, { id: "gone", facts: { covered: true } }];
      expect(await backfill(...cases)).toEqual({ updated: 2, unchanged: 0, kept: 1, notFound: ["gone"] });
      expect(await backfill(...cases)).toMatchObject({ updated: 0, unchanged: 2 });
      expect(Object.fromEntries((await app.traces()).map(({ id, facts }) => [id, facts]))).toEqual({
        "trace-0": { ...first.facts, note: "Mail [e-mail]" },
        "trace-1": { ...second.facts, covered: true },
      });
    });
  },
  [returns],
);
