// The AG-UI events that the rule-based agents send.
import { randomUUID } from "node:crypto";
import { AbstractAgent, type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import { from } from "rxjs";

export const say = (delta: string) => ({
  type: EventType.TEXT_MESSAGE_CHUNK,
  messageId: randomUUID(),
  role: "assistant",
  delta,
});

export const call = (toolCallName: string, args: object) => ({
  type: EventType.TOOL_CALL_CHUNK,
  toolCallId: randomUUID(),
  parentMessageId: randomUUID(),
  toolCallName,
  delta: JSON.stringify(args),
});

export const resultOf = ({ toolCallId }: { toolCallId: string }, result: unknown) => ({
  type: EventType.TOOL_CALL_RESULT,
  messageId: randomUUID(),
  toolCallId,
  content: JSON.stringify(result ?? null),
});

/** An agent whose every run is the events of `reply`. */
export function agentFrom(reply: (input: RunAgentInput) => AsyncIterable<BaseEvent>): AbstractAgent {
  async function* events(input: RunAgentInput) {
    const run = { threadId: input.threadId, runId: input.runId };
    yield { type: EventType.RUN_STARTED, ...run };
    yield* reply(input);
    yield { type: EventType.RUN_FINISHED, ...run };
  }
  // `reply` is in a closure because CopilotKit clones the agent, and a subclass's own fields do not survive that.
  return new (class extends AbstractAgent {
    run(input: RunAgentInput) {
      return from(events(input));
    }
  })();
}
