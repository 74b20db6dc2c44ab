import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AbstractAgent } from "@ag-ui/client";
import { from } from "rxjs";

/** A real AG-UI agent that plays the events it is given, through the client's whole pipeline. */
export class ScriptedAgent extends AbstractAgent {
  run(input) {
    this.input = input;
    return from(this.script);
  }

  /** One run. `events` go between its start and its end, unless they have their own. */
  play(events = [], { outcome, runId = crypto.randomUUID(), ...parameters } = {}) {
    const run = { threadId: this.threadId, runId };
    const end = events.at(-1)?.type === "RUN_ERROR" ? [] : [{ type: "RUN_FINISHED", ...run, outcome }];
    this.script = events[0]?.type === "RUN_STARTED" ? events : [{ type: "RUN_STARTED", ...run }, ...events, ...end];
    return this.runAgent({ runId, ...parameters });
  }

  answer(toolCallId, answer) {
    const content = typeof answer === "string" ? answer : JSON.stringify(answer);
    this.addMessage({ id: crypto.randomUUID(), role: "tool", toolCallId, content });
  }
}

export const call = (toolCallId, toolCallName, args = {}) => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(args) },
  { type: "TOOL_CALL_END", toolCallId },
];

export const result = (toolCallId, value) => ({
  type: "TOOL_CALL_RESULT",
  messageId: `result-${toolCallId}`,
  toolCallId,
  content: JSON.stringify(value),
});

export const proposal = (id, decision, rest = {}) => call(id, "decide_expense", { decision, claim: "c1", ...rest });

export const interrupting = (...interrupts) => ({ outcome: { type: "interrupt", interrupts } });

export const resuming = (interruptId, payload) => ({ resume: [{ interruptId, status: "resolved", payload }] });

const CONVERSATIONS = join(import.meta.dirname, "../../shared/agui");

export const hasConversations = existsSync(CONVERSATIONS);

/** Plays a recorded conversation. Each request has the recorded messages, state and `resume`. */
export async function playConversation(agent, name, afterRun = () => {}) {
  const { runs } = JSON.parse(readFileSync(join(CONVERSATIONS, `${name}.json`), "utf8"));
  for (const { input, events } of runs) {
    agent.threadId = input.threadId;
    agent.messages = input.messages.map((message, index) => ({ id: `message-${index}`, ...message }));
    agent.state = input.state ?? {};
    await agent.play(events, { runId: input.runId, resume: input.resume });
    await afterRun();
  }
}
