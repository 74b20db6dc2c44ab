import { randomUUID } from "node:crypto";
import { routes } from "@overrule/client";
import { ROLES } from "@overrule/core";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { useDatabase } from "../../../../test/databases.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { figureOf, seed } from "../../../../test/seed.mjs";

/** Who may do what, said apart from the route table. A route that is opened to one of these must be added here. */
const ONLY = {
  capture: [
    "POST /v1/traces",
    "POST /v1/reviews",
    "POST /v1/calls",
    "POST /v1/instructions",
    "GET /v1/instructions/mine",
    "POST /v1/transcriptions",
    "GET /v1/consent",
    "POST /v1/consent",
    "GET /v1/nudges",
    "POST /v1/nudges",
    "POST /v1/nudges/stop",
    "GET /v1/schedules/preview",
    "POST /v1/lessons/{id}/versions/{version}/forget",
    "POST /v1/lessons/{id}/versions/{version}/unmute",
    "GET /v1/me/reasons",
    "POST /v1/me/unexplained",
    "GET /v1/me",
    "POST /v1/me/preferences/{id}/confirm",
    "POST /v1/me/preferences/{id}/decline",
    "POST /v1/me/preferences/{id}/edit",
    "POST /v1/me/export",
    "POST /v1/me/erase",
    "POST /v1/preflight/unreadable",
  ],
  agent: [
    "GET /v1/adapter-files",
    "GET /v1/adapter-files/{id}",
    "GET /v1/kinds",
    "POST /v1/recall",
    "POST /v1/check",
    "POST /v1/calls/recall",
    "POST /v1/calls/check",
    "GET /v1/check/levels",
    "POST /v1/receipts",
    "POST /v1/receipts/verify",
    "POST /v1/traces/find",
    "POST /v1/traces/reopen",
    "POST /v1/preflight/unreadable",
  ],
  trainer: [
    "POST /v1/training/lease",
    "POST /v1/training/{id}/renew",
    "POST /v1/training/{id}/files",
    "POST /v1/training/{id}/finish",
    "POST /v1/training/{id}/release",
  ],
  distiller: [
    "GET /v1/kinds",
    "GET /v1/kinds/history",
    "GET /v1/traces",
    "GET /v1/traces/changes",
    "GET /v1/lessons",
    "POST /v1/lessons",
    "GET /v1/lessons/{id}/versions/{version}/table",
    "POST /v1/lessons/{id}/versions/{version}/comparisons",
    "GET /v1/flags",
    "POST /v1/flags",
    "POST /v1/preferences",
    "POST /v1/jobs/lease",
    "POST /v1/jobs/{id}/renew",
    "POST /v1/jobs/{id}/finish",
    "GET /v1/schedules/tick",
    "POST /v1/schedules/tick",
  ],
};
const NO_REVIEWER =
  /\/v1\/(keys|people|backfill|jobs|training|adapter-files|schedules(?!\/preview)|reviews|instructions|transcriptions|receipts|fields\/drop|nudges\/subscriptions|consent)|POST \/v1\/(kinds|traces|calls|flags|preferences)$|\/traces\/(find|changes|reopen)|\/comparisons/;
const may = (role, route) => role === "admin" || (ONLY[role]?.includes(route) ?? !NO_REVIEWER.test(route));

const app = useRuntime(useDatabase(), [], { transcription: () => "Spoken words" });
async function rowsOf(query) {
  const result = await app.store.db.execute(sql.raw(query));
  // PGlite wraps the rows, and postgres.js does not.
  return result.rows ?? [...result];
}
const inputOf = (tenant, route) => tenant.inputFor(route, z.toJSONSchema(routes[route].input, { io: "input" }));

const outcomeOf = (client, route, input) =>
  client(route, input).then(
    (body) => ({ status: 200, body }),
    ({ status, code, message }) => ({ status, code, message }),
  );

async function newTenant(mark, seeding) {
  const id = randomUUID();
  const admin = app.as("admin", id);
  const keys = {};
  for (const role of mark ? ROLES : ["admin"]) keys[role] = app.withKey((await admin("POST /v1/keys", { role })).key);
  const session = (role) => app.browser("visitor", [role], { tenant: id, basis: "contract", staff: true });
  return { id, keys, session, inputFor: mark && (await seed(admin, mark, seeding)) };
}

let tables;
/** Every row of the tenant, the queue's too. */
async function everythingOf({ id }) {
  const each = [
    ...tables.map((table) => `select '${table} ' || t::text as row from ${table} t where tenant = '${id}'`),
    `select 'tenant ' || t::text from overrule.tenants t where id = '${id}'`,
    `select 'job ' || t::text from overrule_queue.job t where data::text like '%${id}%'`,
  ];
  return (await rowsOf(`${each.join(" union all ")} order by 1`)).map(({ row }) => row);
}

const MARK = "zebrine";
let other;
let othersRows;
let secrets;
let bare;
let reader;
/** A seeded tenant that no route has changed yet. Seeding is most of this file's time. */
let unspoilt;
let revoked;

beforeAll(async () => {
  const owned = await rowsOf(
    "select 'overrule.' || table_name as name from information_schema.columns where table_schema = 'overrule' and column_name = 'tenant'",
  );
  tables = owned.map(({ name }) => name);
  [other, bare, reader] = [await newTenant(MARK), await newTenant(), await newTenant("ours")];
  othersRows = await everythingOf(other);
  secrets = [
    MARK,
    String(figureOf(MARK)),
    ...new Set(othersRows.join().match(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g)),
  ];
  const { id, key } = await bare.keys.admin("POST /v1/keys", { role: "admin" });
  await bare.keys.admin("POST /v1/keys/{id}/revoke", { id });
  revoked = key;
}, 120_000);

it("sees every table's rows by their tenant", async () => {
  const all = await rowsOf("select 'overrule.' || tablename as name from pg_tables where schemaname = 'overrule'");
  const shared = all.map(({ name }) => name).filter((name) => !tables.includes(name));
  expect(shared.sort()).toEqual(["overrule.migrations", "overrule.tenants"]);
  for (const table of ["overrule.traces", "overrule.lesson_versions", "overrule.flags", "overrule.keys", "job"])
    expect(
      othersRows.some((row) => row.startsWith(`${table} `)),
      table,
    ).toBe(true);
});

it("answers a tenant the same, down to its counts, whatever another tenant stores", async () => {
  const reads = Object.keys(routes).filter((route) => route.startsWith("GET ") && !route.endsWith("/tick"));
  const { keys, ...tenant } = reader;
  async function answers() {
    const all = {};
    for (const route of reads) all[route] = await outcomeOf(keys.admin, route, inputOf(tenant, route));
    return JSON.parse(JSON.stringify(all).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "a time"));
  }
  await answers();
  const before = await answers();
  await newTenant(MARK);
  expect(await answers()).toEqual(before);
}, 120_000);

describe.each(Object.keys(routes))("%s", (route) => {
  it("is for its roles alone, and within their tenant", async () => {
    // Adapters double the time to seed, so only their own routes get them.
    const withAdapters = /\/(adapters|training)/.test(route);
    if (withAdapters) unspoilt = undefined;
    const own = route.startsWith("GET ") ? reader : (unspoilt ?? (await newTenant("ours", { withAdapters })));
    if (own !== reader) unspoilt = undefined;
    const input = inputOf(own, route);
    const callersOf = (role) => [own.keys[role], own.session(role)];

    const ownRows = await everythingOf(own);
    for (const key of [undefined, "ovr_unknown", revoked])
      expect(await outcomeOf(app.withKey(key), route, input), `key ${key}`).toMatchObject({ status: 401 });
    for (const role of ROLES.filter((role) => !may(role, route))) {
      for (const caller of callersOf(role))
        expect(await outcomeOf(caller, route, input), `${role}, by ONLY and NO_REVIEWER`).toMatchObject({
          code: "wrong_role",
        });
    }
    expect(await everythingOf(own)).toEqual(ownRows);

    const allowed = [];
    for (const role of ROLES.filter((role) => may(role, route)).reverse()) {
      for (const caller of callersOf(role)) allowed.push({ role, ...(await outcomeOf(caller, route, input)) });
    }
    expect(allowed.filter(({ status, code }) => status === 401 || status >= 500 || code === "wrong_role")).toEqual([]);
    const done = allowed.filter(({ status }) => status === 200);
    expect(done, `No caller got through, so nothing was tried. Mend test/seed.mjs. ${allowed[0].message}`).not.toEqual(
      [],
    );
    for (const { body } of done) expect(routes[route].output.safeParse(body).error).toBeUndefined();
    expect(secrets.filter((secret) => JSON.stringify(allowed).includes(secret))).toEqual([]);

    // One outsider has a kind and lessons by the same names as the other tenant's, and one has nothing.
    const theirs = inputOf(other, route);
    const echoes = JSON.stringify(theirs).match(new RegExp(`[\\w-]*${MARK}[\\w-]*|[0-9a-f-]{36}`, "g")) ?? [];
    for (const outsider of [own, bare]) {
      for (const caller of [outsider.keys.admin, outsider.session("admin")]) {
        for (const tried of [theirs, { ...theirs, tenant: other.id }]) {
          const outcome = await outcomeOf(caller, route, tried);
          expect(outcome.status).toBeLessThan(500);
          if (outsider === bare && route.includes("{id}") && !route.includes("/jobs/"))
            expect(outcome.status).toBeGreaterThan(400);
          const told = [...echoes, other.id]
            .sort((a, b) => b.length - a.length)
            .reduce((text, echo) => text.replaceAll(echo, ""), JSON.stringify(outcome));
          expect(
            secrets.filter((secret) => told.includes(secret)),
            told,
          ).toEqual([]);
        }
      }
    }
    expect(await everythingOf(other)).toEqual(othersRows);
    if (own === reader) return;
    bare = await newTenant();
    if ((await everythingOf(own)).join() === ownRows.join()) unspoilt = own;
  }, 120_000);
});
