import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { call, ScriptedAgent } from "../../../test/agents.ts";
import { expense, FACTS } from "../../../test/expense.ts";
import { createAgentSide } from "./agent-side.ts";
import { createKeepAlive, freezesUnasked } from "./keep-alive.ts";
import { STORE_TIMEOUT_MS } from "./link.ts";

/** Runs an agent whose proposal takes longer to store than a run waits, and freezes as a platform would. */
async function storedBeforeFreeze(install) {
  const held = [];
  const options = install((work) => held.push(work)) ?? {};
  const stored = [];
  async function client(route, input) {
    if (route !== "POST /v1/traces") throw new Error("Not needed here");
    await sleep(STORE_TIMEOUT_MS + 200);
    stored.push(...input.traces.map(({ proposed }) => proposed.decision));
  }
  const host = createAgentSide(() => ({ client: async () => client, onFailure() {} }), { assumeGated: [], ...options });
  const agent = new ScriptedAgent({ threadId: "t" });
  agent.use(host.middleware({ kind: expense, case: () => ({ id: "c1", facts: FACTS }) }));
  await agent.play(call("1", "decide_expense", { claim: "c1", decision: "refuse" }));
  expect(stored).toEqual([]);
  await Promise.all(held);
  return stored;
}

it.each(["@next/request-context", "@vercel/request-context"])("loses no proposal under %s", async (key) => {
  onTestFinished(() => vi.unstubAllGlobals());
  const install = (waitUntil) => void vi.stubGlobal(Symbol.for(key), { get: () => ({ waitUntil }) });
  expect(await storedBeforeFreeze(install)).toEqual(["refuse"]);
});

it("loses no proposal with the host's own waitUntil", async () => {
  expect(await storedBeforeFreeze((waitUntil) => ({ waitUntil }))).toEqual(["refuse"]);
});

it("holds the request across a chain of calls, also past one that fails", async () => {
  const held = [];
  const keepAlive = createKeepAlive((work) => held.push(work));
  let isDone = false;
  void keepAlive(Promise.reject(new Error("down"))).catch(async () => {
    await keepAlive(sleep(30));
    isDone = true;
  });
  await held[0];
  expect([isDone, held.length]).toEqual([true, 1]);
});

it("knows the platforms that freeze and cannot be asked to wait", () => {
  const lambda = { AWS_LAMBDA_FUNCTION_NAME: "shop" };
  expect([{}, lambda, { ...lambda, VERCEL: "1" }].map((env) => freezesUnasked(env))).toEqual([false, true, false]);
});
