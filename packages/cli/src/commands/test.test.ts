import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli } from "../../../../test/cli.ts";
import { scratchPath } from "../../../../test/databases.ts";

it("tests a folder with no database, and exits with 1 on a difference", async () => {
  const root = scratchPath();
  mkdirSync(join(root, "kinds"), { recursive: true });
  const [cases, report, data] = ["cases.csv", "report.xml", "data"].map((name) => join(root, name));
  const kind = "format: 1\nname: trip\nfacts: [{ name: nights, type: number }]\ndecisions: [pay, refuse]\n";
  writeFileSync(join(root, "kinds/trip.yaml"), kind);
  writeFileSync(join(root, "long.yaml"), "kind: trip\nwhen: { nights: { atLeast: 4 } }\ndo: { decision: pay }\n");
  const test = (rows, ...flags) => {
    writeFileSync(cases, `nights,outcome\n${rows}`);
    const named = ["--kind", "trip", "--lessons", root, "--expected", "outcome"];
    return runCli({ OVERRULE_DATA_DIR: data }, "test", cases, ...named, ...flags);
  };

  expect(await test("5,pay\n1,\n")).toMatchObject({ code: 0, stdout: "2 passed, 0 failed.\n" });
  const failed = await test("5,pay\n4,\n", "--json", "--junit", report);
  expect(failed.code).toBe(1);
  expect(JSON.parse(failed.stdout)).toMatchObject({
    failed: 1,
    cases: [{ passed: true }, { line: 3, lessons: ["long"] }],
  });
  expect(readFileSync(report, "utf8")).toContain('tests="2" failures="1"');
  expect(existsSync(data)).toBe(false);
});
