import { sql } from "drizzle-orm";
import { expect, it, vi } from "vitest";
import { onPostgres } from "../../../../test/databases.ts";
import { decided, FACTS } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";

onPostgres("a full disk", (newDatabase) => {
  const app = useRuntime(newDatabase);
  const readiness = async () => (await app.handler(new Request("http://host.test/readyz"))).status;

  it("is named by writes, /readyz and the preflight, until a write succeeds", async () => {
    const run = (text) => app.store.db.execute(sql.raw(text));
    await app.send(decided("pay"));
    const raise = "language plpgsql as 'begin raise disk_full; end'";
    await run(`create function no_row() returns trigger ${raise}`);
    await run(`create function no_table() returns event_trigger ${raise}`);
    await run("create trigger full_disk before insert on overrule.traces execute function no_row()");
    await run("create event trigger full_disk on ddl_command_start execute function no_table()");

    await expect(app.send(decided("pay"))).rejects.toMatchObject({ status: 503, code: "disk_full" });
    expect(await readiness()).toBe(503);
    expect(await app.admin("GET /v1/preflight", {})).toMatchObject({
      capabilities: { store: { state: "missing", message: expect.stringContaining("disk is full") } },
      warnings: [{ cause: "disk_full" }],
    });
    expect(await app.recall(FACTS)).toMatchObject({ lessons: [] });

    await run("drop event trigger full_disk");
    await run("drop trigger full_disk on overrule.traces");
    await vi.waitFor(async () => expect(await readiness()).toBe(200), 10_000);
    expect(await app.send(decided("pay"))).toMatchObject({ created: 1 });
  });
});
