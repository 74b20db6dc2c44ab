import { sql } from "drizzle-orm";
import { expect, it, onTestFinished, vi } from "vitest";
import { newFolder } from "../../../../test/databases.ts";
import { decided, expense, FACTS, times } from "../../../../test/expense.ts";
import { interceptFs, watchDescriptors } from "../../../../test/node-fs.ts";
import { OPERATOR } from "../../../server/src/operator.ts";
import { createRuntime } from "../runtime.ts";
import { openStore } from "./open.ts";

async function open() {
  const store = await openStore(newFolder());
  onTestFinished(store.close);
  const runtime = createRuntime({ store: async () => store, kinds: [expense.spec] });
  const admin = runtime.clientOf(OPERATOR);
  return {
    store,
    admin,
    send: (count) => admin("POST /v1/traces", { traces: times(count, () => decided("pay")) }),
    readiness: async () => (await runtime(new Request("http://host.test/readyz"))).status,
  };
}

it("syncs the WAL once for a batch, and the data files and directories at a checkpoint", async () => {
  const paths = watchDescriptors();
  const unsynced = new Set();
  let synced = [];
  interceptFs("writeSync", (descriptor) => unsynced.add(paths.get(descriptor)));
  interceptFs("fsyncSync", (descriptor) => {
    unsynced.delete(paths.get(descriptor));
    synced.push(paths.get(descriptor));
  });
  const { store, send } = await open();
  await send(1);

  synced = [];
  await send(100);
  expect(synced).toEqual([expect.stringContaining("pg_wal")]);
  expect([...unsynced].filter((path) => /pg_wal/.test(path))).toEqual([]);

  await store.db.execute(sql`checkpoint`);
  for (const path of [/base.\d+.\d+$/, /pg_xact$/, /pg_control$/])
    expect(synced).toContainEqual(expect.stringMatching(path));
  expect([...unsynced].filter((path) => /(base.\d+|global).\d+(_\w+)?$|pg_xact|pg_control/.test(path))).toEqual([]);
});

it("names a full disk, keeps recall going, and carries on with all that it acknowledged", async () => {
  const paths = watchDescriptors();
  let isFull = false;
  interceptFs("writeSync", (descriptor) => {
    if (isFull && /postgres/.test(paths.get(descriptor))) throw Object.assign(new Error("Full"), { code: "ENOSPC" });
  });
  const { admin, send, readiness } = await open();
  const recall = () => admin("POST /v1/recall", { kind: "expense", facts: FACTS });
  await send(3);
  const recalled = await recall();

  isFull = true;
  const named = { status: 503, code: "disk_full", message: expect.stringMatching(/disk is full.*Free some space/) };
  await expect(send(5)).rejects.toMatchObject(named);
  expect(await readiness()).toBe(503);
  await expect(admin("GET /v1/preflight", {})).rejects.toMatchObject(named);
  expect(await recall()).toEqual(recalled);

  isFull = false;
  const realNow = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => realNow() + 10_000);
  onTestFinished(() => clock.mockRestore());
  await send(1);
  expect(await readiness()).toBe(200);
  expect((await admin("GET /v1/traces", {})).traces).toHaveLength(4);
});
