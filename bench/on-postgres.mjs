import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createClient } from "overrule";
import postgres from "postgres";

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

/** Runs `work` with the runtime in a process of its own, reached over HTTP. */
export async function withRuntime(url, work) {
  const key = randomUUID();
  const host = fork(new URL("host.mjs", import.meta.url), { env: { ...process.env, DATABASE_URL: url, KEY: key } });
  const reply = async () => (await once(host, "message"))[0];
  try {
    const client = createClient({ url: `http://127.0.0.1:${await reply()}`, key });
    await client("GET /v1/kinds", {});
    return await work({ client, peakMegabytes: () => host.send("memory") && reply() });
  } finally {
    host.kill();
    await once(host, "exit");
  }
}
