import { type BaseEvent, EventType, type MiddlewareFunction } from "@ag-ui/client";
import { finalize, mergeMap, of, tap } from "rxjs";
import type { ModelParams } from "../ai-sdk/protocol.ts";
import type { ModelStep } from "../ai-sdk/step.ts";
import type { Link } from "../link.ts";
import { type ChatOptions, type MadeCall, readChatTurn } from "./chat-turn.ts";

const isEnd = ({ type }: BaseEvent) => type === EventType.RUN_FINISHED || type === EventType.RUN_ERROR;

/** Adds the capture of instructions to an AG-UI middleware, which stores its own traces before the run's last event. */
export const withChatCapture =
  (link: Link, options: ChatOptions, middleware: MiddlewareFunction): MiddlewareFunction =>
  (input, next) => {
    const turn = readChatTurn(link, options, input.messages, input.threadId, [input.state, input.context]);
    if (!turn) return middleware(input, next);
    const calls: MadeCall[] = [];
    function read(event: BaseEvent) {
      void turn?.begin();
      const isCall = event.type === EventType.TOOL_CALL_START || event.type === EventType.TOOL_CALL_CHUNK;
      const [id, name] = [event.toolCallId, event.toolCallName];
      if (!isCall || typeof id !== "string" || typeof name !== "string") return;
      if (event.type === EventType.TOOL_CALL_START || calls.at(-1)?.id !== id) calls.push({ id, name });
    }
    return middleware(input, next).pipe(
      tap(read),
      mergeMap((event) => (isEnd(event) ? turn.finish(calls).then(() => event) : of(event))),
      finalize(turn.begin),
    );
  };

/** The same for one call of a model. */
export function stepWithChatCapture(
  link: Link,
  options: ChatOptions,
  { prompt }: ModelParams,
  threadId: string | undefined,
  step: ModelStep,
): ModelStep {
  const turn = readChatTurn(link, options, prompt, threadId);
  if (!turn) return step;
  void turn.begin();
  const calls: MadeCall[] = [];
  return {
    ...step,
    stop(call) {
      calls.push({ id: call.toolCallId, name: call.toolName, arguments: call.input });
      return step.stop(call);
    },
    async reports() {
      const reports = await step.reports();
      await turn.finish(calls);
      return reports;
    },
  };
}
