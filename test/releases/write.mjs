// Writes test/releases/VERSION with the built package: what this release stores, and what later ones must read back.
// Run it once for each release. It needs TEST_DATABASE_URL, pg_dump and GNU tar.
import { ok } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { createClient } from "overrule";
import { createOverrule } from "overrule/server";
import postgres from "postgres";
import { hostOn } from "./host.mjs";
import { askAll } from "./questions.mjs";
import { tell } from "./story.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), "utf8");
const target = join(root, "test/releases", JSON.parse(read("package.json")).version);
ok(!existsSync(target), `${target} exists. What was released stays as it is: raise the package's version.`);
ok(process.env.TEST_DATABASE_URL, "Set TEST_DATABASE_URL to a Postgres server on which a database may be created.");

const scratch = mkdtempSync(join(tmpdir(), "overrule-release-"));
const out = join(scratch, "out");
const run = (program, args, options) => execFileSync(program, args, { maxBuffer: 2 ** 28, ...options });
const BIN = join(root, "dist/bin.js");
const cli = (env, ...args) => run(process.execPath, [BIN, ...args], { env }).toString();

/** The queue goes by the database's clock. Aged, it is as later releases will find it, whatever their clock says. */
const AGE_THE_QUEUE = `update overrule_queue.job set ${["created_on", "start_after", "keep_until"].map((name) => `${name} = ${name} - interval '5 years'`)}`;

function keep(name, bytes, plain = bytes) {
  for (const path of [root, scratch]) ok(!plain.includes(path.replace(/\/$/, "")), `${name} holds the path ${path}.`);
  writeFileSync(join(out, name), bytes);
}

/** Only `overrule serve` signs people in. */
async function signIn(env) {
  const key = cli(env, "keys", "create", "--role", "admin").trim();
  const server = spawn(process.execPath, [BIN, "serve", "--port", "0"], { env });
  const closed = once(server, "close");
  try {
    for await (const line of createInterface(server.stderr)) {
      const url = line.match(/http:[/\d.:]+\d/)?.[0];
      if (!url) continue;
      const headers = { "content-type": "application/json" };
      const response = await fetch(`${url}/sign-in`, {
        method: "POST",
        headers,
        body: JSON.stringify({ key, name: "Ada" }),
      });
      return ok(response.ok, await response.text());
    }
    throw new Error("The server stopped.");
  } finally {
    server.stderr.resume();
    server.kill();
    await closed;
  }
}

/** Tells the story to a database, has `takeFiles` copy it while it is closed, and then asks what it holds. */
async function write(name, database, takeFiles) {
  const env = database.url ? { DATABASE_URL: database.url } : { OVERRULE_DATA_DIR: database.folder };
  const open = (at) => hostOn({ createOverrule, createClient }, database, at);
  await signIn(env);
  const teller = open(new Date().toISOString());
  const ticking = (who) => (route, input) => {
    teller.pass(1001);
    return teller.clientOf(who)(route, input);
  };
  const story = await tell({ ...teller, clientOf: ticking }).finally(teller.close);
  await takeFiles(env);
  const host = open(teller.now());
  const asked = await askAll(host, story).finally(host.close);
  const lines = [{ at: teller.now(), link: story.link, toLearn: story.toLearn }, ...asked];
  keep(`${name}.expected.jsonl`, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

async function writeFolder() {
  const folder = join(scratch, "folder");
  await write("folder", { folder }, async (env) => {
    const embedded = await PGlite.create(join(folder, "postgres"));
    await embedded.exec(AGE_THE_QUEUE);
    // Leaves the write-ahead log all but empty, which is most of the archive otherwise.
    for (const statement of ["select pg_switch_wal()", "checkpoint"]) await embedded.exec(statement);
    await embedded.close();
    const tar = run("tar", ["-c", "--sort=name", "--owner=0", "--group=0", "--numeric-owner", "-C", folder, "."]);
    keep("folder.tar.br", brotliCompressSync(tar, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }), tar);
    keep("traces.jsonl", cli(env, "traces", "export"));
    cli(env, "backup", join(scratch, "backup"));
    const backup = readFileSync(join(scratch, "backup"));
    keep("backup.gz", backup, gunzipSync(backup));
    const empty = gunzipSync(backup)
      .toString()
      .match(/(?<=^\{"table":")\w+(?=.*\n\{)/gm);
    ok(!empty, `The story leaves these tables empty: ${empty}.`);
  });
}

async function writeDump() {
  const server = postgres(process.env.TEST_DATABASE_URL);
  const name = `overrule_release_${randomUUID().slice(0, 8)}`;
  const url = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
  await server.unsafe(`create database ${name}`);
  try {
    await write("postgres", { url }, async () => {
      const sql = postgres(url);
      await sql.unsafe(AGE_THE_QUEUE).finally(() => sql.end());
      const dump = run("pg_dump", ["--no-owner", "--no-privileges", "--rows-per-insert=1000", url]).toString();
      // Without psql's own commands, any client can load it.
      keep("postgres.sql", dump.replace(/^\\(un)?restrict .*\n/gm, ""));
    });
  } finally {
    await server.unsafe(`drop database ${name} with (force)`).finally(() => server.end());
  }
}

try {
  mkdirSync(out);
  await writeDump();
  await writeFolder();
  const migrations = readdirSync(join(root, "db/migrations")).filter((name) => name.endsWith(".sql"));
  const sumOf = (name) => `${hash("sha256", read("db/migrations", name).replaceAll("\r", ""))}  ${name}\n`;
  keep("migrations.sha256", migrations.sort().map(sumOf).join(""));
  cpSync(out, target, { recursive: true });
  console.error(`Wrote ${target}.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
