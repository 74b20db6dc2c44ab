// What must pass Vercel, which refuses a function's request or reply over 4.5 MB.
import { gunzipSync, gzipSync } from "node:zlib";
import { createClient, eachTrace, exportPerson } from "@overrule/client";
import { expect, it, vi } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { decided, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { MAX_PAGE_BYTES } from "./limits.ts";
import { fitPage } from "./page-size.ts";

// A smaller limit, so that a few rows pass it.
const LIMIT = 20_000;
vi.mock("./limits.ts", () => ({ MAX_PAGE_BYTES: 15_000 }));

const app = useRuntime(useDatabase());
const direct = (url, init) =>
  app.handler(new Request(url, init), { tenant: app.tenant, roles: ["admin"], server: true });

/** A client behind a proxy that refuses large bodies in both directions. */
const behindProxy = (headers = {}) =>
  createClient({
    url: "http://host.test",
    async fetch(url, init) {
      if (Buffer.byteLength(init.body ?? "") > LIMIT)
        return new Response("FUNCTION_PAYLOAD_TOO_LARGE", { status: 413 });
      const response = await direct(url, { ...init, headers: { ...init.headers, ...headers } });
      const body = Buffer.from(await response.arrayBuffer());
      if (body.length > LIMIT) return new Response("FUNCTION_RESPONSE_PAYLOAD_TOO_LARGE", { status: 500 });
      const isCompressed = response.headers.get("content-encoding") === "gzip";
      return new Response(isCompressed ? gunzipSync(body) : body, { status: response.status });
    },
  });

it("counts bytes and not characters, and never gives an empty page", () => {
  const third = "€".repeat(MAX_PAGE_BYTES / 9);
  expect(fitPage([third, third, third])).toHaveLength(2);
  expect(fitPage([third.repeat(4), "small"])).toHaveLength(1);
});

it("gives every trace once through each paged route", async () => {
  const client = behindProxy();
  const traces = times(100, () => decided("pay", {}, { actor: "ada", reason: "a long trip abroad" }));
  expect(await client("POST /v1/traces", { traces })).toMatchObject({ created: 100 });
  const ids = traces.map(({ id }) => id);

  const read = { listed: [], changes: [], ledger: [] };
  for await (const { id } of eachTrace(client)) read.listed.push(id);
  for (let page = { cursor: 0, more: true }; page.more; ) {
    page = await client("GET /v1/traces/changes", { kind: "expense", cursor: page.cursor });
    read.changes.push(...page.traces.map(({ id }) => id));
  }
  for (let page = {}; page.next !== null; ) {
    page = await client("GET /v1/corrections", { limit: 100, cursor: page.next });
    read.ledger.push(...page.corrections.map(({ trace }) => trace.id));
  }
  expect([read.listed, read.changes, read.ledger.sort()]).toEqual([ids, ids, ids.toSorted()]);
  expect((await exportPerson(client, { part: "actor", id: "ada" })).traces.map(({ id }) => id)).toEqual(ids);
});

it("pages the lessons for the client, and still gives all of them to a program that asks for no page", async () => {
  for (const value of times(16, (index) => index + 1))
    await app.admin("POST /v1/lessons", {
      kind: "expense",
      lesson: { ...LONG_TRIPS, trigger: [{ fact: "nights", op: "atLeast", value }] },
    });
  const text = await (await direct("http://host.test/v1/lessons")).text();
  expect(text.length).toBeGreaterThan(LIMIT);
  const whole = JSON.parse(text);
  expect(whole.lessons).toHaveLength(16);
  expect(await behindProxy()("GET /v1/lessons", {})).toEqual(whole);
  const page = await app.admin("GET /v1/lessons", { limit: 2, cursor: "L8" });
  expect([...page.lessons.map(({ id }) => id), page.next]).toEqual(["L9", "L10", "L10"]);

  const compressed = await direct("http://host.test/v1/lessons", { headers: { "accept-encoding": "br, gzip" } });
  const body = Buffer.from(await compressed.arrayBuffer());
  expect(body.length).toBeLessThan(LIMIT);
  expect(JSON.parse(gunzipSync(body))).toEqual(whole);
  const plain = await direct("http://host.test/v1/lessons", { headers: { "accept-encoding": "gzip;q=0" } });
  expect(await plain.text()).toBe(text);
});

it("applies the limit on a body to its size after decompression", async () => {
  const post = (body) =>
    direct("http://host.test/v1/traces", { method: "POST", body, headers: { "content-encoding": "gzip" } });
  expect((await post(gzipSync(Buffer.alloc(17 * 2 ** 20, " ")))).status).toBe(413);
  expect((await post("{}")).status).toBe(400);
});
