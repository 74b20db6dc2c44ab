import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { createClient } from "@overrule/client";
import { describe, expect, it } from "vitest";
import { envOf } from "../cli.ts";
import { onBothDatabases } from "../databases.ts";
import { decided, FACTS } from "../expense.ts";
import { isInstalled, privatePostgres } from "./postgres.ts";
import {
  adminAt,
  correction,
  eventually,
  expectExactlyOnce,
  expectOneLesson,
  newKey,
  serve,
  underLoad,
} from "./processes.ts";

onBothDatabases("a runtime that is stopped", (newDatabase) => {
  it("keeps every acknowledged trace exactly once through kill -9 under load, and drains on SIGTERM", async () => {
    const env = { ...envOf(await newDatabase()), OVERRULE_LEASE_SECONDS: "2" };
    const first = await serve(env);
    const key = await newKey(env, "admin");
    const load = underLoad(await adminAt(first.url, key));
    await eventually(() => load.acknowledged.length).toBeGreaterThan(200);
    await createClient({ url: first.url, key })("POST /v1/traces", { traces: [correction({ id: "last" })] });
    load.acknowledged.push("last");
    first.child.kill("SIGKILL");
    await eventually(() => load.unanswered.length).toBeGreaterThan(0);
    await load.stop();

    const second = await serve(env);
    const client = createClient({ url: second.url, key });
    await expectExactlyOnce(client, load);
    await expectOneLesson(client);

    // The server has begun this request when it is told to stop, and gets the body only afterwards.
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json", expect: "100-continue" };
    const inFlight = request(`${second.url}/v1/traces`, { method: "POST", headers });
    await once(inFlight, "continue");
    second.child.kill("SIGTERM");
    await eventually(() => second.output.stderr).toContain("Stopping");
    const [response] = await once(inFlight.end(JSON.stringify({ traces: [decided("refuse")] })), "response");
    expect(await json(response)).toMatchObject({ created: 1 });
    expect((await second.done).code).toBe(0);
  });
});

describe.skipIf(!isInstalled("initdb"))("a Postgres that crashes (needs Postgres installed)", () => {
  it("gives 503 while it is down, and loses nothing", async () => {
    const postgres = await privatePostgres();
    const env = { DATABASE_URL: postgres.url, OVERRULE_LEASE_SECONDS: "2" };
    const [server, key] = await Promise.all([serve(env), newKey(env, "admin")]);
    const client = await adminAt(server.url, key);
    const status = async (path) => (await fetch(server.url + path)).status;
    expect(await status("/readyz")).toBe(200);

    const load = underLoad(client);
    await eventually(() => load.acknowledged.length).toBeGreaterThan(100);
    await postgres.crash();
    await eventually(() => load.failures.length).toBeGreaterThan(8);
    expect([await status("/healthz"), await status("/readyz")]).toEqual([200, 503]);
    await eventually(() =>
      client("POST /v1/recall", { kind: "expense", facts: FACTS }).catch((error) => error.status),
    ).toBe(503);

    await postgres.start();
    const before = load.acknowledged.length;
    await eventually(() => load.acknowledged.length).toBeGreaterThan(before);
    await load.stop();
    expect(new Set(load.failures.map(({ status, code }) => `${status} ${code}`))).toEqual(new Set(["503 no_database"]));
    expect(await status("/readyz")).toBe(200);
    await expectExactlyOnce(client, load);
    await client("POST /v1/traces", { traces: [correction()] });
    await expectOneLesson(client);
  });
});
