import { afterEach, expect, it, vi } from "vitest";
import { expense, FACTS } from "../../../test/expense.ts";
import { connectOverrule } from "./connect.ts";

afterEach(() => vi.unstubAllEnvs());

const overrule = connectOverrule({ url: "http://overrule.invalid", key: "key", fetch: vi.fn(), onError() {} });
const about = { kind: expense, case: () => ({ id: "c1", facts: FACTS }) };

function marked(mark) {
  const pay = vi.fn();
  const request = new Request("http://host.invalid", { headers: { "overrule-replay": mark } });
  return { pay, call: overrule.withCheck(pay, { ...about, request })({ decision: "pay", claim: "c1" }) };
}

it.each([
  ["the agent has no key", "", "1"],
  ["the mark is not its key", "a secret", "a guess"],
])("refuses a run that calls itself a replay where %s", async (_, key, mark) => {
  vi.stubEnv("OVERRULE_REPLAY_KEY", key);
  const { pay, call } = marked(mark);
  await expect(call).rejects.toThrow("OVERRULE_REPLAY_KEY");
  const agent = { run: vi.fn() };
  const input = { context: [], messages: [], forwardedProps: { overruleReplay: mark } };
  expect(() => overrule.middleware(about)(input, agent)).toThrow("OVERRULE_REPLAY_KEY");
  expect([pay.mock.calls, agent.run.mock.calls]).toEqual([[], []]);
});

it("takes a run with its key as a replay, and carries nothing out", async () => {
  vi.stubEnv("OVERRULE_REPLAY_KEY", "a secret");
  const { pay, call } = marked("a secret");
  expect([(await call).outcome, pay.mock.calls]).toEqual(["stopped", []]);
});
