import { audit, lessonVersions } from "@overrule/db";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { decided, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("a lesson's life", (app) => {
  const end = (how, lesson) => app.admin(`POST /v1/lessons/{id}/versions/{version}/${how}`, lesson);

  it("is replayed by the runtime over the decisions that it matches", async () => {
    await app.send(
      times(3, () => decided("pay", {}, { reason: "long trip", actor: "ada" })),
      decided("refuse"),
      times(2, () => decided("pay", {}, { proposed: { decision: "pay" } })),
      decided("query"),
      decided("pay", { nights: 1 }),
      decided("pay", {}, { decided: undefined }),
    );
    const lesson = await app.propose(LONG_TRIPS);
    expect(lesson.replay).toMatchObject({ fixed: 3, broken: 1, agrees: 2, missed: 1, decisions: 8, verdict: "thin" });
    expect(lesson.sentences.why).toBe('3 corrections by 1 person: "long trip"');
  });

  it("reaches the agent only between approval and withdrawal, all of it on record", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    expect((await app.recall(FACTS)).decision).toBeNull();
    await app.approve(lesson);
    expect((await app.recall(FACTS)).decision).toBe("pay");
    await end("withdraw", lesson);
    expect((await app.recall(FACTS)).decision).toBeNull();
    const log = await app.store.db.select().from(audit).where(eq(audit.tenant, app.tenant)).orderBy(audit.id);
    expect(log.map(({ event }) => event)).toEqual([
      "kind.registered",
      "lesson.proposed",
      "lesson.active",
      "lesson.retired",
    ]);
  });

  it("stops for one person who says to forget it, and for everyone when a reviewer does", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    await app.approve(lesson);
    const forget = (person, role) =>
      app.browser(person, [role])("POST /v1/lessons/{id}/versions/{version}/forget", lesson);
    const decisionFor = async (person) =>
      (await app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, person })).decision;

    expect(await forget("ada", "capture")).toEqual({ outcome: "muted" });
    expect([await decisionFor("ada"), await decisionFor("bob")]).toEqual([null, "pay"]);
    expect(await app.lessons()).toMatchObject([{ status: "active", forgottenBy: 1 }]);
    expect(await forget("eve", "reviewer")).toEqual({ outcome: "suspended" });
    expect(await decisionFor("bob")).toBeNull();
  });

  it("waits in the inbox once someone mutes it, until they undo that or a reviewer renews it", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    await app.approve(lesson);
    const ada = app.browser("ada");
    const forget = () => ada("POST /v1/lessons/{id}/versions/{version}/forget", lesson);
    const inbox = async () => (await app.admin("GET /v1/inbox", {})).items;

    await forget();
    expect(await inbox()).toMatchObject([{ type: "flagged", id: lesson.id }]);
    expect((await ada("GET /v1/me", {})).muted).toMatchObject([{ id: lesson.id, title: lesson.sentences.title }]);
    await ada("POST /v1/lessons/{id}/versions/{version}/unmute", lesson);
    expect(await inbox()).toEqual([]);
    expect(await app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, person: "ada" })).toMatchObject({
      decision: "pay",
    });

    await forget();
    await app.approve((await app.lessons())[0]);
    expect(await inbox()).toEqual([]);
    expect(await app.admin("POST /v1/recall", { kind: "expense", facts: FACTS, person: "ada" })).toMatchObject({
      decision: null,
    });
  });

  it("needs a confirmation when it is thin", async () => {
    await app.send(decided("pay"));
    const lessons = [await app.propose(LONG_TRIPS)];
    await expect(app.admin("POST /v1/lessons/approve", { lessons, lawful: true, as: "Ada" })).rejects.toMatchObject({
      code: "thin",
    });
  });

  it("is replayed again at approval, and a failing one stops its whole batch", async () => {
    await app.send(decided("pay"), decided("query", { nights: 0, hasReceipt: false }));
    const sound = await app.propose({
      trigger: [{ fact: "hasReceipt", op: "is", value: false }],
      action: { decision: "query" },
    });
    const overtaken = await app.propose(LONG_TRIPS);
    await app.send(times(3, () => decided("refuse")));
    await expect(app.approve(sound, overtaken)).rejects.toMatchObject({ code: "replay_failed" });
    expect(await app.lessons("active")).toEqual([]);
  });

  it("gives the second of two reviewers a conflict that says what changed", async () => {
    await app.send(decided("pay"));
    const lesson = await app.propose(LONG_TRIPS);
    await end("reject", lesson);
    await expect(app.approve(lesson)).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining("it is now rejected"),
    });
  });

  it("is not proposed twice, nor again after rejection until there is new evidence", async () => {
    await app.send(decided("pay"));
    const [lesson] = await Promise.all([app.propose(LONG_TRIPS), app.propose(LONG_TRIPS)]);
    await end("reject", lesson);
    await app.propose(LONG_TRIPS);
    expect(await app.lessons()).toHaveLength(1);
    await app.send(decided("pay"));
    expect((await app.propose(LONG_TRIPS)).status).toBe("proposed");
  });

  it.each([
    [{ trigger: [{ fact: "mood", op: "missing" }] }, 'no fact "mood"'],
    [{ trigger: [{ fact: "grade", op: "atLeast", value: 3 }] }, 'does not suit the choice "grade"'],
    [{ action: { decision: "shrug" } }, 'no decision "shrug"'],
  ])("is refused where it does not fit its kind", async (change, message) => {
    await expect(app.propose({ ...LONG_TRIPS, ...change })).rejects.toMatchObject({
      status: 422,
      message: expect.stringContaining(message),
    });
  });

  it("cannot be rewritten in the database, and neither can the audit log", async () => {
    await app.send(decided("pay"));
    await app.propose(LONG_TRIPS);
    const refused = (words) => ({ cause: { message: expect.stringContaining(words) } });
    await expect(app.store.db.update(lessonVersions).set({ content: {} })).rejects.toMatchObject(
      refused("never changes"),
    );
    await expect(app.store.db.delete(audit)).rejects.toMatchObject(refused("append-only"));
  });
});
