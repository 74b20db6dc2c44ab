import type { Kind } from "@overrule/core";
import { readResume } from "./read-interrupts.ts";
import { readHistory, readResult, readResults } from "./read-messages.ts";
import { readPersonsState } from "./read-state.ts";
import type { Message, RunRequest } from "./request.ts";
import { createRunReader } from "./run-reader.ts";
import { createThread, type Listener, type NewestItems } from "./thread.ts";

export type { TrackedItem } from "./thread.ts";
export type ThreadReader = ReturnType<typeof createThreadReader>;

/** Reads one thread for one kind: the agent's proposals, the steps that led to each, and the person's answers. */
export function createThreadReader(threadId: string, kind: Kind, listener: Listener, earlier?: NewestItems) {
  const thread = createThread(threadId, kind, listener, earlier);
  return {
    run: () => createRunReader(thread),
    history: (messages: readonly Message[]) => readHistory(thread, messages),
    personsState: (state: unknown) => readPersonsState(thread, state),
    toolMessage: (message: Omit<Message, "role">) => readResult(thread, message, "person"),
    awaits: (callId: string) => thread.newest.get(callId)?.some(({ closed }) => !closed),

    /** The person's side of a request: their change to the state, their `resume` and their tool messages. */
    request(input: RunRequest) {
      readPersonsState(thread, input.state ?? {});
      readResume(thread, input);
      readResults(thread, input.messages, "person");
    },
  };
}
