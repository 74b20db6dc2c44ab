// The threads are started from the built files, so these tests use the public entry points.
import { setImmediate } from "node:timers/promises";
import { createClient } from "overrule";
import { createOverrule } from "overrule/server";
import { expect, it, onTestFinished } from "vitest";
import { lockFolder } from "../packages/runtime/src/store/folder-lock.ts";
import { newFolder } from "./databases.ts";
import { decided, expense, FACTS, times } from "./expense.ts";

function open({ folder } = newFolder()) {
  const overrule = createOverrule({ kinds: [expense], identify: () => null, database: { folder } });
  onTestFinished(overrule.close);
  return { overrule, admin: overrule.client(), folder };
}

const nextThread = () => new Promise((resolve) => process.once("worker", resolve));

it("answers a key's first recall during a compaction, and frees the folder only when that is over", async () => {
  const { overrule, admin, folder } = open();
  for (const subject of ["sam", "kim", "lee"])
    await admin("POST /v1/traces", { traces: times(1000, () => decided("pay", {}, { subject })) });
  const { key } = await admin("POST /v1/keys", { role: "agent" });
  const fetch = (url, init) => overrule.handler(new Request(url, init));
  const agent = createClient({ url: "http://host.test", key, fetch });

  const started = nextThread();
  const erasing = admin("POST /v1/people/erase", { part: "subject", id: "sam", as: "Rita" });
  let isOver = false;
  (await started).once("exit", () => (isOver = true));
  expect(await agent("POST /v1/recall", { kind: "expense", facts: FACTS })).toMatchObject({ lessons: [] });
  const mistyped = await agent("POST /v1/recall", { kind: "expense", facts: { ...FACTS, nights: "many" } });
  expect(mistyped.unreadable).toMatchObject([{ field: "nights" }]);
  expect(isOver).toBe(false);

  void overrule.close();
  await setImmediate();
  await overrule.close();
  expect(isOver).toBe(true);
  lockFolder(folder)();
  expect(await erasing).toMatchObject({ traces: 1000 });
  expect((await admin("GET /v1/traces", { limit: 5000 })).traces).toHaveLength(2000);
});

it("stays closed when it is closed while distilling", async () => {
  const { overrule, admin, folder } = open();
  await admin("POST /v1/traces", { traces: times(10, () => decided("pay")) });
  const started = nextThread();
  const distilling = overrule.distill().catch((error) => error);
  await started;
  await overrule.close();
  expect((await distilling).message).toContain("stopped during a job");
  lockFolder(folder)();
});
