import { randomUUID } from "node:crypto";
import { createClient } from "@overrule/client";
import { createRuntime, openStore } from "@overrule/runtime";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { onBothDatabases } from "./databases.ts";
import { expense } from "./expense.ts";

/** One runtime for a suite, and a tenant of its own for each test. */
export function useRuntime(newDatabase, kinds = [expense], options = {}) {
  const client = (fetch, key) => createClient({ url: "http://host.test/api/overrule", key, fetch });
  const app = {
    store: undefined,
    tenant: undefined,
    /** Milliseconds by which the runtime's clock is ahead. */
    ahead: 0,
    handler: createRuntime({
      ...options,
      now: () => new Date(Date.now() + app.ahead),
      store: async () => app.store,
      kinds: kinds.map((kind) => kind.spec),
      identify: (request) => JSON.parse(request.headers.get("x-session") ?? "null"),
    }),
    /** A server's key with one role. */
    as: (role, tenant = app.tenant) =>
      client((url, init) => app.handler(new Request(url, init), { tenant, roles: [role], server: true })),
    admin: (...args) => app.as("admin")(...args),
    withKey: (key) => client((url, init) => app.handler(new Request(url, init)), key),
    /** A signed-in person's browser. */
    browser: (person, roles = ["capture"], rest = {}) =>
      client((url, init) => {
        const session = JSON.stringify({ tenant: app.tenant, person, roles, ...rest });
        return app.handler(new Request(url, { ...init, headers: { ...init.headers, "x-session": session } }));
      }),
    send: (...traces) => app.admin("POST /v1/traces", { traces: traces.flat() }),
    traces: async () => (await app.admin("GET /v1/traces", { limit: 5000 })).traces,
    lessons: async (status) => (await app.admin("GET /v1/lessons", { status })).lessons,
    propose: async (lesson, kind = "expense") =>
      (await app.as("distiller")("POST /v1/lessons", { kind, lesson })).lesson,
    approve: (...lessons) =>
      app.admin("POST /v1/lessons/approve", { lessons, lawful: true, acceptThin: true, as: "Reviewer" }),
    recall: (facts, kind = "expense") => app.as("agent")("POST /v1/recall", { kind, facts }),
  };
  beforeAll(async () => {
    app.store = await openStore(await newDatabase());
  });
  afterAll(() => app.store.close());
  beforeEach(() => {
    app.tenant = randomUUID();
    app.ahead = 0;
  });
  return app;
}

export const withRuntime = (name, suite, kinds) =>
  onBothDatabases(name, (newDatabase) => suite(useRuntime(newDatabase, kinds)));
