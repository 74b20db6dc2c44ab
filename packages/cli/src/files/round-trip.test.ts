import { writeFileSync } from "node:fs";
import { traces as table } from "@overrule/db";
import { eq, getTableColumns } from "drizzle-orm";
import { expect, it } from "vitest";
import { jsonLines } from "../../../../test/cli.ts";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { decided, expense, FACTS } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { useServed } from "../../../../test/served.ts";

const app = useRuntime(useDatabase(), []);
const { overrule } = useServed(app);

const saved = (text) => {
  const file = scratchPath(".jsonl");
  writeFileSync(file, text);
  return file;
};

/** Every column of every trace, with the host's ids and names in place of the random ids of people. */
async function storedRows() {
  const rows = await app.store.db.select().from(table).where(eq(table.tenant, app.tenant)).orderBy(table.seq);
  const viewed = await app.traces();
  const whole = rows.map(({ tenant, seq, ...row }, index) => {
    const { actor, actorName, subject } = viewed[index];
    return { ...row, actor, actorName, subject };
  });
  // Only the order within a kind counts.
  return whole.sort((a, b) => a.kind.localeCompare(b.kind));
}

async function storeTracesOfEverySort() {
  const { spec } = expense;
  const reply = {
    ...spec,
    name: "reply",
    state: [],
    facts: [],
    stakes: undefined,
    parameters: [{ name: "text", type: "text" }],
    editable: "text",
  };
  for (const one of [spec, reply]) await app.admin("POST /v1/kinds", { spec: one });
  const lesson = { id: "L1", version: 1 };
  await app.send({
    id: "whole",
    kind: "expense",
    caseId: "claim-1",
    subject: "guest-1",
    facts: { ...FACTS, spentOn: "2024-02-03", note: "write to ann@example.com" },
    proposed: { decision: "refuse" },
    rationale: "over the limit",
    recalled: [lesson],
    holdout: [lesson],
    checked: { outcome: "stopped", objections: [{ cause: "unavailable", lesson: null }] },
  });
  const decision = {
    id: "from-the-page",
    kind: "expense",
    caseId: "claim-1",
    decided: { decision: "pay", paid: 400 },
    reason: "just this once, call +44 20 7946 0958 about it",
    oneOff: true,
    missedSteps: ["ledger"],
    steps: [{ id: "s1", by: "agent", type: "state", values: { stage: "review" } }],
    revision: 2,
  };
  const page = app.browser("ann", ["capture"], { name: "Ann", teams: ["emea"], basis: "contract" });
  await page("POST /v1/traces", { traces: [decision, decided("pay")] });
  await app.admin("POST /v1/corrections/not-evidence", { kind: "expense", id: "whole", why: "test", as: "Rita" });
  await app.send({
    id: "draft",
    kind: "reply",
    proposed: { decision: "pay", text: "We are very sorry that the parcel came late, and we will look into it." },
    decided: { decision: "pay", text: "We regret that the parcel came late, and we will look into it." },
  });
  // Two traces of one case that would be taken for each other's halves.
  await app.send({ id: "asked", kind: "expense", proposed: { decision: "refuse" } });
  await app.send({ id: "answered", kind: "expense", caseId: "claim-2", decided: { decision: "pay" } });
  await app.send({ id: "asked", kind: "expense", caseId: "claim-2", proposed: { decision: "refuse" } });
  const instruction = { text: "Always check the ledger first", request: "Pay it", conversation: "c", about: "asked" };
  await app.send({ id: "said", kind: "expense", actor: "ann", instruction: { ...instruction, next: "answered" } });

  const facts = spec.facts.filter(({ name }) => name !== "nights");
  await app.admin("POST /v1/kinds", { spec: { ...spec, facts, steps: [], state: [], decisions: ["refuse", "query"] } });
  await app.send(decided("query"));
}

it("imports an export into an empty database with every column as it was", async () => {
  await storeTracesOfEverySort();
  const [before, kinds] = [await storedRows(), await app.admin("GET /v1/kinds", {})];
  // A new column fails here until a trace above fills it, and below until the export carries it.
  const isFilled = (value) => Boolean(value) && value.length !== 0;
  const { tenant, seq, ...columns } = getTableColumns(table);
  expect(Object.keys(columns).filter((name) => !before.some((row) => isFilled(row[name])))).toEqual([]);
  const file = saved((await overrule("traces", "export")).stdout);

  app.tenant = crypto.randomUUID();
  app.ahead = 3_600_000;
  expect(await overrule("traces", "import", file)).toMatchObject({ code: 0, stderr: "Imported 7 traces.\n" });
  expect(await storedRows()).toEqual(before);
  expect(await app.admin("GET /v1/kinds", {})).toEqual(kinds);

  expect((await overrule("traces", "import", file)).stderr).toBe("Imported 0 traces; 7 were there already.\n");
  expect(await storedRows()).toEqual(before);
});

const LINE = { ...decided("pay"), format: 1, kindVersion: 3, receivedAt: "2026-01-02T03:04:05.000Z" };

it("takes a line whose nulls were left out, and adds its mark and teams to a trace that lacks them", async () => {
  await app.admin("POST /v1/kinds", { spec: expense.spec });
  const checked = { outcome: "stopped", objections: [{ cause: "unavailable" }] };
  await app.send({ ...LINE, checked, reason: "ask ann@example.com" });
  expect(await app.send({ ...LINE, teams: ["emea"], notEvidence: "mistake" })).toMatchObject({ updated: 1 });
  expect(await app.traces()).toMatchObject([
    {
      kindVersion: 1,
      teams: ["emea"],
      notEvidence: "mistake",
      reason: "ask [e-mail]",
      checked: { objections: [{ lesson: null }] },
    },
  ]);
});

it("lets only an admin restore marks and teams", async () => {
  await app.admin("POST /v1/kinds", { spec: expense.spec });
  const traces = [{ ...LINE, teams: ["board"], notEvidence: "mistake" }];
  await expect(app.as("capture")("POST /v1/traces", { traces })).rejects.toMatchObject({ status: 403 });
  await app.browser("ann", ["capture"], { basis: "contract" })("POST /v1/traces", { traces });
  expect(await app.traces()).toMatchObject([{ teams: [], notEvidence: null }]);
});

it("stores nothing of a file with a line that is cut off", async () => {
  await app.admin("POST /v1/kinds", { spec: expense.spec });
  const line = JSON.stringify(LINE);
  const { code, stderr } = await overrule("traces", "import", saved(`\ufeff${line}\r\n${line.slice(0, 40)}`));
  expect([code, stderr]).toEqual([1, expect.stringContaining("line 2: this is not JSON")]);
  expect(jsonLines((await overrule("traces", "export")).stdout)).toEqual([]);
});
