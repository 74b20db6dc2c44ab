import { expect, it } from "vitest";
import { envOf, runCli } from "../../../../test/cli.ts";
import { newFolder } from "../../../../test/databases.ts";

it("says what a new installation lacks and what to do, and fails on it only when asked to", async () => {
  const env = envOf(newFolder());
  const told = await runCli(env, "doctor");
  expect(told.code).toBe(0);
  expect(told.stdout).toMatch(/^missing +Separate proposer +never +.* Run `overrule distill`/m);
  expect(told.stdout).toMatch(/^ok +Writable store +\d{4}-/m);

  const strict = await runCli(env, "doctor", "--json", "--strict");
  expect(strict.code).toBe(1);
  expect(JSON.parse(strict.stdout)).toMatchObject({ ready: false, capabilities: { approver: { state: "missing" } } });
}, 120_000);
