import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createClient } from "@overrule/client";
import { createRuntime, openStore } from "@overrule/runtime";
import { describe, expect, it, onTestFinished } from "vitest";
import { scratchPath } from "../../../../test/databases.ts";
import { decided, expense, times } from "../../../../test/expense.ts";
import { createDatabase, dropDatabase, query } from "../../../../test/postgres-server.ts";
import { readDatabaseUrl } from "./database-url.ts";
import { migrate } from "./migrate.ts";
import { emptySchema } from "./schemas.ts";

const SERVER = "me:p%40ss@db.test:6543/shop";
const read = (search) => readDatabaseUrl(`postgresql://${SERVER}?${search}`, {});

it.each([
  ["Prisma", "schema=public&pgbouncer=true&connection_limit=1&pool_timeout=20", "?max=1&queue_timeout=20"],
  ["Prisma, with our own name too", "connection_limit=1&max=4", "?max=4"],
  ["Prisma, verified", "sslmode=require&sslaccept=strict", "?sslmode=verify-full"],
  ["Prisma Postgres", "sslmode=require&pool=true", "?sslmode=require"],
  ["Supabase on Vercel", "sslmode=require&supa=base-pooler.x", "?sslmode=require"],
  ["node-postgres", "sslmode=no-verify&uselibpqcompat=true", "?sslmode=require"],
  ["libpq", "keepalives=1&gssencmode=disable&statement_timeout=9000", "?statement_timeout=9000"],
  [
    "Neon",
    "sslmode=require&channel_binding=require&options=endpoint%3Dep-1",
    "?sslmode=require&channel_binding=require&options=endpoint%3Dep-1",
  ],
])("reads the URL of %s", (_, given, wanted) => {
  expect(read(given).url).toBe(`postgres://${SERVER}${wanted}`);
});

it("keeps a default only for what the URL leaves open", () => {
  expect(read("connection_limit=1").pool).toEqual({
    idle_timeout: 60,
    connect_timeout: 5,
    queue_timeout: 15,
    query_timeout: 300,
  });
});

it.each([
  ["postgresql+asyncpg://me@db.test/shop", "postgres://me@db.test/shop"],
  ["postgres://me@one.test:5432,two.test:5433/shop", "postgres://me@one.test:5432,two.test:5433/shop"],
  ["postgres://me:pw@/shop?host=/cloudsql/a:b:c", "postgres://me:pw@/shop?host=%2Fcloudsql%2Fa%3Ab%3Ac"],
  ["postgres://[::1]:5432", "postgres://[::1]:5432"],
])("reads %s", (given, wanted) => expect(readDatabaseUrl(given, {}).url).toBe(wanted));

it("takes Prisma's certificates for what Prisma means by them", () => {
  const file = scratchPath(".pem");
  writeFileSync(file, "key");
  const { url, tls } = read(`sslcert=${file}&sslidentity=${file}&sslpassword=secret`);
  expect(Object.fromEntries(new URL(url).searchParams)).toEqual({ sslrootcert: file });
  expect(tls).toEqual({ ssl: { pfx: Buffer.from("key"), passphrase: "secret", rejectUnauthorized: true } });
});

it.each([
  ["prisma+postgres://accelerate.test/?api_key=secret", "needs the direct one"],
  ["file:./dev.db", "must look like"],
  ["postgres://me:secret/x@db.test/shop", "percent-encoded"],
  ["postgres://db.test/shop?connection_limit=0", "at least 1"],
  ["postgres://db.test/shop?sslrootcert=missing.pem", "missing.pem, and there is no such file"],
])("refuses %s", (given, message) => {
  expect(() => readDatabaseUrl(given, {})).toThrow(message);
  expect(() => readDatabaseUrl(given, {})).not.toThrow("secret");
});

describe.skipIf(!process.env.TEST_DATABASE_URL)("on Postgres", () => {
  it("runs on one connection, as a role that owns the schemas and may create none", async () => {
    const { name, url: asAdmin } = await createDatabase();
    const role = `app_${randomUUID().replaceAll("-", "")}`;
    await query(asAdmin, `create role ${role} login password 'test'; revoke all on schema public from public`);
    onTestFinished(() => dropDatabase(name).then(() => query(process.env.TEST_DATABASE_URL, `drop role ${role}`)));
    const search = "schema=public&pgbouncer=true&connection_limit=1";
    const url = Object.assign(new URL(asAdmin), { username: role, password: "test", search }).href;

    await expect(openStore({ url: `${url}&sslmod=require` })).rejects.toThrow('does not accept "sslmod"');
    const { message } = await openStore({ url }).catch((error) => error);
    await query(asAdmin, message.split("run: ")[1]);
    const store = await openStore({ url });
    const runtime = createRuntime({ store: async () => store, kinds: [expense.spec], identify: () => null });
    const caller = { tenant: "default", roles: ["admin"], server: true };
    const admin = createClient({
      url: "http://host.test",
      fetch: (to, init) => runtime(new Request(to, init), caller),
    });
    try {
      await Promise.all(times(5, () => admin("POST /v1/traces", { traces: [decided("refuse", { nights: 1 })] })));
      expect((await admin("POST /v1/jobs/lease", {})).job).toMatchObject({ kind: "expense" });
      expect((await admin("GET /v1/traces", {})).traces).toHaveLength(5);
      // As the restore of an older release's backup does.
      await store.db.transaction((tx) => emptySchema(tx).then(() => migrate(tx)));
      expect((await admin("GET /v1/traces", {})).traces).toEqual([]);
    } finally {
      await store.close();
    }
  });
});
