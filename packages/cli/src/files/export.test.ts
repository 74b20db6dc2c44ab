import { writeFileSync } from "node:fs";
import { isOneOff } from "@overrule/core";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { jsonLines } from "../../../../test/cli.ts";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { useServed } from "../../../../test/served.ts";
import { escapeFormulas, unescapeFormulas } from "../../../datasets/src/export/formulas.ts";

const app = useRuntime(useDatabase(), [expense]);
const { overrule } = useServed(app);

it("defuses any text, wherever a spreadsheet splits it, and can undo that", () => {
  const text = fc.string({ unit: fc.constantFrom(..."=+-@＝' \t\r\n;\"a1\u200b"), maxLength: 8 });
  fc.assert(
    fc.property(text, (given) => {
      expect(escapeFormulas(given)).not.toMatch(/^[\t\r]|^[\s\u200b]*[=+\-@＝]|[;\t\r\n][ "]*[=+\-@＝]/);
      expect(unescapeFormulas(escapeFormulas(given))).toBe(given);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

it("writes CSV that holds no formula, and that an import reads back", async () => {
  const spec = {
    format: 1,
    name: "odd",
    facts: [
      { name: "=total", type: "number" },
      { name: "reason", type: "choice", open: true },
      { name: "on", type: "date" },
      { name: "late", type: "boolean" },
    ],
    decisions: ["+pay", "refuse"],
    parameters: [{ name: "paid", type: "number" }],
  };
  const texts = ['=HYPERLINK("x","y")', "@SUM(A1)", "-2+3", "'=kept", "a;=1+1", 'Größe, 経費 "so"\nnext line'];
  const traces = texts.map((text, n) => ({
    id: `+${n}`,
    kind: "odd",
    facts: {
      "=total": [-12.5, 1.234, 1e-7, 0, -3, 1500][n],
      reason: text.split("\n")[0],
      on: "2024-02-03",
      late: n > 2,
    },
    proposed: { decision: "refuse" },
    decided: { decision: "+pay", paid: -n - 1 },
    reason: text,
    actor: "=Maya",
    decidedAt: "2024-02-03T04:05:06.789Z",
  }));
  await app.admin("POST /v1/kinds", { spec });
  await app.send(traces, decided("pay"));

  const { stdout } = await overrule("traces", "export", "--format", "csv", "--kind", "odd");
  const [header, first] = stdout.split("\r\n");
  expect(header).toBe(
    `\ufeff"id","at","'=total","reason","on","late","proposed","proposed paid","decided","decided paid","trace reason","actor","subject"`,
  );
  expect(first).toContain(`"'+0","2024-02-03T04:05:06.789Z",-12.5,"'=HYPERLINK(""x"",""y"")"`);
  const cells = Papa.parse(stdout.slice(1)).data.flat();
  expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);

  const file = scratchPath(".csv");
  writeFileSync(file, stdout);
  app.tenant = crypto.randomUUID();
  await app.admin("POST /v1/kinds", { spec });
  const columns = "--id id --at at --proposed proposed --decided decided --actor actor --subject subject".split(" ");
  const back = await overrule("import", file, "--kind", "odd", "--reason", "trace reason", ...columns);
  expect(back.code, back.stderr).toBe(0);
  expect(await app.traces()).toMatchObject(traces);

  app.tenant = crypto.randomUUID();
  const anew = await overrule("import", file, "--kind", "odd", "--reason", "trace reason", ...columns);
  expect(anew.stderr).toContain("the parameters paid and the facts");
  const stored = await app.traces();
  expect(stored).toMatchObject(traces);
  expect(Object.keys(stored[0].facts)).not.toContain("decided paid");
});

it("writes a one-off to CSV in the words that an import takes for one", async () => {
  await app.send(
    [undefined, "we usually refuse", "one-time goodwill"].map((reason) => decided("pay", {}, { reason, oneOff: true })),
    decided("pay", {}, { id: "ruled-out", reason: "late" }),
  );
  await app.admin("POST /v1/corrections/not-evidence", { kind: "expense", id: "ruled-out", why: "test", as: "Rita" });
  const { stdout } = await overrule("traces", "export", "--format", "csv", "--kind", "expense");
  expect(Papa.parse(stdout.slice(1).trim(), { header: true }).data.map(({ reason }) => reason)).toEqual([
    "Just this once",
    "Just this once: we usually refuse",
    "one-time goodwill",
    "Just this once (not evidence): late",
  ]);
  expect(isOneOff({}, "Just this once (not evidence): late")).toBe(true);
});

it("gives each active lesson's corrections as training pairs, without people or their words", async () => {
  const said = { actor: "Maya", reason: "Zebrine said so" };
  const corrections = times(105, (n) => decided("pay", { total: n, note: "Zebrine" }, said));
  await app.send(corrections, decided("refuse", { nights: 1 }), decided("pay", {}, { oneOff: true }));
  await app.approve(await app.propose(LONG_TRIPS));
  await app.approve(await app.propose({ ...LONG_TRIPS, scope: { type: "person", id: "Maya" } }));

  const { stdout, stderr } = await overrule("traces", "export", "--format", "chat");
  expect(stderr).toBe("Left out L2: it is for one person.\n");
  expect(stdout).not.toMatch(/Zebrine|Maya/);
  const pairs = jsonLines(stdout);
  expect(pairs.map(({ metadata }) => metadata.trace).sort()).toEqual(corrections.map(({ id }) => id).sort());
  expect(pairs[0]).toMatchObject({
    messages: [
      { role: "system" },
      { role: "user", content: expect.stringContaining('"nights":5') },
      { role: "assistant", content: '{"decision":"pay"}' },
    ],
    metadata: { lesson: "L1", version: 1, proposed: { decision: "refuse" } },
  });
});
