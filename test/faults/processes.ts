import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@overrule/client";
import { expect, onTestFinished } from "vitest";
import { jsonLines, runCli, startCli } from "../cli.ts";
import { decided, expense, times } from "../expense.ts";

export const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 100 });

/** Starts the CLI for as long as the test lasts. `log()` parses its standard error, which must be JSON throughout. */
export function launch(env, ...args) {
  const started = startCli(env, ...args);
  onTestFinished(() => started.child.kill("SIGKILL") && started.done);
  return { ...started, log: () => jsonLines(started.output.stderr.replace(/[^\n]*$/, "")) };
}

export async function serve(env, ...args) {
  const server = launch(env, "serve", "--port", "0", ...args);
  await eventually(() => server.output.stderr).toContain("\n");
  expect(server.output.stderr).toContain("Overrule is at");
  return { ...server, url: server.output.stderr.match(/Overrule is at (\S+)/)[1] };
}

export async function newKey(env, role, ...args) {
  const { stdout, stderr } = await runCli(env, "keys", "create", "--role", role, ...args);
  expect(stdout, stderr).toMatch(/^ovr_/);
  return stdout.trim();
}

/** An admin's client, in a tenant that knows the kind. */
export async function adminAt(url, key) {
  const client = createClient({ url, key });
  await client("POST /v1/kinds", { spec: expense.spec });
  return client;
}

export async function storedIds(client, cursor) {
  const { traces, next } = await client("GET /v1/traces", { limit: 5000, cursor });
  return [...traces.map(({ id }) => id), ...(next ? await storedIds(client, next) : [])].sort();
}

/** Four senders that go on until `stop()`. What is not acknowledged is put aside, as an outbox would. */
export function underLoad(client) {
  const load = { acknowledged: [], unanswered: [], failures: [] };
  let isOn = true;
  const senders = times(4, async () => {
    while (isOn) {
      const traces = times(5, () => decided("refuse", { nights: 1 }));
      try {
        await client("POST /v1/traces", { traces });
        load.acknowledged.push(...traces.map(({ id }) => id));
        await sleep(10);
      } catch (error) {
        load.unanswered.push(traces);
        load.failures.push(error);
        await sleep(100);
      }
    }
  });
  const stop = () => {
    isOn = false;
    return Promise.all(senders);
  };
  onTestFinished(stop);
  return Object.assign(load, { stop });
}

/** What was acknowledged is there, and once the rest is sent again, everything is there exactly once. */
export async function expectExactlyOnce(client, { acknowledged, unanswered }) {
  const stored = new Set(await storedIds(client));
  expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
  for (const traces of unanswered)
    expect([0, traces.length]).toContain(traces.filter(({ id }) => stored.has(id)).length);
  for (const traces of unanswered.toReversed()) await client("POST /v1/traces", { traces });
  expect(await storedIds(client)).toEqual([...acknowledged, ...unanswered.flat().map(({ id }) => id)].sort());
}

const REASON = "five nights away at the zebra fair";

/** Gives one lesson. */
export const correction = (rest = {}) => decided("pay", {}, { reason: REASON, ...rest });

/** Waits until no job is left, and expects the one lesson, proposed once. */
export async function expectOneLesson(client) {
  await eventually(async () => (await client("GET /v1/jobs", {})).jobs).toEqual([]);
  expect((await client("GET /v1/lessons", {})).lessons).toMatchObject([{ id: "L1", version: 1, status: "proposed" }]);
}
