import { beforeEach, expect, it } from "vitest";
import { FACTS } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("a colleague's decision", (app) => {
  const send = (person, half) =>
    app.browser(person)("POST /v1/traces", { traces: [{ kind: "expense", caseId: "c1", facts: FACTS, ...half }] });
  const unexplained = async (person) =>
    (await app.browser(person)("POST /v1/me/unexplained", { kind: "expense", caseId: "c1" })).decided;
  const by = async (actor) => (await app.traces()).filter((trace) => trace.actor === actor);
  const undo = { id: "u", by: "person", type: "undo" };
  const proposed = { decision: "refuse" };
  const pay = { decision: "pay" };

  beforeEach(async () => {
    for (const person of ["ada", "bo"]) await app.browser(person)("POST /v1/consent", { granted: true });
    await send("ada", { id: "first", proposed, decided: pay, reason: "a long trip", revision: 1 });
  });

  it.each([
    ["a page of their own", "second"],
    ["the same thread", "first"],
  ])("stays on record, as no evidence, when someone reopens it from %s", async (_, id) => {
    await send("bo", { id, steps: [undo], revision: 2 });
    expect(await send("bo", { id, steps: [undo], revision: 2 })).toMatchObject({ unchanged: 1 });
    await send("bo", { id: "after a reload", decided: pay, revision: 3 });

    expect(await by("ada")).toMatchObject([{ decided: pay, reason: "a long trip", notEvidence: "reopened" }]);
    expect(await by("bo")).toMatchObject([{ proposed, decided: pay, reason: null, notEvidence: null }]);
    expect([await unexplained("ada"), await unexplained("bo")]).toEqual([null, pay]);
  });

  it("is reopened once by an undo that is sent twice from a page with its own proposal", async () => {
    const half = { id: "second", proposed, steps: [undo], revision: 2 };
    await send("bo", half);
    await send("ada", { id: "third", proposed, decided: pay, reason: "again", revision: 3 });
    expect(await send("bo", half)).toMatchObject({ unchanged: 1 });
    expect(await by("ada")).toMatchObject([{ notEvidence: "reopened" }, { reason: "again", notEvidence: null }]);
  });

  it("is reopened by the host's server, which names nobody", async () => {
    const reopen = (caseId) => app.admin("POST /v1/traces/reopen", { kind: "expense", caseId });
    expect(await reopen("c2")).toEqual({ reopened: false });
    expect([await reopen("c1"), await reopen("c1")]).toEqual([{ reopened: true }, { reopened: false }]);
    expect(await app.traces()).toMatchObject([{ actor: "ada", reason: "a long trip", notEvidence: "reopened" }]);
  });

  it("keeps its reason when someone else gives one for the case", async () => {
    await send("bo", { id: "second", reason: "a guess", revision: 2 });
    expect(await by("ada")).toMatchObject([{ reason: "a long trip" }]);
  });
});
