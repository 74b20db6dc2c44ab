import { OverruleError } from "@overrule/core";
import { afterEach, expect, it, vi } from "vitest";
import { expense, FACTS } from "../../../../test/expense.ts";
import { createRecorder } from "./recorder.ts";

const MAIL = "ada@example.com";
const open = { id: "c1", facts: { ...FACTS, email: MAIL } };
const EVENTS = [
  { type: "RUN_STARTED", runId: "run" },
  { type: "TEXT_MESSAGE_CONTENT", delta: MAIL },
  { type: "TOOL_CALL_START", toolCallId: "a", toolCallName: "find_claim", rawEvent: MAIL },
  { type: "TOOL_CALL_ARGS", toolCallId: "a", delta: JSON.stringify({ email: MAIL }) },
  { type: "TOOL_CALL_END", toolCallId: "a" },
  { type: "TOOL_CALL_RESULT", toolCallId: "a", content: JSON.stringify({ email: MAIL }) },
  { type: "STATE_SNAPSHOT", snapshot: { stage: "deciding", email: MAIL } },
  { type: "TOOL_CALL_START", toolCallId: "b", toolCallName: "decide_expense" },
  { type: "TOOL_CALL_ARGS", toolCallId: "b", delta: JSON.stringify({ decision: "refuse", claim: "c1", cc: MAIL }) },
  { type: "TOOL_CALL_END", toolCallId: "b" },
];

async function recording({ capturing = true, failures = [] } = {}) {
  const sent = [];
  const client = async (route, input) => {
    if (route !== "POST /v1/traces") return { capturing, basis: capturing ? "consent" : null };
    if (failures.length > 0) throw failures.shift();
    sent.push(...input.traces);
  };
  const recorder = createRecorder(client, [expense], () => {});
  await recorder.loadConsent();
  for (const event of EVENTS) recorder.read("thread", event);
  return { recorder, sent };
}

afterEach(() => vi.useRealTimers());

it("sends the proposal, the tool calls, the state changes and the override as one trace, and nothing undeclared", async () => {
  const { recorder, sent } = await recording();
  recorder.step(expense, open, "calendar");
  recorder.decide(expense, open, { decision: "pay" }, { reason: "long trip" });
  await expect.poll(() => sent).toHaveLength(1);
  expect(JSON.stringify(sent)).not.toContain(MAIL);
  expect(sent[0]).toMatchObject({
    id: "thread:b",
    proposed: { decision: "refuse" },
    decided: { decision: "pay" },
    reason: "long trip",
    steps: [
      { type: "tool", name: "find_claim", status: "done" },
      { type: "state", values: { stage: "deciding" } },
      { type: "proposal" },
      { by: "person", name: "calendar" },
      { by: "person", type: "decision" },
    ],
  });
});

it("sends nothing without consent", async () => {
  vi.useFakeTimers();
  const { recorder, sent } = await recording({ capturing: false });
  recorder.decide(expense, open, { decision: "pay" });
  await vi.runAllTimersAsync();
  expect(sent).toEqual([]);
});

it("tries again while the runtime is down, and moves past a trace that it refuses", async () => {
  vi.useFakeTimers();
  const { recorder, sent } = await recording({
    failures: [new OverruleError(422, "invalid_trace", ""), new TypeError("offline")],
  });
  recorder.decide(expense, open, { decision: "pay" });
  recorder.decide(expense, open, { decision: "query" });
  await vi.runAllTimersAsync();
  expect(sent).toMatchObject([{ decided: { decision: "query" } }]);
});
