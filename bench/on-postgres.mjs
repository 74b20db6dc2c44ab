import { execFileSync, fork, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "overrule";
import postgres from "postgres";
import { kind } from "./workflow.mjs";

/** Runs `work` with an empty database on the server in TEST_DATABASE_URL, and drops it afterwards. */
export async function withDatabase(work) {
  const server = process.env.TEST_DATABASE_URL;
  if (!server) throw new Error("Set TEST_DATABASE_URL to a Postgres server on which databases may be created.");
  const name = `overrule_bench_${randomUUID().replaceAll("-", "")}`;
  const url = Object.assign(new URL(server), { pathname: name }).href;
  const [admin, sql] = [postgres(server), postgres(url, { onnotice() {} })];
  await admin`create database ${admin(name)}`;
  try {
    return await work({ url, sql });
  } finally {
    await sql.end();
    await admin`drop database ${admin(name)} with (force)`;
    await admin.end();
  }
}

/** Runs `work` with Overrule mounted in a host's own server, in another process. */
export async function withRuntime(url, work) {
  const key = randomUUID();
  const host = fork(new URL("host.mjs", import.meta.url), { env: { ...process.env, DATABASE_URL: url, KEY: key } });
  const reply = async () => (await once(host, "message"))[0];
  try {
    const address = `http://127.0.0.1:${await reply()}`;
    const client = createClient({ url: address, key });
    await client("GET /v1/kinds", {});
    return await work({ address, client, peakMegabytes: () => host.send("memory") && reply() });
  } finally {
    host.kill();
    await once(host, "exit");
  }
}

async function addressOf(server) {
  for await (const line of createInterface(server.stderr)) {
    const address = line.match(/http:[/\d.:]+/)?.[0];
    if (address) return address;
  }
  throw new Error("The server stopped.");
}

/** Runs `work` with `overrule serve` and no distiller, in another process. */
async function withStandalone(url, work) {
  const bin = fileURLToPath(new URL("../dist/bin.js", import.meta.url));
  const env = { ...process.env, DATABASE_URL: url };
  const key = execFileSync(process.execPath, [bin, "keys", "create", "--role", "admin"], { env, encoding: "utf8" });
  const server = spawn(process.execPath, [bin, "serve", "--port", "0", "--no-distiller"], { env });
  try {
    const address = await addressOf(server);
    server.stderr.resume();
    const client = createClient({ url: address, key: key.trim() });
    await client("POST /v1/kinds", { spec: kind.spec });
    return await work({ address, client });
  } finally {
    server.kill();
    await once(server, "close");
  }
}

/** The two ways to run Overrule. The targets hold for both. */
export const SERVERS = { "overrule serve": withStandalone, "a host's server": withRuntime };
