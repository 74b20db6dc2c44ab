import { tenants } from "@overrule/db";
import { eq } from "drizzle-orm";
import { expect, it, vi } from "vitest";
import { newFolder } from "../../../../test/databases.ts";
import { decided } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(newFolder);

const isDue = async () =>
  (await app.store.db.select().from(tenants).where(eq(tenants.id, app.tenant)))[0].needsCompacting;

it("keeps a compaction due until it has ended, so that a kill cannot leave erased data in the files", async () => {
  await app.send(decided("pay", {}, { subject: "sam" }));
  const { maintain } = app.store;
  const dueAtTheEnd = [];
  vi.spyOn(app.store, "maintain").mockImplementation(async (statements) => {
    await maintain(statements);
    dueAtTheEnd.push(await isDue());
  });
  await app.admin("POST /v1/people/erase", { part: "subject", id: "sam", as: "Rita" });
  expect(dueAtTheEnd).toEqual([true]);
  expect(await isDue()).toBe(false);
});
