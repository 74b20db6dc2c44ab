import { randomUUID } from "node:crypto";
import { allVersions, lessonVersions, migrations } from "@overrule/db";
import { eq, sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { migrate } from "../store/migrate.ts";

const app = useRuntime(useDatabase());

const habitOf = (nights) => ({
  trigger: [{ fact: "nights", op: "atLeast", value: nights }],
  exceptions: [[{ fact: "total", op: "above", value: 5000 }]],
  action: { decision: "pay" },
  steps: [],
});
const ada = (route, input = {}) => app.browser("ada")(route, input);
const recallFor = (person) => app.as("agent")("POST /v1/recall", { kind: "expense", facts: FACTS, person });
const rows = () => app.store.db.select().from(allVersions).where(eq(allVersions.tenant, app.tenant));

/** Ada pays long trips, which her colleagues refuse. */
async function proposed() {
  await app.send(times(60, (n) => decided(n % 3 ? "refuse" : "pay", {}, { actor: ["ada", "bob", "cy"][n % 3] })));
  const { id } = await app.admin("POST /v1/preferences", { kind: "expense", actor: "ada", habit: habitOf(1) });
  expect(id).toMatch(/^P/);
  return { id, version: 1 };
}

it("migrates the preferences of release 0.1.0 whole, in every status, edited or not", async () => {
  const { db } = app.store;
  await db.execute(sql`drop schema overrule cascade`);
  await migrate(db, migrations.slice(0, 2));
  const person = randomUUID();
  const contrast = { made: 8, of: 9, others: 2, leftAlone: 16 };
  const stored = ["proposed", "active", "declined", "stopped"].flatMap((status, n) =>
    [1, 4].map((version) => ({
      id: `P${status}${version}`,
      version,
      kind: "expense",
      status,
      habit: habitOf(version),
      contrast,
      proposedAt: new Date(Date.UTC(2026, 0, 20 - n, 10 - version)).toISOString(),
      changedAt: new Date(Date.UTC(2026, 1, 1 + n)).toISOString(),
    })),
  );
  const json = (value) => sql`${JSON.stringify(value)}::text::jsonb`;
  await db.execute(sql`insert into overrule.kinds (tenant, name, version, spec, current)
    values (${app.tenant}, 'expense', 1, ${json(expense.spec)}, true)`);
  await db.execute(sql`insert into overrule.people (tenant, id, host_id) values (${app.tenant}, ${person}, 'ada')`);
  for (const { id, version, status, habit, proposedAt, changedAt } of stored)
    await db.execute(sql`insert into overrule.preferences
      (tenant, id, version, person, kind, kind_version, status, habit, proposal, contrast, proposed_at, changed_at)
      values (${app.tenant}, ${id}, ${version}, ${person}, 'expense', 1, ${status}, ${json(habit)}, ${json(habitOf(1))},
        ${json(contrast)}, ${proposedAt}, ${changedAt})`);
  await migrate(db);

  const { records } = await ada("POST /v1/me/export");
  expect(records.preferences).toEqual(stored.map((one) => ({ ...one, kindVersion: 1, proposal: habitOf(1) })));
  expect(await ada("GET /v1/me")).toMatchObject({ preferences: stored, records: { preferences: 8 } });
  expect((await recallFor("ada")).preferences.map(({ id }) => id)).toEqual(["Pactive1", "Pactive4"]);
  expect(await app.lessons()).toEqual([]);
  const confirm = (id) => ada("POST /v1/me/preferences/{id}/confirm", { id, version: 4 });
  expect(await confirm("Pdeclined4")).toMatchObject({ status: "active" });
  await expect(confirm("Pstopped4")).rejects.toMatchObject({ code: "preference_stopped" });
});

it("is out of reach of everything that reviewers do with lessons", async () => {
  const preference = await proposed();
  const reviewersView = () =>
    Promise.all(
      ["GET /v1/lessons", "GET /v1/inbox", "GET /v1/inbox/count", "GET /v1/corrections", "GET /v1/results"].map(
        async (route) => JSON.stringify(await app.admin(route, {})),
      ),
    );
  const whileProposed = await reviewersView();
  await expect(app.approve({ ...preference, replay: { verdict: "pass", fixed: 20, broken: 0 } })).rejects.toMatchObject(
    {
      code: "unknown_lesson",
    },
  );
  await ada("POST /v1/me/preferences/{id}/confirm", preference);
  expect(await reviewersView()).toEqual(whileProposed);
  expect(whileProposed.join()).not.toContain(preference.id);

  const before = await rows();
  const refused = [
    ...["reject", "withdraw", "forget"].map((verb) => [`POST /v1/lessons/{id}/versions/{version}/${verb}`, preference]),
    ["POST /v1/lessons", { kind: "expense", lesson: LONG_TRIPS, revises: preference.id }],
    ["POST /v1/lessons", { kind: "expense", lesson: { ...LONG_TRIPS, overrides: [preference.id] } }],
  ];
  for (const [route, input] of refused)
    await expect(app.admin(route, { ...input, as: "Rex" }), route).rejects.toMatchObject({ code: "unknown_lesson" });
  const ofTenant = eq(lessonVersions.tenant, app.tenant);
  await app.store.db.update(lessonVersions).set({ status: "retired" }).where(ofTenant);
  await app.store.db.delete(lessonVersions).where(ofTenant);
  expect(await rows()).toEqual(before);

  const proposal = { kind: "expense", facts: FACTS, person: "ada", proposed: { decision: "refuse" } };
  expect(await recallFor("ada")).toMatchObject({ decision: "pay", lessons: [] });
  expect(await app.as("agent")("POST /v1/check", proposal)).toMatchObject({ outcome: "clear" });
  expect((await app.propose(LONG_TRIPS)).id).toBe("L1");
});

it("cannot be stored as anything but advice for its owner", async () => {
  await proposed();
  const [row] = await rows();
  const refusal = (words) => ({ cause: { message: expect.stringContaining(words) } });
  const others = [{ type: "tenant" }, { type: "person", id: randomUUID() }].map((scope) => ({ scope }));
  for (const change of [{ level: "gate" }, { level: undefined }, { overrides: ["L1"] }, ...others])
    await expect(
      app.store.db.insert(allVersions).values({ ...row, id: "Pother", content: { ...row.content, ...change } }),
    ).rejects.toMatchObject(refusal("preference_is_own_advice"));
  await expect(app.store.db.update(allVersions).set({ owner: null })).rejects.toMatchObject(refusal("never changes"));
});

it("keeps only the proposal and the latest edit, and loses both with its owner", async () => {
  const { id } = await proposed();
  await ada("POST /v1/me/preferences/{id}/confirm", { id, version: 1 });
  for (const version of [1, 2, 3])
    await ada("POST /v1/me/preferences/{id}/edit", { id, version, habit: habitOf(version + 1) });
  expect((await rows()).map(({ version, status }) => `${version} ${status}`).sort()).toEqual(["1 retired", "4 active"]);
  expect((await ada("POST /v1/me/export")).records).toMatchObject({
    preferences: [{ version: 4, habit: habitOf(4), proposal: habitOf(1) }],
    lessonsForThem: [],
  });
  await ada("POST /v1/me/erase");
  expect(await rows()).toEqual([]);
});
