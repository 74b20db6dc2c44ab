import { createClient } from "@overrule/client";
import { expect, it, onTestFinished } from "vitest";
import { envOf, jsonLines, runCli, startCli } from "../../../../test/cli.ts";
import { newFolder, onBothDatabases } from "../../../../test/databases.ts";
import { decided, expense, FACTS } from "../../../../test/expense.ts";

async function serve(env) {
  const server = startCli(env, "serve", "--port", "0");
  onTestFinished(() => server.child.kill("SIGKILL") && server.done);
  await expect.poll(() => server.output.stderr, { timeout: 40_000 }).toContain("Overrule is at");
  const [url] = server.output.stderr.match(/http\S+/);
  const key = (await runCli(env, "keys", "create", "--role", "admin")).stdout.trim();
  const client = createClient({ url, key });
  await client("POST /v1/kinds", { spec: expense.spec });
  return { ...server, url, client };
}

onBothDatabases("overrule serve", (newDatabase) => {
  it("runs the loop with the CLI beside it, and keeps what it acknowledged through kill -9", async () => {
    const env = envOf(await newDatabase());
    const { client, child, done } = await serve(env);
    await client("POST /v1/traces", { traces: [decided("pay", {}, { id: "t", reason: "five nights away" })] });
    await expect.poll(async () => (await client("GET /v1/lessons", {})).lessons, { timeout: 20_000 }).toHaveLength(1);

    const refused = await runCli(env, "lessons", "approve", "L1", "--as", "Ada");
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--accept-thin") });
    await runCli(env, "lessons", "approve", "L1", "--as", "Ada", "--accept-thin");
    expect((await client("POST /v1/recall", { kind: "expense", facts: FACTS })).decision).toBe("pay");

    child.kill("SIGKILL");
    await done;
    expect(JSON.parse((await runCli(env, "lessons", "list", "--json")).stdout)).toMatchObject([
      { status: "active", changedBy: "Ada" },
    ]);
    expect(jsonLines((await runCli(env, "traces", "export")).stdout)).toMatchObject([{ id: "t", facts: FACTS }]);
  }, 120_000);
});

it("refuses a second server on the embedded folder or on the port, and stops cleanly", async () => {
  const env = envOf(newFolder());
  const { url, child, done } = await serve(env);
  expect(await runCli(env, "serve", "--port", "0")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Another process has the embedded database"),
  });
  const { port } = new URL(url);
  expect(await runCli(envOf(newFolder()), "serve", "--port", port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  child.kill("SIGINT");
  expect((await done).code).toBe(0);
}, 120_000);
