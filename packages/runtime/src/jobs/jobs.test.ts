import { randomUUID } from "node:crypto";
import { LEASE_HEADER } from "@overrule/client";
import { createService } from "@overrule/distiller";
import { sql } from "drizzle-orm";
import { beforeEach, expect, it } from "vitest";
import { decided, expense } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("jobs", (app) => {
  const everywhere = (...args) => app.as("distiller", "*")(...args);
  const lease = async (client = app.as("distiller")) => (await client("POST /v1/jobs/lease", {})).job;
  const under = ({ id, attempt }) => ({ headers: { [LEASE_HEADER]: `${id}/${attempt}` } });
  const run = (statement) => app.store.db.execute(sql.raw(statement));
  const silentFor = (seconds) => run(`update overrule_queue.job set heartbeat_on = now() - interval '${seconds} s'`);
  const lost = { status: 409, code: "lease_lost" };
  beforeEach(() => run("delete from overrule_queue.job"));

  it("leases a silent distiller's job again for twice as long, and ignores the first holder", async () => {
    await app.send(decided("pay"));
    const first = await lease();
    await silentFor(31);
    const second = await lease();
    expect(second).toEqual({ ...first, attempt: 2, seconds: 60 });

    for (const failed of [false, true])
      await expect(app.as("distiller")("POST /v1/jobs/{id}/finish", { ...first, failed })).rejects.toMatchObject(lost);
    await expect(app.as("distiller")("GET /v1/kinds", {}, under(first))).rejects.toMatchObject(lost);
    await silentFor(31);
    expect(await lease()).toBeNull();
    await app.as("distiller")("POST /v1/jobs/{id}/finish", second);
    expect(await app.admin("GET /v1/jobs", {})).toEqual({ jobs: [] });
  });

  it("lets a distiller of every tenant read one only under its lease, and nobody else use that lease", async () => {
    await app.send(decided("pay", {}, { id: "ours" }));
    const job = await lease(everywhere);
    expect((await everywhere("GET /v1/traces", {})).traces).toEqual([]);
    expect((await everywhere("GET /v1/traces", {}, under(job))).traces).toMatchObject([{ id: "ours" }]);

    const stranger = app.as("admin", randomUUID());
    await expect(stranger("GET /v1/traces", {}, under(job))).rejects.toMatchObject(lost);
    await expect(stranger("POST /v1/jobs/{id}/finish", job)).rejects.toMatchObject(lost);
    expect(await stranger("GET /v1/jobs", {})).toEqual({ jobs: [] });
    await expect(everywhere("GET /v1/traces", {}, under({ id: "x" }))).rejects.toMatchObject({ status: 400 });
  });

  it("leaves a key for every tenant to the operator", async () => {
    for (const client of [app.admin, app.as("admin", "*"), app.browser("eve", ["admin"], { tenant: "*" })])
      await expect(client("POST /v1/keys", { role: "distiller", tenant: "*" })).rejects.toMatchObject({ status: 403 });
    await expect(lease(app.browser("eve", ["distiller"], { tenant: "*" }))).rejects.toMatchObject({ status: 403 });
  });

  it("keeps tenants' histories apart in one distiller, and runs an idle tenant's schedules", async () => {
    const other = app.as("admin", randomUUID());
    const service = createService(everywhere);
    await app.send(decided("pay", {}, { reason: "five nights away" }));
    await service.once();
    await other("POST /v1/traces", { traces: [decided("query", {}, { reason: "five nights away" })] });
    await service.once();
    expect(await app.lessons()).toMatchObject([{ action: { decision: "pay" } }]);
    expect((await other("GET /v1/lessons", {})).lessons).toMatchObject([{ action: { decision: "query" } }]);

    await other("GET /v1/schedules", {});
    app.ahead = 2 * 3600_000;
    await service.once();
    const { schedules } = await other("GET /v1/schedules", {});
    expect(schedules.find(({ name }) => name === "recheck").succeededAt).not.toBeNull();
  });

  it("does the other kinds before it reports one that failed", async () => {
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, name: "travel" } });
    await app.send(decided("pay"));
    await app.send(decided("pay", {}, { kind: "travel", reason: "five nights away" }));
    const faulty = (route, input, init) =>
      input.kind === "expense" ? Promise.reject(new Error("No luck")) : app.as("distiller")(route, input, init);
    await expect(createService(faulty).once()).rejects.toThrow("No luck");
    expect(await app.lessons()).toMatchObject([{ kind: "travel" }]);
    expect((await app.admin("GET /v1/jobs", {})).jobs).toMatchObject([
      { kind: "expense", status: "waiting", cause: "error" },
    ]);
  });
});
