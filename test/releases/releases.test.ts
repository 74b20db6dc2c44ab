// Each folder here was written by a release (see write.mjs). Neither they nor this test may change to suit a later one.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import postgres from "postgres";
import { describe, expect, it, onTestFinished } from "vitest";
import { createClient } from "../../src/index.ts";
import { createOverrule } from "../../src/server.ts";
import { envOf, jsonLines, runCli } from "../cli.ts";
import { onPostgres, scratchPath, useDatabase } from "../databases.ts";
import { hostOn } from "./host.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");
const releases = readdirSync(here("."), { withFileTypes: true }).flatMap((one) => (one.isDirectory() ? one.name : []));

function opened(database, at) {
  const host = hostOn({ createOverrule, createClient }, database, at);
  onTestFinished(host.close);
  return host;
}

/** Every answer is what it was, though it may have more fields. Then the waiting job is run, and its lesson approved. */
async function expectWhole(database, file) {
  const [{ at, link, toLearn }, ...asked] = jsonLines(read(file));
  const host = opened(database, at);
  for (const { answer, holds = [], growing, ...question } of asked) {
    const given = await host.ask(question);
    const what = `${question.route} ${JSON.stringify(question.input)}`;
    if (growing) {
      const keyOf = ({ id, name }) => id ?? name;
      given[growing] = given[growing].filter((one) => answer[growing].map(keyOf).includes(keyOf(one)));
    }
    expect(given, what).toMatchObject(answer);
    for (const words of holds) expect(JSON.stringify(given), what).toContain(words);
  }
  expect((await host.open(link)).status).toBe(200);

  const admin = host.clientOf({ tenant: "default" });
  const { id, kind, facts, decided } = toLearn;
  const recalled = async () => (await admin("POST /v1/recall", { kind, facts })).decision;
  expect(await recalled()).toBeNull();
  await host.distill();
  const { lessons } = await admin("GET /v1/lessons", { kind, status: "proposed" });
  const learned = lessons.filter(({ action }) => action.decision === decided.decision);
  await admin("POST /v1/lessons/approve", { lessons: learned, lawful: true, acceptThin: true, as: "A later reviewer" });
  expect(await recalled()).toBe(decided.decision);

  expect(await admin("POST /v1/traces", { traces: [toLearn] })).toMatchObject({ created: 1 });
  expect((await admin("GET /v1/traces", { order: "newest", limit: 1 })).traces).toMatchObject([{ id, facts }]);
}

it("has what the first release stored", () => {
  expect(releases).toContain("0.1.0");
});

describe.each(releases)("what release %s stored", (release) => {
  const newDatabase = useDatabase();

  it("was made by migrations that still come first, unchanged", () => {
    const released = read(`${release}/migrations.sha256`).trim().split(/\r?\n/);
    const names = readdirSync(here("../../db/migrations")).filter((name) => name.endsWith(".sql"));
    const sumOf = (name) => `${hash("sha256", read(`../../db/migrations/${name}`).replaceAll("\r", ""))}  ${name}`;
    expect(names.sort().slice(0, released.length).map(sumOf)).toEqual(released);
  });

  it("opens whole from its folder", async () => {
    const folder = scratchPath();
    mkdirSync(folder);
    const input = brotliDecompressSync(readFileSync(here(`${release}/folder.tar.br`)));
    execFileSync("tar", ["-xf", "-", "-C", folder], { input });
    await expectWhole({ folder }, `${release}/folder.expected.jsonl`);
  });

  onPostgres("its dump", (newPostgres) => {
    it("opens whole", async () => {
      const database = await newPostgres();
      const sql = postgres(database.url, { max: 1 });
      await sql.unsafe("set client_min_messages = error; drop schema if exists overrule, overrule_queue cascade");
      await sql.unsafe(read(`${release}/postgres.sql`)).finally(() => sql.end());
      await expectWhole(database, `${release}/postgres.expected.jsonl`);
    });
  });

  it("is restored whole from its backup", async () => {
    const database = await newDatabase();
    expect(await runCli(envOf(database), "restore", here(`${release}/backup.gz`))).toMatchObject({ code: 0 });
    await expectWhole(database, `${release}/folder.expected.jsonl`);
  });

  it("is taken in again from its export of traces", async () => {
    const [{ at }, ...asked] = jsonLines(read(`${release}/folder.expected.jsonl`));
    const admin = opened(await newDatabase(), at).clientOf({ tenant: "default" });
    for (const { spec } of asked.find(({ route }) => route === "GET /v1/kinds").answer.kinds)
      await admin("POST /v1/kinds", { spec });
    const traces = jsonLines(read(`${release}/traces.jsonl`));
    expect(await admin("POST /v1/traces", { traces })).toMatchObject({ created: traces.length });
    // What the runtime, a session or a reviewer says of a trace is not the sender's to say, and only an export has
    // the last two.
    const sent = traces.map(
      ({ format, kindVersion, receivedAt, teams, notEvidence, provenance, kindHistory, ...trace }) => trace,
    );
    const byId = (some) => Object.fromEntries(some.map((trace) => [`${trace.kind} ${trace.id}`, trace]));
    expect(byId((await admin("GET /v1/traces", { limit: 1000 })).traces)).toMatchObject(byId(sent));
    await expect(admin("POST /v1/traces", { traces: [{ ...traces[0], format: 999 }] })).rejects.toMatchObject({
      field: "traces[0].format",
    });
  });
});
