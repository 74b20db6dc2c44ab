import { defineKind } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

const kind = defineKind({
  ...expense,
  facts: expense.facts.extend({ Date_Of_Birth: z.iso.date(), employeeId: z.int() }),
  steps: { ask: "ask about their religion" },
  limits: [{ never: "pay", when: [{ fact: "total", op: "above", value: 5000 }] }],
});
const WITHIN = { ...LONG_TRIPS, trigger: [...LONG_TRIPS.trigger, { fact: "total", op: "atMost", value: 5000 }] };

withRuntime(
  "the guards",
  (app) => {
    const flags = async () => (await app.admin("GET /v1/flags", {})).flags;
    const propose = (lesson, wording) => app.admin("POST /v1/lessons", { kind: "expense", lesson, wording });

    it.each([
      ["protected_trait", { exceptions: [[{ fact: "Date_Of_Birth", op: "below", value: "1960-01-01" }]] }],
      ["protected_trait", { steps: ["ask"] }],
      ["protected_trait", {}, { title: "Pay women first", symptom: "Trips were refused.", rootCause: "Unknown." }],
      ["identifier", { exceptions: [[{ fact: "employeeId", op: "atMost", value: 7 }]] }],
      ["free_text", { exceptions: [[{ fact: "note", op: "in", value: ["hello"] }]] }],
      ["limit", LONG_TRIPS],
    ])("block a lesson for %s, also an admin's, and record why", async (cause, change, wording) => {
      await app.send(decided("pay"));
      for (const _ of ["once", "again"])
        await expect(propose({ ...WITHIN, ...change }, wording)).rejects.toMatchObject({
          status: 422,
          code: "blocked",
        });
      expect(await app.lessons()).toEqual([]);
      expect(await flags()).toMatchObject([{ type: "blocked", cause }]);
    });

    it("block clean conditions whose evidence cites a protected trait", async () => {
      await app.send(times(3, () => decided("pay", {}, { reason: "a good Catholic family" })));
      await expect(propose(WITHIN)).rejects.toThrow("cite religion");
    });

    it("run again at approval, on the kind as it is then", async () => {
      await app.send(decided("pay"));
      const { lesson } = await propose(WITHIN);
      await app.admin("POST /v1/kinds", { spec: { ...kind.spec, protected: ["nights"] } });
      await expect(app.approve(lesson)).rejects.toMatchObject({ status: 409, code: "blocked" });
    });

    it("leave to replay a lesson that contradicts its own evidence, which fails and cannot be approved", async () => {
      await app.send(times(5, () => decided("pay")));
      const { lesson } = await propose({ ...WITHIN, action: { decision: "refuse" } });
      expect(lesson.replay.verdict).toBe("fail");
      await expect(app.approve(lesson)).rejects.toMatchObject({ code: "replay_failed" });
    });

    it("drop a reported flag that the decisions do not bear out, and hide a dismissed one until it grows", async () => {
      await app.send(decided("pay", {}, { id: "t" }));
      const report = (type, count) =>
        app.as("distiller")("POST /v1/flags", {
          kind: "expense",
          flags: [{ type, lesson: WITHIN, count, traceIds: ["t"] }],
        });
      await report("blocked", 1);
      await report("disagreement", 1);
      expect(await flags()).toEqual([]);
      await report("ambiguous", 1);
      await app.admin("POST /v1/flags/{id}/dismiss", (await flags())[0]);
      expect(await flags()).toEqual([]);
      await report("ambiguous", 2);
      expect((await app.admin("GET /v1/flags/{id}", (await flags())[0])).traces).toMatchObject([{ id: "t" }]);
    });
  },
  [kind],
);
