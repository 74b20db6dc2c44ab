import { randomUUID } from "node:crypto";
import { afterAll, beforeEach, expect, it } from "vitest";
import { envOf, runCli } from "../../../test/cli.ts";
import { newFolder } from "../../../test/databases.ts";
import { decided, expense, FACTS, times } from "../../../test/expense.ts";
import { createOverrule } from "./create-overrule.ts";

const database = newFolder();
const overrule = createOverrule({ kinds: [expense], identify: () => null, database });
afterAll(overrule.close);

const correction = {
  traceId: "c1",
  case: { id: "claim 1", facts: { ...FACTS, passport: "undeclared" } },
  decided: { decision: "pay" },
  reason: "Five nights away, says ada@example.com",
};
const proposed = { decision: "refuse" };
let tenant;
beforeEach(() => {
  tenant = randomUUID();
});

it("refuses a database given as a bare string, without repeating it", () => {
  expect(() => createOverrule({ identify: () => null, database: "postgres://ada:secret@db/app" })).toThrow(
    /^`database` must be `{ url }` for Postgres, or `{ folder }`\.$/,
  );
});

/** The loop up to the proposal, less what is left out. A reviewer has been seen to reject another lesson. */
async function reportWithout(left) {
  const client = overrule.client(tenant);
  if (left !== "replayCases")
    await client("POST /v1/traces", { traces: times(6, (n) => decided("refuse", { nights: n % 3 })) });
  const other = { trigger: [], action: { decision: "query" } };
  const { lesson } = await client("POST /v1/lessons", { kind: "expense", lesson: other, as: "Rae" });
  if (left !== "approver") await client("POST /v1/lessons/{id}/versions/{version}/reject", { ...lesson, as: "Rae" });

  const imported = decided("pay", {}, { id: "c1", reason: correction.reason });
  if (left === "eventStream") await client("POST /v1/traces", { traces: [imported] });
  else await overrule.record(expense, { ...correction, proposed, tenant });
  if (left !== "proposer") await overrule.distill({ tenant });
  return overrule.report(expense, { traceId: "c1", tenant });
}

it("gives the trace, lesson, preflight, replay, approval and installed version, also on the command line", async () => {
  tenant = "default";
  await reportWithout();
  const { lessons } = await overrule.client()("GET /v1/lessons", { status: "proposed" });
  await overrule.client()("POST /v1/lessons/approve", { lessons, lawful: true, acceptThin: true, as: "Rae" });
  const report = await overrule.report(expense, { traceId: "c1" });
  expect(report).toMatchObject({
    trace: { facts: FACTS, proposed, reason: "Five nights away, says [e-mail]" },
    lesson: { id: "L2", action: { decision: "pay" } },
    preflight: { ready: true },
    replay: { fixed: 1, broken: 0 },
    approval: { status: "active", by: "Rae" },
    installed: { id: "L2", version: 1 },
  });
  const { stdout } = await runCli(envOf(database), "report", "c1", "--kind", "expense");
  expect(stdout).toMatch(/^Lesson L2, version 1, is installed\.\n.*\nInstalled +L2, version 1\n$/s);
});

it.each([
  ["eventStream", "event stream", "L2"],
  ["proposer", "separate proposer", null],
  ["replayCases", "replay cases", "L2"],
  ["approver", "human approver", "L2"],
])("is proposal-only without the %s", async (left, words, id) => {
  const report = await reportWithout(left);
  expect(report).toMatchObject({
    trace: { id: "c1" },
    lesson: { id, text: expect.stringContaining("nights is at least") },
    approval: id && { status: "proposed" },
    installed: "proposal-only",
    summary: expect.stringContaining(`Missing: ${words}.`),
  });
  expect((await overrule.client(tenant)("GET /v1/lessons", {})).lessons).toHaveLength(id ? 2 : 1);
});

it("is proposal-only without a store, and still minimized and redacted", async () => {
  const storeless = createOverrule({ kinds: [expense], identify: () => null, database: { url: "not a database" } });
  const report = await storeless.report(expense, { ...correction, proposed });
  expect(report).toMatchObject({
    stored: false,
    lesson: { id: null, action: { decision: "pay" } },
    preflight: { capabilities: { store: { state: "missing" } } },
    installed: "proposal-only",
  });
  expect(JSON.stringify(report)).not.toMatch(/example\.com|undeclared/);
});
