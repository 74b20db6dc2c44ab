import { writeFileSync } from "node:fs";
import { createClient } from "@overrule/client";
import { expect, it } from "vitest";
import { envOf, jsonLines, runCli } from "../../../../test/cli.ts";
import { newFolder, scratchPath, useDatabase } from "../../../../test/databases.ts";
import { LONG_TRIPS, times } from "../../../../test/expense.ts";
import { newKey, serve } from "../../../../test/faults/processes.ts";

function saved(...lines) {
  const path = scratchPath(".csv");
  writeFileSync(path, lines.join("\n"));
  return path;
}

const HEADER = "nights,who,proposed,decided";
const history = (count) => times(count, (n) => `${n % 7},person ${n % 3},refuse,${n % 7 >= 4 ? "pay" : "refuse"}`);
const COLUMNS = ["--kind", "trip", "--proposed", "proposed", "--decided", "decided", "--actor", "who"];

const newDatabase = useDatabase();

it("stores nothing of a file with a bad last row, and of a longer export only what is new, in order", async () => {
  const env = envOf(await newDatabase());
  const load = (...lines) => runCli(env, "import", saved(...lines), ...COLUMNS);

  const bad = await load(`${HEADER},other`, ...history(1100).map((row) => `${row},a`), "4x,Ann,refuse,pay,a");
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('Row 1102, column "nights": "4x"') });
  const first = await load(HEADER, ...history(1100));
  expect(first).toMatchObject({ code: 0, stdout: "" });
  expect(first.stderr).toMatch(/New kind "trip".*Imported 1,100 decisions\./s);
  expect(first.stderr).not.toContain("Importing");
  expect((await load(HEADER, ...history(1103))).stderr).toContain("Imported 3 decisions; 1,100 were there already.");

  const traces = jsonLines((await runCli(env, "traces", "export")).stdout);
  expect(traces.map(({ facts }) => facts)).toEqual(times(1103, (n) => ({ nights: n % 7 })));
});

it("recalls a line for each row, the same with an agent's key as with the database", async () => {
  const env = envOf(newFolder());
  const { url } = await serve(env);
  const admin = createClient({ url, key: await newKey(env, "admin") });
  const agent = { OVERRULE_URL: url, OVERRULE_KEY: (await admin("POST /v1/keys", { role: "agent" })).key };

  const paid = history(70).map((row) => `${row},150,${row.endsWith("pay") ? 200 : 150}`);
  await runCli(env, "import", saved(`${HEADER},proposed paid,decided paid`, ...paid), ...COLUMNS);
  const lesson = { ...LONG_TRIPS, action: { decision: "pay", paid: { atMost: 200 } } };
  const { id, version, replay } = (await admin("POST /v1/lessons", { kind: "trip", lesson })).lesson;
  await admin("POST /v1/lessons/approve", {
    lessons: [{ id, version, replay }],
    lawful: true,
    acceptThin: true,
    as: "Ada",
  });

  const cases = saved("Nights;guest", "4,5;a", "1;b", "lots;c", ";d");
  const recall = (where, ...rest) => runCli(where, "recall", cases, "--kind", "trip", ...rest);
  const [direct, asAgent, forPeople] = await Promise.all([recall(env, "--json"), recall(agent, "--json"), recall(env)]);
  const nothing = { decision: null, lessons: [] };
  const capped = { decision: "pay", parameters: { paid: { atMost: 200 } }, lessons: [{ id }] };
  expect(jsonLines(direct.stdout)).toMatchObject([capped, nothing, nothing, nothing]);
  expect(direct.stderr).toContain('Row 4, column "Nights": "lots" is not a number');
  expect(asAgent).toEqual(direct);
  expect(forPeople.stdout).toMatch(
    /2 +pay, with paid at most 200 +L\d: nights is 4.5 \(at least 4\).\n +3 +no lesson applies/,
  );
});
