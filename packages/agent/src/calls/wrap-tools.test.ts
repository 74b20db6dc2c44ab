import { NO_CALL } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { useDatabase } from "../../../../test/databases.ts";
import { hostOf, liveTraces, SOUND, teach } from "../../../../test/desk.ts";
import { about, desk, refund, refundTrace, rental } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase(), [desk]);

it("reads every positional argument of a function, but not its context", async () => {
  const own = { refund_deposit: (..._) => "Refunded." };
  const tools = hostOf(app).overrule.wrapTools(own, { request: {}, agent: desk, threadId: "t" });
  await tools.refund_deposit("R-1050", 5000, { rush: true }, new Map([["db", 1]]), { toolCallId: "c" });
  await expect.poll(() => liveTraces(app)).toMatchObject([{ id: expect.stringMatching(/^t:c~/) }]);
  const [{ proposed }] = await liveTraces(app);
  expect(proposed).toEqual({ decision: "refund_deposit", input: "#1", input2: 5000, "input3.rush": true });
});

it("counts a call that is too old to give facts as already made", async () => {
  const trigger = [about("refund_deposit"), { fact: "called(refund_deposit)", op: "is", value: true }];
  await teach(app, { trigger, action: { decision: NO_CALL }, level: "gate" });
  const made = (id, call) => [
    { role: "assistant", tool_calls: [{ id, function: call }] },
    { role: "tool", tool_call_id: id, content: "{}" },
  ];
  const searches = Array.from({ length: 150 }, (_, n) => made(`s${n}`, { name: "search", arguments: {} })).flat();
  async function outcomesAfter(messages) {
    const host = hostOf(app);
    const tools = host.overrule.wrapTools(host.handlers, { request: {}, agent: desk, messages });
    const { outcome = "clear" } = await tools.refund_deposit(refund(SOUND).arguments);
    const overHttp = await app.as("agent")("POST /v1/calls/check", { agent: "desk", messages, call: refund(SOUND) });
    return [outcome, overHttp.outcome];
  }
  expect(await outcomesAfter([...made("r", refund(SOUND)), ...searches])).toEqual(["stopped", "stopped"]);
  expect(await outcomesAfter([...searches, ...searches])).toEqual(["clear", "clear"]);
});

it("stops a call that gives an argument which a gate leaves out, whatever its value", async () => {
  await app.send([
    refundTrace(
      9,
      {},
      { outcome: "edited", call: refund(rental(9)), actor: "staff-9" },
      { arguments: { fee_waived: true } },
    ),
  ]);
  await teach(app, {
    trigger: [about("refund_deposit")],
    action: { decision: null, fee_waived: { omit: true } },
    level: "gate",
  });
  const host = hostOf(app);
  for (const fee_waived of [true, "if you can", [true], { fully: true }, undefined, null]) {
    const tools = host.overrule.wrapTools(host.handlers, { request: {}, agent: desk, retry: false });
    await tools.refund_deposit(refund(SOUND, { fee_waived }).arguments);
  }
  expect(host.stops.map(({ checked }) => checked.objections[0].why)).toEqual(
    Array(4).fill("It says to leave out fee waived."),
  );
  expect(host.refunded).toHaveLength(2);

  // The framework fills a default in before the wrapper sees the call.
  const inputSchema = z.object({ rental_id: z.string(), amount: z.number(), fee_waived: z.boolean().default(false) });
  const outcomes = [];
  for (const given of [{}, { fee_waived: true }]) {
    const call = { name: "refund_deposit", arguments: inputSchema.parse(refund(SOUND, given).arguments) };
    const own = { refund_deposit: { inputSchema, execute: () => ({ outcome: "clear" }) } };
    const tools = host.overrule.wrapTools(own, { request: {}, agent: desk, retry: false });
    const overHttp = { agent: "desk", messages: [], call, defaults: { fee_waived: false } };
    outcomes.push((await tools.refund_deposit.execute(call.arguments, {})).outcome);
    outcomes.push((await app.as("agent")("POST /v1/calls/check", overHttp)).outcome);
  }
  expect(outcomes).toEqual(["clear", "clear", "stopped", "stopped"]);
});

it.each([
  { inputSchema: {}, handler() {} },
  { inputSchema: {}, invoke() {} },
  { interrupt: true, run() {} },
])("refuses a tool whose handler it would leave unchecked: %o", (tool) => {
  const wrap = () => hostOf(app).overrule.wrapTools({ refund_deposit: tool }, { agent: desk });
  expect(wrap).toThrow('cannot find the handler of "refund_deposit"');
});
