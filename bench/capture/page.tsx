import { AbstractAgent } from "@ag-ui/client";
import { defineKind } from "overrule";
import { CaptureProvider, useCapture, useDecision } from "overrule/react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { from } from "rxjs";
import { z } from "zod";

const claim = defineKind({
  name: "claim",
  tool: "decide",
  fromTool: (args) => ({ action: args, caseId: args.claimId }),
  facts: z.object({ total: z.number() }),
  action: z.object({ decision: z.enum(["pay", "refuse"]) }),
  state: z.object({ stage: z.int() }),
});

class Playing extends AbstractAgent {
  run({ threadId, runId }) {
    return from([{ type: "RUN_STARTED", threadId, runId }, ...this.events, { type: "RUN_FINISHED", threadId, runId }]);
  }
  play(events) {
    Object.assign(this, { events, messages: [] });
    return this.runAgent();
  }
}

const call = (toolCallId, toolCallName, deltas) => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName },
  ...deltas.map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId, delta })),
  { type: "TOOL_CALL_END", toolCallId },
];
const say = (messageId, tokens) => [
  { type: "TEXT_MESSAGE_START", messageId },
  ...Array.from({ length: tokens }, () => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta: "word " })),
  { type: "TEXT_MESSAGE_END", messageId },
];
const propose = (id, claimId) => call(id, "decide", [...JSON.stringify({ decision: "refuse", claimId })]);

/** Five turns of text, a lookup, a change of state and a proposal: 10,000 events with the run's start and end. */
function stream(round) {
  const turns = [0, 1, 2, 3, 4].flatMap((turn) => [
    ...say(`m${turn}`, 1800),
    ...call(`find${round}-${turn}`, "find", [...JSON.stringify({ query: "q".repeat(120) })]),
    { type: "STATE_DELTA", delta: [{ op: "add", path: "/stage", value: turn }] },
    ...propose(`p${round}-${turn}`, "c"),
  ]);
  return [...turns, ...say("last", 10_000 - turns.length - 4)];
}

const captured = new Playing();
const seen = { renders: 0 };
function Probe({ id }) {
  seen.renders++;
  seen.decision = useDecision(claim, { id, total: 900 });
  seen.capture = useCapture();
}
const root = createRoot(document.body.appendChild(document.createElement("div")));
const show = (id) =>
  flushSync(() =>
    root.render(
      <CaptureProvider endpoint="/overrule" person="ada" kinds={[claim]} agents={captured}>
        <Probe id={id} />
      </CaptureProvider>,
    ),
  );
const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));
async function until(isDone) {
  while (!isDone()) await pause(20);
}

window.bench = {
  async start() {
    show("c");
    await until(() => seen.capture.capturing);
  },

  async stream(side, round) {
    await (side === "bare" ? new Playing() : captured).play(stream(round));
    await pause();
    if (side === "captured" && !seen.decision.traceId?.includes(`:p${round}-4~`))
      throw new Error("Nothing was captured.");
  },

  async rendersFor(tokens) {
    await pause(50);
    const before = seen.renders;
    await captured.play([...say("m", tokens / 2), ...call("tokens", "find", Array(tokens / 2).fill(" "))]);
    await pause(50);
    return seen.renders - before;
  },

  /** Each on a case of its own, twenty to a thread. */
  async decide(from, to) {
    for (let number = from; number < to; number++) {
      captured.threadId = `thread${Math.floor(number / 20)}`;
      show(`c${number}`);
      await captured.play(
        call(`d${number}`, "decide", [JSON.stringify({ decision: "refuse", claimId: `c${number}` })]),
      );
      seen.decision.override({ decision: "pay" }, { reason: `reason ${number}` });
      if (number % 50 === 0) await pause();
    }
    await until(() => seen.capture.lastSent?.caseId === `c${to - 1}` && seen.capture.waiting === 0);
  },
};
