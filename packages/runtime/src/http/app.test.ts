import { describe, expect, it, onTestFinished, vi } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, FACTS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";

const app = useRuntime(useDatabase());
const JSON_BODY = { "content-type": "application/json" };

/** A runtime of its own options, as a proxy reaches it. */
function serving(options) {
  const runtime = createRuntime({
    store: async () => app.store,
    now: () => new Date(Date.now() + app.ahead),
    ...options,
  });
  return async (route, headers, body) => {
    const [method, path] = route.split(" ");
    const init = { method, headers: { ...JSON_BODY, ...headers }, body: body && JSON.stringify(body) };
    const response = await runtime(new Request(`http://10.0.0.5:4100${path}`, init));
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: await response.json().catch(() => {}),
    };
  };
}
const newKey = (input) => app.admin("POST /v1/keys", input);
const bearer = ({ key }) => ({ authorization: `Bearer ${key}` });

describe("a request that a cookie identifies", () => {
  const identify = () => ({ tenant: app.tenant, person: "ada", roles: ["capture"] });
  const SHOP = "https://shop.example";

  it.each([
    [200, { "sec-fetch-site": "same-origin", origin: SHOP }],
    [200, { origin: SHOP, host: "shop.example" }],
    [200, { origin: SHOP, "x-forwarded-host": "shop.example, inner.example" }],
    [200, {}],
    [403, { "sec-fetch-site": "cross-site", origin: "https://other.example" }],
    [403, { "sec-fetch-site": "same-site", origin: "https://blog.shop.example" }],
    [403, { "sec-fetch-site": "cross-site" }],
    [403, { origin: "https://shop.example.other.example", host: "shop.example" }],
    [403, { origin: "https://shop.example:8443", host: "shop.example" }],
    [403, { origin: "null" }],
    [415, { "content-type": "text/plain" }],
    [415, { "content-type": "text/plain; application/json" }],
  ])("gets %i with %j", async (status, headers) => {
    expect((await serving({ identify })("POST /v1/consent", headers, { granted: true })).status).toBe(status);
  });

  it("is open to another origin only where that is configured", async () => {
    const from = (origin) => ({ origin, "sec-fetch-site": "cross-site", "access-control-request-method": "POST" });
    const open = serving({ identify, origins: [SHOP] });
    const allowed = { "access-control-allow-origin": SHOP, "access-control-allow-credentials": "true" };
    expect(await open("OPTIONS /v1/consent", from(SHOP))).toMatchObject({ status: 204, headers: allowed });
    expect(await open("POST /v1/consent", from(SHOP), { granted: true })).toMatchObject({
      status: 200,
      headers: allowed,
    });
    expect(await open("POST /v1/consent", from(SHOP), {})).toMatchObject({ status: 422, headers: allowed });

    for (const [call, origin] of [
      [open, "https://other.example"],
      [serving({ identify }), SHOP],
    ]) {
      expect((await call("OPTIONS /v1/consent", from(origin))).headers).not.toHaveProperty(
        "access-control-allow-origin",
      );
      expect((await call("GET /v1/consent", from(origin))).body.error.code).toBe("cross_site");
    }
    for (const origin of ["*", `${SHOP}/`, "https://*.example", "null"])
      expect(() => serving({ origins: [origin] })).toThrow("is not an origin");
  });
});

describe("signing in by key", () => {
  const call = serving({ signIn: true });
  async function signIn(body, headers) {
    const answer = await call("POST /sign-in", headers, body);
    return { ...answer, cookie: { cookie: answer.headers["set-cookie"]?.split(";")[0] } };
  }
  const statusWith = async ({ cookie }) => (await call("GET /v1/lessons", cookie)).status;

  it("gives a cookie that scripts cannot read, and that stays on HTTPS behind a proxy", async () => {
    const { key } = await newKey({ role: "reviewer", person: "ada" });
    expect((await signIn({ key })).headers["set-cookie"]).toMatch(/; HttpOnly; SameSite=Strict$/);
    const proxied = await signIn({ key }, { origin: "https://review.example", "sec-fetch-site": "same-origin" });
    expect(proxied.headers["set-cookie"]).toContain("; Secure");
    expect((await call("GET /session", proxied.cookie)).body.session.name).toBe("ada");
    expect((await call("GET /v1/keys", proxied.cookie)).status).toBe(403);
    expect((await call("GET /v1/lessons", { ...proxied.cookie, "sec-fetch-site": "same-site" })).status).toBe(403);
  });

  it("needs a reviewer's key, one person, its own page, and a server with no host", async () => {
    const [agent, shared] = [await newKey({ role: "agent" }), await newKey({ role: "reviewer" })];
    const { key } = await newKey({ role: "reviewer", person: "ada" });
    const refusal = async (...args) => (await signIn(...args)).body.error.code;
    expect(await refusal({ key: agent.key, name: "Ada" })).toBe("wrong_role");
    expect(await refusal({ key: shared.key })).toBe("no_person");
    expect(await refusal({ key, name: "Grace" })).toBe("other_person");
    expect(await refusal({ key }, { "sec-fetch-site": "cross-site" })).toBe("cross_site");
    expect((await serving({})("POST /sign-in", {}, { key })).status).toBe(404);
  });

  it("ends with signing out, with the key, or after twelve hours", async () => {
    const [kept, lost] = [await newKey({ role: "reviewer" }), await newKey({ role: "reviewer" })];
    const sessions = [];
    for (const { key } of [kept, lost, kept]) sessions.push(await signIn({ key, name: "Ada" }));
    const statuses = () => Promise.all(sessions.map(statusWith));
    expect(await statuses()).toEqual([200, 200, 200]);
    await call("POST /sign-out", sessions[0].cookie, {});
    expect(await statuses()).toEqual([401, 200, 200]);
    await app.admin("POST /v1/keys/{id}/revoke", lost);
    expect(await statuses()).toEqual([401, 401, 200]);
    app.ahead = 12 * 3600 * 1000;
    await expect.poll(statuses, { timeout: 10_000 }).toEqual([401, 401, 401]);
  });
});

describe("limits", () => {
  const post = (body, headers) =>
    app.handler(new Request("http://host.test/v1/traces", { method: "POST", body, headers, duplex: "half" }), {
      tenant: app.tenant,
      roles: ["capture"],
      server: true,
    });
  const batch = (...traces) => JSON.stringify({ traces });
  const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  const fields = (count) => Object.fromEntries(times(count, (index) => [`f${index}`, 1]));
  const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20).fill(32)) });

  it.each([
    ["16 MB", 413, () => post(endless())],
    ["16 MB", 413, () => post(new ReadableStream(), { "content-length": String(2 ** 24 + 1) })],
    ["500,000 values", 413, () => post(batch(...times(11, () => times(50_000, () => 0))))],
    ["32 levels", 422, () => post(batch(decided("pay", { deep: nested(29) })))],
    ["2,000 fields", 422, () => post(batch({ ...decided("pay"), facts: fields(2001) }))],
    ["50,000 items", 422, () => post(batch(times(50_001, () => 0)))],
    ["1,000,000 characters", 422, () => post(batch(decided("pay", { note: "x".repeat(1_000_001) })))],
    ["<=1000 items", 422, () => post(batch(...times(1001, () => decided("pay"))))],
    ["<=10000 characters", 422, () => post(batch(decided("pay", {}, { reason: "x".repeat(10_001) })))],
    ["not a JSON object", 400, () => post("{")],
  ])("names %s in a %i", async (limit, status, send) => {
    const response = await send();
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(limit)]);
  });

  it("takes what is at a limit, and does not count brackets in text", async () => {
    const wide = { ...decided("pay"), facts: fields(2000) };
    const response = await post(batch(decided("pay", { deep: nested(28), note: '\\"[{,'.repeat(99) }), wide));
    expect(await response.json()).toMatchObject({ created: 2 });
  });

  it("holds each key and each person to their own rate, and says when to come back", async () => {
    const keys = [await newKey({ role: "agent" }), await newKey({ role: "agent" })];
    const identify = ({ headers }) => ({ tenant: app.tenant, person: headers.get("x-person"), roles: ["agent"] });
    const call = serving({ identify, rateLimit: { key: 0.2, person: 0.1 } });
    const statuses = async (count, ...request) =>
      (await Promise.all(times(count, () => call(...request)))).map(({ status }) => status).sort();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());

    expect(await statuses(3, "GET /v1/kinds", bearer(keys[0]))).toEqual([200, 200, 429]);
    expect(await call("GET /v1/kinds", bearer(keys[0]))).toMatchObject({
      headers: { "retry-after": "10" },
      body: { error: { message: expect.stringContaining("0.2 requests a second for one key") } },
    });
    const recalls = await statuses(41, "POST /v1/recall", bearer(keys[1]), { kind: "expense", facts: FACTS });
    expect(recalls).toEqual([...times(40, () => 200), 429]);
    for (const person of ["ada", "bob"])
      expect(await statuses(2, "GET /v1/kinds", { "x-person": person })).toEqual([200, 429]);
    vi.setSystemTime(Date.now() + 10_001);
    expect(await statuses(1, "GET /v1/kinds", bearer(keys[0]))).toEqual([200]);
  });
});

describe("a client in the same process", () => {
  const inProcess = (role) => app.handler.clientOf({ tenant: app.tenant, roles: [role], server: true });
  const nested = (depth) => (depth === 0 ? 1 : { inner: nested(depth - 1) });
  const outcomeOf = (answer) => answer.catch(({ status, code, message, field }) => ({ status, code, message, field }));

  it.each([
    [undefined, "agent", { kind: "expense", facts: FACTS }],
    ["wrong_role", "distiller", { kind: "expense", facts: FACTS }],
    ["invalid_input", "agent", { kind: 1 }],
    ["unknown_kind", "agent", { kind: "other", facts: FACTS }],
    ["over_limit", "agent", { kind: "expense", facts: nested(40) }],
    ["too_large", "agent", { kind: "expense", facts: { notes: Array(10).fill("é".repeat(900_000)) } }],
  ])("gets the same answer as over HTTP: %s", async (code, role, input) => {
    const answer = await outcomeOf(inProcess(role)("POST /v1/recall", input));
    expect(answer.code).toBe(code);
    expect(answer).toEqual(await outcomeOf(app.as(role)("POST /v1/recall", input)));
  });

  it("cannot change the runtime's cache through an answer", async () => {
    const gatedTools = async () => (await inProcess("agent")("GET /v1/check/levels", {})).kinds[0].gatedTools;
    (await gatedTools()).push("pay");
    expect(await gatedTools()).toEqual([]);
  });
});
