import { expect, it } from "vitest";
import { envOf, runCli } from "../../../../test/cli.ts";
import { newFolder, useDatabase } from "../../../../test/databases.ts";
import { FACTS } from "../../../../test/expense.ts";
import { adminAt, correction, expectOneLesson, newKey, serve } from "../../../../test/faults/processes.ts";

const newDatabase = useDatabase();

it("runs the loop with the CLI beside it, refuses a second server on its folder or port, and stops cleanly", async () => {
  const env = envOf(newFolder());
  const { url, child, done } = await serve(env);
  const client = await adminAt(url, await newKey(env, "admin"));
  await client("POST /v1/traces", { traces: [correction()] });
  await expectOneLesson(client);

  const refused = await runCli(env, "lessons", "approve", "L1", "--as", "Ada");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--accept-thin") });
  await runCli(env, "lessons", "approve", "L1", "--as", "Ada", "--accept-thin");
  expect((await client("POST /v1/recall", { kind: "expense", facts: FACTS })).decision).toBe("pay");

  expect(await runCli(env, "serve", "--port", "0")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Another process has the embedded database"),
  });
  const { port } = new URL(url);
  expect(await runCli(envOf(await newDatabase()), "serve", "--port", port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });

  child.kill("SIGINT");
  expect((await done).code).toBe(0);
  expect(JSON.parse((await runCli(env, "lessons", "list", "--json")).stdout)).toMatchObject([
    { status: "active", changedBy: "Ada" },
  ]);
});
