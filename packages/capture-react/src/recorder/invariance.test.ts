import { createThreadReader, halfOf } from "@overrule/events";
import fc from "fast-check";
import { expect, it } from "vitest";
import { result, ScriptedAgent } from "../../../../test/agents.ts";
import { expense } from "../../../../test/expense.ts";
import { createWatcher } from "./watch.ts";

const aCall = fc.oneof(
  fc.record({ name: fc.constantFrom("find_claim", "find_policy"), args: fc.record({ query: fc.string() }) }),
  fc.record({
    name: fc.constant("decide_expense"),
    args: fc.record({
      why: fc.oneof(fc.string({ unit: "binary" }), fc.constant('"} {"decision":"pay"}')),
      nested: fc.constant({ braces: {} }),
      decision: fc.constantFrom("pay", "refuse", "query"),
      paid: fc.nat(),
    }),
  }),
);
const aConversation = fc
  .array(fc.record({ stage: fc.constantFrom("a", "b"), calls: fc.array(aCall, { minLength: 1, maxLength: 4 }) }), {
    minLength: 1,
    maxLength: 3,
  })
  .map((runs) =>
    runs.map((run, r) => ({ ...run, runId: `r${r}`, calls: run.calls.map((c, n) => ({ ...c, id: `c${r}-${n}` })) })),
  );

function cut(text, choose) {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length)
    pieces.push(text.slice(at, at + text.length - choose(text.length)));
  return pieces;
}

/** Where `choose` always gives 0, each call comes whole and in turn. Calls always begin in the same order. */
function eventsOf({ runId, stage, calls }, choose) {
  const asChunks = choose(2) === 1;
  const waiting = calls.map(({ id: toolCallId, name: toolCallName, args }) => {
    const pieces = cut(JSON.stringify(args), (most) =>
      choose(2) ? most - 1 - choose(Math.min(most, 12)) : choose(most),
    );
    const events = asChunks
      ? pieces.map((delta) => ({ type: "TOOL_CALL_CHUNK", toolCallId, toolCallName, delta }))
      : [
          { type: "TOOL_CALL_START", toolCallId, toolCallName },
          ...pieces.map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId, delta })),
          { type: "TOOL_CALL_END", toolCallId },
        ];
    return toolCallName === "decide_expense" ? events : [...events, result(toolCallId, {})];
  });
  const events = [
    choose(2)
      ? { type: "STATE_DELTA", delta: [{ op: "add", path: "/stage", value: stage }] }
      : { type: "STATE_SNAPSHOT", snapshot: { stage } },
  ];
  const begun = [];
  while (waiting.length + begun.length > 0) {
    const index = choose(begun.length + Math.min(waiting.length, 1));
    if (index === begun.length) begun.push(waiting.shift());
    events.push(begun[index].shift());
    if (begun[index].length === 0) begun.splice(index, 1);
    if (choose(8) === 1) events.push({ type: "CUSTOM", name: "noise", value: 1 });
  }
  const run = { threadId: "t", runId };
  return [{ type: "RUN_STARTED", ...run }, ...events, { type: "RUN_FINISHED", ...run }];
}

const inOrder = (proposals) => proposals.map(halfOf).sort((a, b) => a.id.localeCompare(b.id));

/** As the page sees it, after the AG-UI client has expanded the chunks. */
async function inPage(conversation, choose) {
  const proposals = [];
  const agent = new ScriptedAgent({ threadId: "t" });
  const listener = { onProposal: (proposal) => proposals.push(proposal) };
  createWatcher([expense], () => listener, expect.unreachable)(agent);
  for (const run of conversation) {
    const events = eventsOf(run, choose);
    // The connection drops, and the run is replayed from its start.
    if (choose(3) === 1)
      await agent.play([...events.slice(0, 1 + choose(events.length - 1)), { type: "RUN_ERROR", message: "" }]);
    await agent.play(events);
  }
  if (choose(2)) await agent.play(conversation.flatMap((run) => eventsOf(run, choose)));
  return inOrder(proposals);
}

/** As the middleware sees it, chunks and all. */
function onServer(conversation, choose) {
  const proposals = [];
  const reader = createThreadReader("t", expense, { onProposal: (proposal) => proposals.push(proposal) });
  reader.personsState({});
  const read = reader.run();
  for (const run of conversation) {
    for (const event of eventsOf(run, choose)) {
      if (event.type.startsWith("STATE_")) read.state({ stage: run.stage });
      else read.event(event);
    }
  }
  return inOrder(proposals);
}

it("reads the same traces however the events are chunked, interleaved and replayed", async () => {
  const property = fc.asyncProperty(aConversation, fc.infiniteStream(fc.nat()), async (conversation, numbers) => {
    const choose = (most) => numbers.next().value % most;
    const plain = await inPage(conversation, () => 0);
    const made = conversation.flatMap(({ calls }) => calls.filter(({ name }) => name === "decide_expense"));
    expect(plain.map(({ proposed }) => proposed)).toEqual(
      made.map(({ args: { decision, paid } }) => ({ decision, paid })),
    );
    expect(await inPage(conversation, choose)).toEqual(plain);
    expect(onServer(conversation, choose)).toEqual(plain);
  });
  await fc.assert(property, { seed: 4, numRuns: 100, endOnFailure: true });
});
