import { ROLES, routes } from "@overrule/core";
import { expect, it } from "vitest";
import { decided, FACTS, LONG_TRIPS } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("access", (app) => {
  const statusOf = (call) =>
    call.then(
      () => 200,
      (error) => error.status,
    );
  const request = (path, init) => app.handler(new Request(`http://host.test${path}`, init));

  it("opens each route to its roles and the admin, and to nobody else", async () => {
    const keys = {};
    for (const role of ROLES) keys[role] = (await app.admin("POST /v1/keys", { role })).key;
    for (const [route, { roles }] of Object.entries(routes)) {
      expect(await statusOf(app.withKey()(route, {})), route).toBe(401);
      expect(await statusOf(app.withKey("ovr_unknown")(route, {})), route).toBe(401);
      for (const role of ROLES) {
        const refused = await app
          .withKey(keys[role])(route, {})
          .then(
            () => false,
            (error) => error.code === "wrong_role",
          );
        expect(refused, `${role}: ${route}`).toBe(role !== "admin" && !roles.includes(role));
      }
    }
  });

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

  it("refuses a session's post that a form on another site could have sent", async () => {
    const headers = {
      "x-session": JSON.stringify({ person: "ada", roles: ["capture"] }),
      "content-type": "text/plain",
    };
    expect((await request("/v1/consent", { method: "POST", headers, body: '{"granted":true}' })).status).toBe(415);
  });

  it("answers a body that is no JSON with 400", async () => {
    const headers = { authorization: `Bearer ${(await app.admin("POST /v1/keys", { role: "capture" })).key}` };
    expect((await request("/v1/traces", { method: "POST", headers, body: "{" })).status).toBe(400);
  });

  it("serves its health and its OpenAPI document without a key", async () => {
    expect((await request("/healthz")).status).toBe(200);
    const { paths, servers } = await (await request("/api/overrule/v1/openapi.json")).json();
    expect(servers).toEqual([{ url: "/api/overrule" }]);
    expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(Object.keys(routes).length + 3);
  });
});
