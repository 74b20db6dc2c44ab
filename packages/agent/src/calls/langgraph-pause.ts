import { asObject } from "@overrule/core";
import { callsInThread, isFinished, questionsIn, type ThreadCall, type ToolCall } from "@overrule/events";
import { sameArguments } from "./conversation.ts";

/** A paused run, as `agent.invoke` returns it. */
export interface Paused {
  messages?: readonly unknown[];
  __interrupt__?: readonly { id?: string; value?: unknown }[];
}

/** The part of LangGraph's `BaseCheckpointSaver` that is read here. */
interface Checkpointer {
  getTuple(config: object): Promise<
    | {
        checkpoint: { channel_values: { messages?: unknown[] } };
        parentConfig?: object;
        pendingWrites?: [task: string, channel: string, value: unknown][];
      }
    | undefined
  >;
}

/** Each middleware that runs between the model and its tools adds a checkpoint. */
const MAX_CHECKPOINTS = 20;

/** The calls that a paused run asks a person about, each with the keys by which an answer names it. */
export function askedIn({ messages = [], __interrupt__: interrupts = [] }: Paused) {
  const open = callsInThread(messages).filter((call) => call.isRecent && !isFinished(call));
  const questions = questionsIn(
    interrupts.map(({ id = "", value }) => ({ id, reason: "", metadata: value as object })),
  );
  return questions.flatMap(({ keys, call: asked }) => {
    const index = open.findIndex((call) => call.name === asked?.name && sameArguments(call.arguments, asked.args));
    return index === -1 ? [] : { keys, call: open.splice(index, 1)[0] as ThreadCall };
  });
}

/**
 * The pause that came between the model's call and its tool, from the graph's checkpoints. LangChain applies an edit
 * to the model's own message, so nothing else shows what was proposed. `configurable` is the tool's, or the next
 * model call's if the call `isAnswered` already.
 */
export async function pauseBefore(configurable: unknown, callId: string, { isAnswered = false } = {}) {
  const { __pregel_checkpointer: saver, thread_id, checkpoint_ns = "" } = asObject(configurable) ?? {};
  if (typeof (saver as Partial<Checkpointer> | undefined)?.getTuple !== "function") return undefined;
  // The last segment names the tool's own task, and the rest names its graph.
  const namespace = `${checkpoint_ns}`.split("|").slice(0, -1).join("|");
  let config: object | undefined = { configurable: { thread_id, checkpoint_ns: namespace } };
  for (let count = 0; config && count < MAX_CHECKPOINTS; count++) {
    const tuple = await (saver as Checkpointer).getTuple(config);
    const messages = tuple?.checkpoint.channel_values.messages ?? [];
    const made = callsInThread(messages).findLast(({ id }) => id === callId);
    if (!tuple || !made || (isFinished(made) && !isAnswered)) return undefined;
    const written = (name: string) =>
      tuple.pendingWrites?.flatMap(([, channel, value]) => (channel === name ? value : [])) ?? [];
    const paused = { messages, __interrupt__: written("__interrupt__") } as Paused;
    if (askedIn(paused).length > 0) return { paused, resumes: written("__resume__") };
    config = tuple.parentConfig;
  }
}

/** What a person decided about a paused call, judging by what became of it. Undefined where that does not show. */
export function decisionOn(asked: ThreadCall, running: ToolCall & { id: string }, messages: readonly unknown[]) {
  if (asked.id === running.id) return { type: "edit", editedAction: { name: running.name, args: running.arguments } };
  const now = callsInThread(messages).findLast(({ id }) => id === asked.id);
  return now?.isError ? { type: "reject", message: now.result } : undefined;
}
