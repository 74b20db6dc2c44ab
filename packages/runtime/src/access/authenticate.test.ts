import { routes } from "@overrule/client";
import { DAY_MS } from "@overrule/core";
import { audit, keys, people } from "@overrule/db";
import { eq, sql } from "drizzle-orm";
import { expect, it, onTestFinished, vi } from "vitest";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";

withRuntime("access", (app) => {
  const statusOf = (call) =>
    call.then(
      () => 200,
      (error) => error.status,
    );
  const request = (path, init) => app.handler(new Request(`http://host.test${path}`, init));

  it("does not let the distiller approve, nor a reviewer's key without a person", async () => {
    await app.send(decided("pay"));
    const input = { lessons: [await app.propose(LONG_TRIPS)], lawful: true, acceptThin: true };
    await expect(app.as("distiller")("POST /v1/lessons/approve", { ...input, as: "Ada" })).rejects.toMatchObject({
      status: 403,
    });
    await expect(app.as("reviewer")("POST /v1/lessons/approve", input)).rejects.toMatchObject({ code: "no_person" });
  });

  it("keeps tenants apart, whatever a body says", async () => {
    await app.send(decided("pay", {}, { tenant: "other" }));
    const lesson = await app.propose(LONG_TRIPS);
    await app.approve(lesson);
    const other = app.as("admin", "other");
    expect((await other("GET /v1/traces", {})).traces).toEqual([]);
    expect((await other("POST /v1/jobs/lease", {})).job).toBeNull();
    expect((await other("POST /v1/recall", { kind: "expense", facts: FACTS })).decision).toBeNull();
    expect(await statusOf(other("POST /v1/lessons/{id}/versions/{version}/withdraw", lesson))).toBe(404);
    expect(await statusOf(other("POST /v1/keys", { role: "admin", tenant: app.tenant }))).toBe(403);
  });

  it("does not let a browser name the actor, or the person that a recall is for", async () => {
    const browser = app.browser("ada", ["capture", "agent"], { basis: "contract" });
    await expect(browser("POST /v1/traces", { traces: [decided("pay", {}, { actor: "bob" })] })).rejects.toMatchObject({
      status: 403,
      field: "traces[0].actor",
    });
    expect(await statusOf(browser("POST /v1/recall", { kind: "expense", facts: FACTS, person: "bob" }))).toBe(403);
  });

  it("shows a key once, stores its hash, and records who made and revoked it", async () => {
    const ada = app.browser("ada", ["admin"]);
    const { id, key } = await ada("POST /v1/keys", { role: "agent" });
    const listed = await ada("GET /v1/keys", {});
    expect(listed.keys).toMatchObject([{ id, role: "agent", ending: key.slice(-4), revokedAt: null }]);
    expect(await statusOf(app.withKey(key)("GET /v1/kinds", {}))).toBe(200);

    const revoked = await ada("POST /v1/keys/{id}/revoke", { id });
    expect(await statusOf(app.withKey(key)("GET /v1/kinds", {}))).toBe(401);
    expect(await ada("POST /v1/keys/{id}/revoke", { id })).toEqual(revoked);
    const { db } = app.store;
    const log = await db.select().from(audit).where(eq(audit.tenant, app.tenant)).orderBy(audit.id);
    const byAda = { person: expect.any(String), details: { key: id } };
    expect(log.filter(({ event }) => event.startsWith("key."))).toMatchObject([
      { event: "key.created", ...byAda },
      { event: "key.revoked", ...byAda },
    ]);
    expect(JSON.stringify([listed, log, await db.select().from(keys)])).not.toContain(key.slice(4));
  });

  it("lets a key expire after a year or the days asked for, and warns for 30 days on either side", async () => {
    const yearly = await app.admin("POST /v1/keys", { role: "agent" });
    const short = await app.admin("POST /v1/keys", { role: "agent", expiresInDays: 40 });
    async function onDay(day) {
      app.ahead = day * DAY_MS;
      app.store.changes.count++;
      const { warnings } = await app.admin("GET /v1/preflight", {});
      const statuses = [yearly, short].map(({ key }) => statusOf(app.withKey(key)("GET /v1/kinds", {})));
      return [...(await Promise.all(statuses)), ...warnings.map(({ cause, label }) => `${cause} ${label}`)];
    }
    const label = ({ key }) => `Key …${key.slice(-4)}`;
    expect(await onDay(9)).toEqual([200, 200]);
    expect(await onDay(11)).toEqual([200, 200, `key_expiring ${label(short)}`]);
    expect(await onDay(41)).toEqual([200, 401, `key_expired ${label(short)}`]);
    expect(await onDay(364)).toEqual([200, 401, `key_expiring ${label(yearly)}`]);
    await app.admin("POST /v1/keys/{id}/revoke", { id: short.id });
    expect(await onDay(41)).toEqual([200, 401]);
    expect(await onDay(366)).toEqual([401, 401, `key_expired ${label(yearly)}`]);
  });

  it("refuses a key of ours that no longer works, although the host would identify the request", async () => {
    const handler = createRuntime({
      store: async () => app.store,
      identify: () => ({ person: "ada", roles: ["admin"] }),
    });
    const statusWith = async (token) =>
      (await handler(new Request("http://host.test/v1/keys", { headers: { authorization: `Bearer ${token}` } })))
        .status;
    expect([await statusWith("ovr_expired"), await statusWith("the-hosts-own")]).toEqual([401, 200]);
  });

  it("checks a key without a query for each request, and another instance sees a revocation within a second", async () => {
    const { id, key } = await app.admin("POST /v1/keys", { role: "capture" });
    const elsewhere = { ...app.store, changes: { count: 0 } };
    const other = createRuntime({ store: async () => elsewhere });
    const headers = { authorization: `Bearer ${key}` };
    const status = async () => (await other(new Request("http://host.test/v1/keys", { headers }))).status;
    let clock = performance.now();
    vi.spyOn(performance, "now").mockImplementation(() => clock);
    const queries = vi.spyOn(app.store.forRecall, "select");
    onTestFinished(() => vi.restoreAllMocks());

    expect(await Promise.all(times(20, status))).toEqual(times(20, () => 403));
    expect(queries).toHaveBeenCalledOnce();
    await app.admin("POST /v1/keys/{id}/revoke", { id });
    clock += 1000;
    expect(await status()).toBe(401);
  });

  it("lets a person's key approve as them alone, and a high-impact kind only if they are qualified", async () => {
    const spec = { ...expense.spec, name: "loan", impact: "high" };
    await app.admin("POST /v1/kinds", { spec });
    await app.send(decided("pay", {}, { kind: "loan", actor: "bob" }));
    const input = { lessons: [await app.propose(LONG_TRIPS, "loan")], lawful: true, acceptThin: true };
    const keyFor = async (more) =>
      app.withKey((await app.admin("POST /v1/keys", { role: "admin", person: "ada", name: "Ada", ...more })).key);
    const [plain, qualified] = [await keyFor(), await keyFor({ qualified: ["loan"] })];
    const approve = (client, more) => client("POST /v1/lessons/approve", { ...input, ...more });

    await expect(approve(plain, { qualified: true })).rejects.toMatchObject({ code: "not_qualified" });
    await expect(approve(qualified, { as: "Grace" })).rejects.toMatchObject({ code: "other_person" });
    expect((await approve(qualified)).lessons).toMatchObject([{ status: "active", changedBy: "Ada" }]);
    await expect(keyFor({ role: "distiller" })).rejects.toMatchObject({ status: 422, field: "person" });
  });

  it("does not turn a person's key into a server's once they are gone", async () => {
    const { key } = await app.admin("POST /v1/keys", { role: "admin", person: "ada" });
    await app.store.db.delete(people).where(eq(people.tenant, app.tenant));
    expect(await statusOf(app.withKey(key)("GET /v1/kinds", {}))).toBe(401);
  });

  it("has the database refuse every change to the audit log", async () => {
    await app.admin("POST /v1/keys", { role: "agent" });
    for (const change of [
      "update overrule.audit set event = ''",
      "delete from overrule.audit",
      "truncate overrule.audit",
    ]) {
      await expect(app.store.db.execute(sql.raw(change)), change).rejects.toMatchObject({
        cause: { message: "The audit log is append-only." },
      });
    }
  });

  it("refuses text that the database cannot hold", async () => {
    for (const policy of ["a\0b", "a\ud800b"])
      expect(await statusOf(app.admin("POST /v1/kinds", { spec: { ...expense.spec, policy } }))).toBe(422);
  });

  it("serves its health and its OpenAPI document without a key", async () => {
    expect((await request("/healthz")).status).toBe(200);
    const { paths, servers } = await (await request("/api/overrule/v1/openapi.json")).json();
    expect(servers).toEqual([{ url: "/api/overrule" }]);
    expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(Object.keys(routes).length + 3);
  });
});
