import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { envOf, jsonLines, runCli } from "../../../../test/cli.ts";
import { scratchPath, useDatabase } from "../../../../test/databases.ts";
import { times } from "../../../../test/expense.ts";
import { conversation, refund, rental } from "../../../../test/rentals.ts";

const newDatabase = useDatabase();

function saved(lines) {
  const path = scratchPath(".jsonl");
  writeFileSync(path, lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  return path;
}

it("learns from a log with a bad line in it, and checks other conversations", async () => {
  const env = envOf(await newDatabase());
  const history = times(60, (n) => {
    const damaged = n % 3 === 0;
    const review = { outcome: damaged ? "rejected" : "accepted", actor: `staff-${n % 4}` };
    return conversation(`c${n}`, rental(n, { damaged, deposit: 100 }), review);
  });
  const file = saved([history[0], '{"id": "cut off', ...history.slice(1)]);
  const imported = await runCli(env, "import", file, "--agent", "desk", "--json");
  expect(imported).toMatchObject({ code: 1, stderr: expect.stringContaining("line 2: it is not JSON") });
  expect(JSON.parse(imported.stdout)).toMatchObject({ conversations: 60, created: 60, badLines: 1 });

  await runCli(env, "distill", "--once");
  const lessons = JSON.parse((await runCli(env, "lessons", "list", "--json")).stdout);
  expect(lessons).toMatchObject([{ form: "rule", replay: { verdict: "pass" } }]);
  await runCli(env, "lessons", "approve", lessons[0].id, "--as", "Ada");

  const [whole, damaged] = [rental(70, { deposit: 100 }), rental(71, { deposit: 100, damaged: true })];
  const talk = { id: "talk", messages: [{ role: "user", content: "Hello" }] };
  const unseen = saved([conversation("whole", whole), conversation("damaged", damaged), talk, "{}"]);
  expect(jsonLines((await runCli(env, "check", unseen, "--agent", "desk", "--json")).stdout)).toMatchObject([
    { id: "whole", call: refund(whole), lessons: [], text: "" },
    { id: "damaged", call: null, lessons: [{ id: lessons[0].id }], text: expect.stringContaining("Do not call") },
    { id: "talk", call: null, lessons: [] },
    { id: null, call: null, error: expect.stringContaining('needs "messages"') },
  ]);
}, 120_000);

it("learns to leave out an argument, also free text, and in each item of a list", async () => {
  const env = envOf(await newDatabase());
  const lines = (extra) => [1, 2].map((quantity) => ({ quantity, ...extra }));
  const voucher = (n) => ({ voucher: { id: `V-${5000 + n}`, note: `Sorry about order ${n}` } });
  const asProposed = (n) => ({ ...voucher(n), lines: lines({ rush: true }) });
  const asWanted = ({ damaged, abroad }, n) => ({
    ...(!damaged && voucher(n)),
    lines: lines(!abroad && { rush: true }),
  });
  const recordOf = (n) => rental(n, { damaged: n % 3 === 0, abroad: n % 4 === 0, deposit: 100 });
  function logged(n, review, args = asProposed(n)) {
    const line = conversation(`c${n}`, recordOf(n), review);
    line.messages.at(-1).tool_calls[0].function.arguments = JSON.stringify(refund(recordOf(n), args).arguments);
    return line;
  }
  const wanted = (n) => refund(recordOf(n), asWanted(recordOf(n), n));
  const history = times(96, (n) =>
    logged(n, {
      actor: `staff-${n % 5}`,
      ...(n % 3 && n % 4 ? { outcome: "accepted" } : { outcome: "edited", call: wanted(n) }),
    }),
  );
  await runCli(env, "import", saved(history), "--agent", "desk");
  await runCli(env, "distill", "--once");
  const lessons = JSON.parse((await runCli(env, "lessons", "list", "--json")).stdout);
  expect(lessons).toMatchObject(Array(3).fill({ replay: { verdict: "pass", broken: 0 } }));
  await runCli(env, "lessons", "approve", ...lessons.map(({ id }) => id), "--as", "Ada");

  const unseen = [120, 121, 123, 124];
  const file = saved([...unseen.map((n) => logged(n)), logged(132, undefined, {})]);
  const checked = jsonLines((await runCli(env, "check", file, "--agent", "desk", "--json")).stdout);
  expect(checked.map(({ call }) => call)).toEqual([...unseen.map(wanted), refund(recordOf(132))]);
  expect(checked[2].text).toMatch(/Leave out voucher id in refund_deposit when rental damaged/i);
  for (const format of ["chat", "csv"]) {
    const { stdout } = await runCli(env, "traces", "export", "--format", format);
    expect([stdout.includes("refund_deposit"), stdout.includes("~0")]).toEqual([true, false]);
  }
}, 120_000);
