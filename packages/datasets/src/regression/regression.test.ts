import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { activeLessons, connectOverrule, createOfflineClient } from "@overrule/agent";
import { defineAgent } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { DAMAGED, hostOf, LOOK_UP_FIRST, SOUND, teach } from "../../../../test/desk.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { about, conversation, desk, NO_REFUND_IF_DAMAGED, refund } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { Findings } from "../import/findings.ts";
import { readFolder } from "../lesson-files/folder.ts";
import { pullLessons } from "../lesson-files/pull.ts";
import { pushLessons } from "../lesson-files/push.ts";
import { readLessons } from "../lesson-files/read-lessons.ts";
import { createCaseRunner, isCaseFile, readCaseFile, readCaseTable } from "./cases.ts";
import { testConversations } from "./conversations.ts";
import { junitReport } from "./junit.ts";
import { casesFromHistory } from "./write-cases.ts";

const app = useRuntime(useDatabase(), [expense, desk]);

const HALF = { ...LONG_TRIPS, action: { decision: "pay", paid: { of: "total", share: 0.5 } } };
const LARGE = { fact: "proposed(amount)", op: "above", value: 150 };

async function pulled() {
  const folder = scratchPath();
  await pullLessons(app.admin, folder);
  return folder;
}
function saved(extension, lines) {
  const file = scratchPath(extension);
  writeFileSync(file, lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  return new Findings(file);
}
async function run(folder, cases) {
  const set = await readLessons(folder);
  return cases.map(createCaseRunner(set.kinds[0], activeLessons(set, set.kinds[0])));
}
const failures = (results) =>
  results.flatMap(({ passed, line, expected, actual }) => (passed ? [] : `${line}: ${expected} / ${actual}`));

describe("a test of a folder", () => {
  it("compares each row's decision and parameters, and expects none of an empty cell", async () => {
    await app.approve(await app.propose(HALF));
    const rows = ["nights,total,Outcome,Outcome paid", "5,100,Pay,50", "5,100,pay,", "1,100,,"];
    const findings = saved(".csv", [...rows, "5,100,,", "1,100,pay,", "5,100,refuse,", "5,100,pay,60"]);
    const results = await run(await pulled(), await readCaseTable(findings, expense.spec, [], "outcome", {}));
    expect(failures(results)).toEqual([
      "5: no decision / pay",
      "6: pay / no decision",
      "7: refuse / pay",
      "8: pay, paid 60 / pay, paid 50",
    ]);
    const report = junitReport('a<b>&".csv', "expense", results);
    expect(report).toContain('tests="7" failures="4"');
    expect(report).toContain(
      'file="a&#60;b&#62;&#38;&#34;.csv" line="5">\n      <failure message="expected no decision',
    );
    await expect(readCaseTable(findings, expense.spec, [], "result", {})).rejects.toThrow('no column "result"');
  });

  it("refuses a file in which a fact that a lesson reads has no column, or a cell that cannot be read", async () => {
    const reading = (...rows) =>
      readCaseTable(saved(".csv", rows), expense.spec, [{ ...HALF, exceptions: [] }], "outcome", {});
    await expect(reading("nihgts,total,outcome", "5,100,")).rejects.toThrow('no column for "nights"');
    const rows = ["nights,total,hasReceipt,outcome", "1,100,yes,", "2,100,no,"];
    await expect(reading(...rows, "five,100,yes,")).rejects.toThrow('Row 4, column "nights": "five"');
    expect(await reading(...rows, "3,100,perhaps,", ",100,yes,")).toHaveLength(4);
  });

  it("writes cases that name nobody, and that fail when a lesson is deleted or widened", async () => {
    const personal = { actor: "Grace", subject: "customer-7", reason: "the conference ran long" };
    const corrected = (n) => ({
      ...decided("pay", { total: 100 + 2 * n, note: "lives by the harbour" }, personal),
      decided: { decision: "pay", paid: 50 + n },
    });
    const accepted = times(3, (n) => decided("refuse", { nights: 1 + n }));
    const unlearned = [decided("query", { nights: 0 }), decided("refuse", {}, { oneOff: true })];
    await app.send(times(4, corrected), accepted, unlearned);
    await app.approve(await app.propose(HALF));
    const folder = await pulled();
    const { lines, ...counts } = await casesFromHistory(
      app.admin,
      expense.spec,
      activeLessons(await readLessons(folder), expense.spec),
    );
    expect(counts).toEqual({ corrections: 4, accepted: 3, unlearned: 1 });
    expect(lines.join()).not.toMatch(/Grace|customer-7|conference|harbour/);

    const findings = saved(".jsonl", lines);
    expect(await isCaseFile(findings.file)).toBe(true);
    const cases = await readCaseFile(findings);
    expect(failures(await run(folder, cases))).toEqual([]);
    const file = join(folder, "L1.yaml");
    writeFileSync(file, readFileSync(file, "utf8").replace("atLeast: 4", "atLeast: 3"));
    expect(failures(await run(folder, cases))).toEqual(["7: refuse / pay"]);
    rmSync(file);
    expect(failures(await run(folder, cases))).toHaveLength(4);
  });

  it("compares an agent's calls and notes with what is expected, or with the review", async () => {
    await teach(app, NO_REFUND_IF_DAMAGED);
    const folder = await pulled();
    const note = "kind: desk\nwhen: always\nnote:\n  text: Quote the kayak insurance before any kayak booking.\n";
    writeFileSync(join(folder, "kayaks.yaml"), note);
    const set = await readLessons(folder);
    const asking = (content) => [{ role: "user", content }];
    const test = (...lines) => testConversations(createOfflineClient(set), set.kinds[0], saved(".jsonl", lines), {});
    const results = await test(
      conversation("a", DAMAGED, { outcome: "rejected" }),
      conversation("b", SOUND, { outcome: "accepted" }),
      { ...conversation("c", SOUND), expected: refund(SOUND) },
      { messages: asking("What does kayak insurance cost for a kayak booking?"), expected: { lessons: ["kayaks"] } },
      { ...conversation("e", SOUND), expected: null },
      { ...conversation("f", SOUND), expected: refund(SOUND, { amount: 1 }) },
      conversation("g", DAMAGED, { outcome: "accepted" }),
    );
    expect(results.map(({ passed }) => passed)).toEqual([true, true, true, true, false, false, false]);
    await expect(test(conversation("h", SOUND))).rejects.toThrow('Line 1: it needs "expected", or a review');

    const { lines, corrections } = await casesFromHistory(app.admin, set.kinds[0], activeLessons(set, set.kinds[0]));
    expect(corrections).toBe(4);
    rmSync(join(folder, "L1.yaml"));
    expect(failures(await run(folder, await readCaseFile(saved(".jsonl", lines))))).toHaveLength(4);
  });
});

describe("an agent with a folder and no server", () => {
  it("recalls and checks as the runtime does, and stores nothing", async () => {
    await app.approve(await app.propose({ ...HALF, level: "gate" }));
    const errors = [];
    const lessons = JSON.parse(JSON.stringify(await readLessons(await pulled())));
    const overrule = connectOverrule({ lessons, onError: (error) => errors.push(error.message) });
    const options = { case: { id: "c1", facts: FACTS } };
    expect((await overrule.recall(expense, options)).text).toBe((await app.recall(FACTS)).text);
    expect((await overrule.check(expense, { ...options, proposed: { decision: "refuse" } })).outcome).toBe("stopped");
    const obeying = { decision: "pay", paid: 450 };
    expect((await overrule.check(expense, { ...options, proposed: obeying })).outcome).toBe("clear");
    await expect(overrule.record(expense, { ...options, decided: obeying })).rejects.toThrow("Nothing can be stored");
    expect(errors).toEqual([]);
  });

  it("gives the runtime's own answer to each request", async () => {
    const capped = { trigger: [about("refund_deposit"), LARGE], action: { decision: null, amount: { atMost: 50 } } };
    await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "verify" }, { ...capped, level: "gate" }, LOOK_UP_FIRST);
    const offline = createOfflineClient(await readLessons(await pulled()));
    const refunding = (amount) => ({ decision: "refund_deposit", amount });
    const call = { kind: "desk", facts: { "rental.damaged": false }, proposed: refunding(90), tools: ["get_rental"] };
    const requests = [
      ["GET /v1/check/levels", {}],
      ["POST /v1/recall", { kind: "desk", facts: { "rental.damaged": true }, called: [] }],
      ["POST /v1/check", call],
      ["POST /v1/check", { ...call, facts: null }],
      ["POST /v1/check", { ...call, facts: { "rental.damaged": true }, tools: [] }],
      ["POST /v1/check", { ...call, proposed: refunding(200) }],
      // A second attempt that slips under the gate's condition.
      ["POST /v1/check", { ...call, firstAttempt: { proposed: refunding(200) } }],
    ];
    const outcomes = [];
    for (const request of requests) {
      const [own, served] = [await offline(...request), await app.as("agent")(...request)];
      expect(own).toEqual(served.kinds ? { kinds: served.kinds.filter(({ kind }) => kind === "desk") } : served);
      outcomes.push(own.outcome);
    }
    expect(outcomes.slice(2)).toEqual(["clear", "stopped", "flagged", "stopped", "stopped"]);
  });

  it("stops a gated tool, also under the new name that its code declares", async () => {
    await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "gate" });
    const lessons = await readLessons(await pulled());
    const renamed = defineAgent({ name: "desk", renamed: { tools: { refund_deposit: "return_deposit" } } });
    for (const [agent, name] of [
      [desk, "refund_deposit"],
      [renamed, "return_deposit"],
    ]) {
      const { handlers, refunded, errors } = hostOf(app);
      const overrule = connectOverrule({ lessons, onError: (error) => errors.push(error.message) });
      for (const record of [DAMAGED, SOUND]) {
        const own = { get_rental: handlers.get_rental, [name]: handlers.refund_deposit };
        const tools = overrule.wrapTools(own, { agent, request: {}, threadId: record.rental_id });
        await tools.get_rental({ rental_id: record.rental_id });
        await tools[name](refund(record).arguments);
      }
      expect([refunded, errors]).toEqual([[refund(SOUND).arguments], []]);
    }
  });
});

it("pushes an agent's lessons to an installation that has not discovered their fields yet", async () => {
  await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "gate" });
  const folder = await readFolder(await pulled());
  const production = app.as("admin", crypto.randomUUID());
  expect(await pushLessons(production, folder, { as: "Ada" })).toMatchObject({
    applied: true,
    changes: [{ id: "L1" }],
  });
  const call = { facts: { "rental.damaged": true }, proposed: { decision: "refund_deposit" } };
  expect((await production("POST /v1/check", { kind: "desk", ...call })).outcome).toBe("stopped");
});
