// What happens to an action when no check can be made.
import { generateText, tool, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, it, vi } from "vitest";
import { z } from "zod";
import { call, result, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS } from "../../../test/expense.ts";
import { booking } from "../../../test/kinds.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createAgentSide } from "./agent-side.ts";
import { connectOverrule } from "./connect.ts";

const app = useRuntime(useDatabase());
const claim = { id: "c1", ...FACTS };
const refusal = { case: claim, proposed: { decision: "refuse" }, store: false };

async function connected(made = { role: "agent" }, { mangle = (key) => key, ...options } = {}) {
  const { id, key } = await app.admin("POST /v1/keys", made);
  const host = { id, errors: [], down: false };
  const fetch = (url, init) =>
    host.down ? Promise.reject(new TypeError("fetch failed")) : app.handler(new Request(url, init));
  const onError = ({ message }) => host.errors.push(message);
  return Object.assign(
    host,
    connectOverrule({ url: "http://host.test", key: mangle(key), fetch, onError, ...options }),
  );
}

async function outcomeOf(host, kind = expense, who = {}) {
  const { outcome, objections } = await host.check(kind, { ...refusal, ...who });
  return [outcome, ...objections.map(({ cause }) => cause)].join(" ");
}

it("stops the action and names the key where that is mistyped, revoked or of another role", async () => {
  const mistyped = await connected({ role: "agent" }, { mangle: (key) => key.slice(0, -1) });
  const wrongRole = await connected({ role: "capture" });
  const revoked = await connected();
  expect(await outcomeOf(revoked)).toBe("clear");
  await app.admin("POST /v1/keys/{id}/revoke", { id: revoked.id });
  for (const host of [mistyped, wrongRole, revoked]) {
    expect(await outcomeOf(host)).toBe("stopped unauthorized");
    expect(host.errors).toContain("A proposal could not be checked: the key was refused");
  }
});

it("says unchecked, not clear, for 15 minutes after it last heard that there is no gate, and then stops", async () => {
  const host = await connected();
  expect(await outcomeOf(host)).toBe("clear");
  host.down = true;
  const now = Date.now();
  const after = (minutes) => vi.spyOn(Date, "now").mockReturnValue(now + minutes * 60_000) && outcomeOf(host);
  expect([await after(14), await after(16)]).toEqual(["unchecked", "stopped unavailable"]);
});

it("stops the action of a kind that the runtime does not know, as with another tenant's key", async () => {
  const { outcome, text } = await (await connected()).check(booking, refusal);
  expect([outcome, text]).toEqual(["stopped", expect.stringContaining("does not know this kind")]);
});

it("reports a capture key that may not capture, and keeps quiet where none was given", async () => {
  const { key: captureKey } = await app.admin("POST /v1/keys", { role: "agent" });
  const hosts = [await connected(), await connected({ role: "agent" }, { captureKey })];
  for (const host of hosts) await host.check(expense, { ...refusal, store: true });
  expect(hosts.map(({ errors }) => errors)).toEqual([[], ["The agent's proposal was not stored: the key was refused"]]);
});

it("with nobody signed in, goes by what it has heard only where the host has no tenants", async () => {
  await app.send(decided("pay"));
  await app.approve(await app.propose(LONG_TRIPS));
  const connect = ({ tenant }) => ({ tenant, client: async () => tenant && app.admin, onFailure() {} });
  const host = createAgentSide(connect, {});
  const seen = [];
  for (const tenant of [undefined, "default", undefined, "acme", undefined])
    seen.push(await outcomeOf(host, expense, { tenant }));
  expect(seen).toEqual(["stopped unauthorized", "clear", "unchecked", "clear", "stopped unauthorized"]);
});

it("on a cold start, stops any tool that a gate could name and that can still be stopped", async () => {
  const host = Object.assign(await connected(), { down: true });
  const handler = vi.fn();
  await host.withCheck(handler, { kind: expense, case: () => claim, tool: "wire_money" })({});

  const agent = new ScriptedAgent().use(host.middleware({ kind: expense, case: () => claim }));
  const tools = [{ name: "wire_money", description: "", parameters: {} }];
  await agent.play([...call("a", "search"), result("a", {}), ...call("b", "wire_money")], { tools });
  const called = agent.messages.flatMap(({ toolCalls = [] }) => toolCalls.map((each) => each.function.name));

  const content = [{ type: "tool-call", toolCallId: "c", toolName: "wire_money", input: "{}" }];
  const usage = { inputTokens: {}, outputTokens: {} };
  const doGenerate = { content, finishReason: { unified: "tool-calls" }, usage, warnings: [] };
  const middleware = host.modelMiddleware({ kind: expense, case: () => claim });
  const { text } = await generateText({
    model: wrapLanguageModel({ model: new MockLanguageModelV3({ doGenerate }), middleware }),
    tools: { wire_money: tool({ inputSchema: z.object({}), execute: handler }) },
    prompt: "Pay it.",
  });
  expect([called, handler.mock.calls]).toEqual([["search", "stopped_wire_money"], []]);
  expect(text).toContain("Stopped: wire_money was not carried out");
});

it("with nobody signed in, heeds a gate that was approved since it last heard", async () => {
  const connect = ({ tenant }) => ({
    tenant,
    client: async () => tenant && app.admin,
    defaultClient: app.admin,
    onFailure() {},
  });
  const host = createAgentSide(connect, {});
  await outcomeOf(host, expense, { tenant: "default" });
  expect(await outcomeOf(host)).toBe("unchecked");
  await app.send(decided("pay"));
  await app.approve(await app.propose({ ...LONG_TRIPS, level: "gate" }));
  expect(await outcomeOf(host)).toBe("stopped unauthorized");
});

it.each([{}, { ok: true }, []])("stops the action where another service answers %j with success", async (body) => {
  const host = await connected(undefined, { fetch: async () => Response.json(body) });
  expect(await outcomeOf(host)).toBe("stopped unavailable");
  expect(host.errors).toContain("A proposal could not be checked");
});
