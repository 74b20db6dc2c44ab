import { randomUUID } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { readFolder } from "./folder.ts";
import { pullLessons } from "./pull.ts";
import { pushLessons } from "./push.ts";

const app = useRuntime(useDatabase(), []);

const SPEC = {
  ...expense.spec,
  facts: [...expense.spec.facts, { name: "vendor", type: "choice", open: true, key: true, choices: [] }],
  parameters: [...expense.spec.parameters, { name: "reply", type: "text" }],
  editable: "reply",
  state: [],
  limits: [{ never: "pay", when: [{ fact: "total", op: "above", value: 50_000 }] }],
};
const CAPPED = { ...LONG_TRIPS, trigger: [...LONG_TRIPS.trigger, { fact: "total", op: "atMost", value: 2000 }] };
const NO_RECEIPT = { trigger: [{ fact: "hasReceipt", op: "is", value: false }], action: { decision: "query" } };
const JUNIORS = { trigger: [{ fact: "grade", op: "in", value: ["junior"] }], action: { decision: "refuse" } };
const ROWS = [
  { value: "007", decision: "refuse" },
  { value: "Acme, Inc.", decision: "query" },
  { value: "no", decision: "query" },
];
const TABLE = { trigger: [], action: { decision: null }, table: { key: "vendor", rows: ROWS } };
const WORDS = "Mention the travel portal before you mention the helpdesk.";
const NOTE = { trigger: [], action: { decision: null }, note: { text: WORDS } };

/** A tenant stands for an installation. */
async function installation(lessons = [], spec = SPEC) {
  const tenant = randomUUID();
  const admin = app.as("admin", tenant);
  const all = async (status) => (await admin("GET /v1/lessons", { status })).lessons;
  const site = {
    admin,
    as: (role) => app.as(role, tenant),
    all,
    active: async () => (await all("active")).map(({ id, version }) => `${id}@${version}`),
    async approve(lesson, revises) {
      const proposed = await admin("POST /v1/lessons", { kind: "expense", lesson, revises, as: "Rosalind" });
      const approval = { lessons: [proposed.lesson], lawful: true, acceptThin: true, as: "Rosalind", qualified: true };
      await admin("POST /v1/lessons/approve", approval);
    },
    withdraw: (id, version = 1) => admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { id, version }),
    decide: async (facts) =>
      (await admin("POST /v1/recall", { kind: "expense", facts: { ...FACTS, ...facts } })).decision,
    async pull(folder = scratchPath(), options = {}) {
      site.pulled = (await pullLessons(admin, folder, options)).files.map(({ name, change }) => `${change} ${name}`);
      return folder;
    },
    push: async (folder, options) => pushLessons(admin, await readFolder(folder), { as: "Ada", ...options }),
  };
  if (spec) await admin("POST /v1/kinds", { spec });
  for (const lesson of lessons) await site.approve(lesson);
  return site;
}

const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const edit = (folder, name, from, to) => {
  expect(read(folder, name)).toContain(from);
  writeFileSync(join(folder, name), read(folder, name).replace(from, to));
};
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => name.includes("."))
      .map((name) => [name, read(folder, name)]),
  );
const outline = ({ changes }) =>
  changes.map(({ change, name, problem }) => [change, name, problem?.code ?? []].flat().join(" "));

describe("a pull and a push", () => {
  it("carry every form to an empty installation, with their ids and nobody's name or words", async () => {
    const staging = await installation();
    const said = { actor: "Grace Hopper", reason: "the conference ran long" };
    await staging.admin("POST /v1/traces", { traces: times(4, () => decided("pay", {}, said)) });
    await staging.approve(JUNIORS);
    await staging.withdraw("L1");
    const paid = { of: "total", share: 0.85 };
    const exceptions = [
      [{ fact: "age(spentOn)", op: "above", value: 90 }],
      [...JUNIORS.trigger, ...NO_RECEIPT.trigger],
    ];
    await staging.approve({ ...CAPPED, action: { decision: "pay", paid }, exceptions, steps: ["calendar"] });
    await staging.approve({ ...TABLE, overrides: ["L2"], scope: { type: "team", id: "emea" } });
    await staging.approve({ ...NO_RECEIPT, level: "gate" });
    await staging.approve({ ...JUNIORS, scope: { type: "person", id: "Grace Hopper" } });
    await staging.approve(NOTE);
    await staging.approve({ trigger: [], action: { decision: null }, guidance: { avoid: "per our policy" } });

    const folder = await staging.pull();
    expect(read(folder, "L2.yaml")).toBe(`# yaml-language-server: $schema=schemas/lesson.json
kind: expense
level: advise
when:
  nights: { atLeast: 4 }
  total: { atMost: 2000 }
unless:
  - age(spentOn): { above: 90 }
  - grade: { in: [ junior ] }
    hasReceipt: { is: false }
do:
  decision: pay
  paid: { of: total, share: 0.85 }
steps: [ calendar ]
`);
    expect(JSON.stringify(contents(folder))).not.toMatch(/Grace|Rosalind|conference|portal|our policy/);
    expect(await staging.push(folder)).toMatchObject({ changes: [], kinds: [], unchanged: 5 });

    const empty = await installation([], null);
    expect((await empty.push(folder, { dryRun: true })).applied).toBe(false);
    expect((await empty.admin("GET /v1/kinds", {})).kinds).toEqual([]);
    expect(outline(await empty.push(folder))).toEqual(["add L2", "add L3", "add L4", "skip L6", "skip L7"]);
    expect((await empty.all("active")).map(({ changedBy }) => changedBy)).toEqual(["Ada", "Ada", "Ada"]);
    const again = await empty.pull();
    for (const name of ["L2.yaml", "L3.yaml", "L4.yaml", "kinds/expense.yaml"])
      expect(read(again, name)).toBe(read(folder, name));
    await empty.approve(JUNIORS);
    expect(await empty.active()).toEqual(["L2@1", "L3@1", "L4@1", "L5@1"]);
  });

  it("applies edits, additions and removals together, or not at all", async () => {
    const site = await installation([CAPPED, NO_RECEIPT, TABLE]);
    await site.admin("POST /v1/traces", { traces: times(6, () => decided("refuse", { nights: 1 })) });
    const folder = await site.pull();
    rmSync(join(folder, "L2.yaml"));
    edit(folder, "L3.yaml", '"007": refuse', "007: query");
    writeFileSync(
      join(folder, "juniors.yml"),
      "kind: expense\nwhen:\n  grade: {in: [junior]}\ndo:\n  decision: refuse\n",
    );
    edit(folder, "L1.yaml", "atLeast: 4", "atLeast: 1");
    const audit = await site.admin("GET /v1/audit", {});

    const refused = await site.push(folder);
    expect(outline(refused)).toEqual(["change L1 replay_failed", "change L3", "add juniors", "remove L2"]);
    expect(refused.changes[0].replay).toMatchObject({ verdict: "fail", broken: 6 });
    expect(await site.active()).toEqual(["L1@1", "L2@1", "L3@1"]);
    expect(await site.admin("GET /v1/audit", {})).toEqual(audit);

    edit(folder, "L1.yaml", "atLeast: 1", "atLeast: 2");
    expect((await site.push(folder)).applied).toBe(true);
    expect(await site.active()).toEqual(["L1@2", "L3@2", "juniors@1"]);
    expect(await site.decide({ nights: 0, hasReceipt: false })).toBe(null);
    expect(await site.decide({ nights: 0, vendor: "007" })).toBe("query");
    expect(await site.decide({ nights: 2 })).toBe("pay");
    // With no pull in between.
    rmSync(join(folder, "juniors.yml"));
    expect(outline(await site.push(folder))).toEqual(["remove juniors"]);
  });

  it("cannot loosen the limits that guard it, or approve a high-impact lesson alone", async () => {
    const site = await installation([CAPPED]);
    const folder = await site.pull();
    edit(folder, "L1.yaml", "2000", "90000");
    await expect(site.push(folder)).rejects.toThrow(/L1.yaml:4: The lesson is blocked/);
    edit(folder, "kinds/expense.yaml", "50000", "100000");
    expect(outline(await site.push(folder))).toEqual(["change L1 blocked"]);

    edit(folder, "L1.yaml", "90000", "3000");
    await site.admin("POST /v1/kinds", { spec: { ...SPEC, impact: "high" } });
    expect(outline(await site.push(folder))).toEqual(["change L1 not_qualified"]);
    expect(outline(await site.push(folder, { qualified: true }))).toEqual(["change L1 own_evidence"]);
    expect((await site.push(folder, { qualified: true, author: "Bo" })).applied).toBe(true);
    await expect(site.push(folder, { as: undefined })).rejects.toThrow("only a person");

    const reviewer = (await installation([], null)).as("reviewer");
    await expect(pushLessons(reviewer, await readFolder(folder), { as: "Ada" })).rejects.toThrow("Only an admin");
  });

  it("refuses to overwrite what was edited, stopped or approved in the console, until a pull merges it", async () => {
    const site = await installation([CAPPED, NO_RECEIPT, TABLE]);
    const folder = await site.pull();
    const old = scratchPath();
    cpSync(folder, old, { recursive: true });
    await site.approve({ ...CAPPED, level: "verify" }, "L1");
    await site.withdraw("L2");
    await site.approve(JUNIORS);
    edit(folder, "L1.yaml", "2000", "2500");
    edit(folder, "L3.yaml", "refuse", "query # agreed on Monday");
    const conflicts = ["change L1 conflict", "add L2 conflict", "change L3", "remove L4 conflict"];
    expect(outline(await site.push(folder))).toEqual(conflicts);

    await site.pull(folder);
    expect(site.pulled).toEqual(["updated L1", "removed L2", "kept L3", "added L4"]);
    expect(read(folder, "L1.yaml.orig")).toContain("2500");
    expect(existsSync(join(folder, "L2.yaml.orig"))).toBe(false);
    edit(folder, "L4.yaml", "junior", "junior, mid");
    expect(outline(await site.push(folder))).toEqual(["change L3", "change L4"]);
    await site.pull(folder);
    expect(read(folder, "L3.yaml")).toContain("agreed on Monday");

    // A push in between does not hide the console's change from an older checkout.
    expect(outline(await site.push(old))).toEqual(conflicts);
    expect((await site.push(old, { force: true })).applied).toBe(true);
    edit(old, "L1.yaml", "2000", "1500");
    expect(outline(await site.push(old))).toEqual(["change L1"]);
  });

  it("knows a renamed file, so that it cannot undo a withdrawal, and keeps a file that was edited back", async () => {
    const site = await installation([CAPPED, NO_RECEIPT]);
    await site.approve({ ...CAPPED, level: "gate" }, "L1");
    const folder = await site.pull();
    renameSync(join(folder, "L2.yaml"), join(folder, "receipts.yaml"));
    await site.withdraw("L2");
    edit(folder, "L1.yaml", "gate", "advise");
    expect(outline(await site.push(folder))).toEqual(["change L1", "add receipts conflict"]);
    await site.pull(folder);
    expect(site.pulled).toEqual(["kept L1", "removed receipts"]);
  });

  it("does not pass over a gate whose text is withheld", async () => {
    const gate = { trigger: [], action: { decision: null }, guidance: { avoid: "per our policy" }, level: "gate" };
    const folder = await (await installation([gate])).pull();
    expect(outline(await (await installation()).push(folder))).toEqual(["skip L1 gate_withheld"]);
  });

  it("serves staging and production from one folder, although they give one id to different lessons", async () => {
    const [staging, production] = [await installation([CAPPED]), await installation()];
    await production.admin("POST /v1/lessons", { kind: "expense", lesson: JUNIORS });
    const folder = await staging.pull();
    expect((await production.push(folder)).changes).toMatchObject([{ name: "L1", id: "L2", problem: null }]);
    edit(folder, "L1.yaml", "2000", "2500");
    for (const site of [staging, production]) expect(outline(await site.push(folder))).toEqual(["change L1"]);

    await production.approve(JUNIORS);
    expect(outline(await production.push(folder))).toEqual(["remove L1 conflict"]);
    await staging.approve(NO_RECEIPT);
    await staging.pull(folder);
    await production.pull(folder);
    expect(production.pulled).toEqual(["unchanged L1", "kept L2", "added L1-2"]);
    expect(outline(await production.push(folder))).toEqual(["add L2"]);
    expect(outline(await staging.push(folder))).toEqual(["add L1-2"]);
    expect(await production.active()).toEqual(["L1@1", "L2@2", "L3@1"]);
    expect(await staging.active()).toEqual(["L1@2", "L2@1", "L1-2@1"]);
  });

  it("keeps withheld text in the installation, and takes a team's own text from the file", async () => {
    const site = await installation([NOTE]);
    const folder = await site.pull();
    edit(folder, "L1.yaml", "when:", "team: emea\nwhen:");
    const plan = await site.push(folder);
    expect(JSON.stringify(plan)).not.toContain("portal");
    expect(await site.all("active")).toMatchObject([{ version: 2, note: { text: WORDS }, scope: { id: "emea" } }]);
    expect(read(await site.pull(), "L1.yaml")).toContain("note: withheld");
    expect(read(await site.pull(undefined, { withText: true }), "L1.yaml")).toContain(WORDS);

    edit(folder, "L1.yaml", "note: withheld", "note:\n  text: Write to kim@example.com about hotels.");
    expect(outline(await site.push(folder))).toEqual(["change L1 personal_data"]);
    edit(folder, "L1.yaml", "kim@example.com", "the travel desk");
    expect((await site.push(folder)).applied).toBe(true);
    expect(read(await site.pull(), "L1.yaml")).toContain("the travel desk");
  });

  it("renews a lesson that went stale, whose file a pull leaves in place", async () => {
    const site = await installation([CAPPED]);
    const folder = await site.pull();
    app.ahead = 40 * 86_400_000;
    await site.admin("POST /v1/schedules/tick", {});
    app.ahead += 2 * 86_400_000;
    await site.admin("POST /v1/schedules/tick", {});
    expect(await site.active()).toEqual([]);
    await site.pull(folder);
    expect(outline(await site.push(folder))).toEqual(["renew L1"]);
    expect(await site.active()).toEqual(["L1@1"]);
  });

  it("applies a rename that a kind's file declares, and rewrites the other files at the next pull", async () => {
    const site = await installation([CAPPED]);
    const folder = await site.pull();
    edit(folder, "kinds/expense.yaml", "name: expense", "name: expense\nrenamed:\n  facts: { total: amount }");
    await site.pull(folder);
    expect(await site.push(folder)).toMatchObject({ applied: true, changes: [], kinds: [{ isChanged: true }] });
    expect(await site.decide({ total: undefined, amount: 100 })).toBe("pay");
    expect(await site.push(folder)).toMatchObject({ changes: [], kinds: [] });
    await site.pull(folder);
    expect(read(folder, "L1.yaml")).toContain("amount: { atMost: 2000 }");

    // The app is rolled back, which undoes the rename.
    await site.admin("POST /v1/kinds", { spec: SPEC });
    await expect(site.push(folder)).rejects.toThrow("was undone here");
    await site.pull(folder);
    expect(read(folder, "L1.yaml")).toContain("total: { atMost: 2000 }");
    expect(await site.push(folder)).toMatchObject({ changes: [], kinds: [] });
  });
});
