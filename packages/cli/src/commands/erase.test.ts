import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { envOf, runCli, startCliOnTerminal } from "../../../../test/cli.ts";
import { newFolder, scratchPath, useDatabase } from "../../../../test/databases.ts";

const env = envOf(await useDatabase()());

it("erases only when told to, and a repeated import says what it left out", async () => {
  const file = scratchPath(".csv");
  writeFileSync(file, "nights,customer,decided\n1,sam,pay\n2,sam,refuse\n3,kim,pay");
  const load = () => runCli(env, "import", file, "--kind", "trip", "--decided", "decided", "--subject", "customer");
  await load();

  const unasked = await runCli(env, "erase", "--subject", "sam");
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
  const erased = await runCli(env, "erase", "--subject", "sam", "--yes");
  expect(erased).toMatchObject({ code: 0, stderr: expect.stringContaining("Erased 2 traces") });
  expect((await load()).stderr).toContain("1 was there already; left out 2 rows of people who were erased.");
  const stored = await runCli(env, "people", "export", "--subject", "kim");
  expect(JSON.parse(stored.stdout).traces).toMatchObject([{ subject: "kim", facts: { nights: 3 } }]);
});

it.runIf(process.platform === "linux")("asks on a terminal, and takes no answer for a no", async () => {
  const { child, output, done } = startCliOnTerminal(envOf(newFolder()), "erase --subject sam");
  await expect.poll(() => output.stdout, { timeout: 50_000 }).toContain('Erase the subject "sam" (nothing is held');
  child.stdin.write("\r");
  expect(await done).toMatchObject({ code: 1, stdout: expect.stringContaining("Nothing was erased.") });
});
