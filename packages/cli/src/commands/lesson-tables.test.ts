import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { envOf, jsonLines, runCli } from "../../../../test/cli.ts";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { times } from "../../../../test/expense.ts";
import { accountOf } from "../../../../test/invoices.ts";
import { returnCases } from "../../../../test/returns.ts";

const env = envOf(await useDatabase()());

function csv(name, header, rows) {
  const path = scratchPath(name);
  writeFileSync(path, [header, ...rows].join("\n"));
  return path;
}
async function overrule(words, ...more) {
  const result = await runCli(env, ...words.split(" "), ...more);
  expect(result, result.stderr).toMatchObject({ code: 0 });
  return result;
}

it("learns a table from one import, and a lesson from a fact that is added to another afterwards", async () => {
  const invoices = times(150, (n) => `Vendor ${n % 50},${100 + n},${accountOf(n % 50)}`);
  await overrule(
    "import --kind invoice --decided account --key vendor",
    csv("a.csv", "vendor,amount,account", invoices),
  );
  const returns = returnCases(60).map(({ id, facts, decided, reason }) => [
    id,
    facts.amount,
    "deny",
    decided.decision,
    reason,
  ]);
  const columns = "--id id --proposed agent --decided outcome --reason why";
  await overrule(`import --kind return ${columns}`, csv("b.csv", "id,amount,agent,outcome,why", returns));
  expect((await overrule("distill --once")).stderr).toContain(
    "Proposed L1 (pass): Decide by vendor, from a table of 50 rows",
  );
  expect((await overrule("flags list")).stdout).toMatch(
    /Missing fact .* 12 unexplained corrections mention "warranty"/,
  );

  await overrule("lessons strike L1", "Vendor 2");
  const { state } = JSON.parse((await overrule("lessons show L1 --json")).stdout).lesson;
  await overrule("lessons approve L1 --as Rae");
  await overrule("lessons approve L1 --as Rae");
  for (const late of ["lessons approve L1 --as Bo", `lessons withdraw L1 --if-state ${state}`])
    expect(await runCli(env, ...late.split(" "))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("now active"),
    });
  const later = csv("c.csv", "vendor", ["Vendor 1", "Vendor 2", "Vendor 99"]);
  const recalled = jsonLines((await overrule("recall --kind invoice --json", later)).stdout);
  expect(recalled.map(({ decision }) => decision)).toEqual(["6001", null, null]);

  const covered = csv(
    "d.csv",
    "id,warranty",
    times(61, (n) => `trace-${n},${n % 5 === 0 ? "yes" : "no"}`),
  );
  const backfilled = await overrule("backfill --kind return --id id --add warranty --json", covered);
  expect(JSON.parse(backfilled.stdout)).toMatchObject({ updated: 60, notFound: ["trace-60"] });
  const { stderr } = await overrule("distill --once");
  expect(stderr).toContain("(pass): Approve when warranty is yes");
  expect(stderr).not.toContain("flag");
}, 180_000);
