import { createClient } from "@overrule/client";
import { people } from "@overrule/db";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { decided } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("consent", (app) => {
  const capture = () => app.browser("ada")("POST /v1/traces", { traces: [decided("pay")] });
  const consent = (granted) => app.browser("ada")("POST /v1/consent", { granted });

  it("stores nothing of a person who declines, not even who they are", async () => {
    expect(await consent(false)).toEqual({ capturing: false, basis: null });
    await expect(capture()).rejects.toMatchObject({ status: 403, code: "no_consent" });
    expect(await app.traces()).toEqual([]);
    expect(await app.store.db.select().from(people).where(eq(people.tenant, app.tenant))).toEqual([]);
  });

  it("captures from consent until it is withdrawn", async () => {
    await consent(true);
    await capture();
    await consent(false);
    await expect(capture()).rejects.toMatchObject({ code: "no_consent" });
    expect(await app.traces()).toHaveLength(1);
  });

  const inMinutes = (minutes) => Object.assign(app, { ahead: minutes * 60_000 });
  const ids = async () => (await app.traces()).map(({ id }) => id).sort();
  const withdrawn = (minutes) =>
    app.browser("ada")("POST /v1/consent", { granted: false, withdrawnMsAgo: minutes * 60_000 });
  const decide = (id, person = "ada") =>
    app.browser(person)("POST /v1/traces", {
      traces: [{ id, kind: "expense", caseId: id, decided: { decision: "pay" } }],
    });

  it("erases what a person decided after a withdrawal that arrives late, and takes it again with new consent", async () => {
    await consent(true);
    await app.browser("bo")("POST /v1/consent", { granted: true });
    await decide("before");
    inMinutes(10);
    await decide("after");
    await decide("bos", "bo");
    await withdrawn(5);
    expect(await ids()).toEqual(["before", "bos"]);
    await consent(true);
    expect(await decide("after")).toMatchObject({ created: 1 });
  });

  it("keeps what was decided under newer consent when an older withdrawal arrives", async () => {
    inMinutes(10);
    await consent(true);
    inMinutes(11);
    await decide("consented");
    await withdrawn(5);
    expect(await ids()).toEqual(["consented"]);
  });

  it("does not let the middleware store an answer that may be from the withdrawn time", async () => {
    const caller = { tenant: app.tenant, roles: ["capture"], server: true, session: { person: "ada", roles: [] } };
    const middleware = createClient({
      url: "http://host.test",
      fetch: (...args) => app.handler(new Request(...args), caller),
    });
    const send = (id, half) => middleware("POST /v1/traces", { traces: [{ id, kind: "expense", ...half }] });
    await consent(true);
    await send("old", { proposed: { decision: "refuse" } });
    await consent(false);
    inMinutes(1);
    await consent(true);
    await send("new", { proposed: { decision: "refuse" } });
    for (const id of ["old", "new"]) await send(id, { decided: { decision: "pay" } });
    expect((await app.traces()).filter(({ actor }) => actor).map(({ id }) => id)).toEqual(["new"]);
  });

  it("exports and erases an undone decision with the rest of a person's", async () => {
    await consent(true);
    await decide("undone");
    const undo = { id: "undone", kind: "expense", revision: 1, steps: [{ id: "u", by: "person", type: "undo" }] };
    await app.browser("ada")("POST /v1/traces", { traces: [undo, { ...undo, id: "only-undo" }] });
    const { traces } = await app.browser("ada")("POST /v1/me/export", {});
    expect(traces.map(({ id, decided }) => [id, decided]).sort()).toEqual([
      ["only-undo", null],
      ["undone", null],
    ]);
    await app.browser("ada")("POST /v1/me/erase", {});
    expect(await app.traces()).toEqual([]);
  });

  it("keeps no steps of a person in a trace that has become another's", async () => {
    for (const [revision, person] of ["ada", "bo"].entries()) {
      const steps = [{ id: `by-${person}`, by: "person", type: "decision", name: "pay" }];
      await app.send({ id: "t", kind: "expense", decided: { decision: "pay" }, actor: person, revision, steps });
    }
    expect(await app.traces()).toMatchObject([{ actor: "bo", steps: [{ id: "by-bo" }] }]);
  });

  it("shows the distiller random ids in place of people", async () => {
    await app.send(decided("pay", {}, { actor: "ada", actorName: "Ada", subject: "customer-7" }));
    const { traces } = await app.as("distiller")("GET /v1/traces", {});
    const random = expect.stringMatching(/^[0-9a-f-]{36}$/);
    expect(traces).toMatchObject([{ actor: random, subject: random, actorName: null }]);
  });
});
