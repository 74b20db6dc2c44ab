// What wrapping a tool's handler has in common for every framework.
import { asObject } from "@overrule/core";
import { type LessonsNote, withNote, withoutNote } from "@overrule/events";
import { escapeResult } from "../forged-lessons.ts";
import { type CurrentToolCall, iterateAsCall, runAsCall } from "./current-call.ts";
import type { PauseSteps, Resumed } from "./pauses.ts";
import type { Invocation, ToolRunner } from "./run-tool.ts";

export type Tool = Record<string, unknown>;
export type Runner = ToolRunner & PauseSteps & { idsOf(invocation: Invocation): CurrentToolCall };
export type Handler = (input: unknown, ...rest: unknown[]) => unknown;

const isIterable = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

/**
 * The AI SDK and CopilotKit give a handler `{ toolCallId, messages }`, LangChain `{ toolCall, state, configurable }`,
 * and Mastra `{ agent: { toolCallId, threadId } }`.
 */
export function invocationOf(name: string, input: unknown, context: unknown): Invocation {
  const { toolCallId, toolCall, messages, state, configurable, agent } = asObject(context) ?? {};
  const id = toolCallId ?? asObject(toolCall)?.id ?? asObject(agent)?.toolCallId;
  const thread = asObject(configurable)?.thread_id ?? asObject(agent)?.threadId;
  const given = messages ?? asObject(state)?.messages;
  return {
    name,
    input,
    written: asObject(toolCall)?.args,
    configurable,
    id: typeof id === "string" ? id : undefined,
    threadId: typeof thread === "string" ? thread : undefined,
    messages: Array.isArray(given) ? given : undefined,
  };
}

/** Where a framework's result holds what the model reads. */
export interface ResultShape {
  /** Undefined where the result is nothing that can carry lessons. */
  content(result: unknown): { value: unknown } | undefined;
  withContent(result: unknown, content: unknown): unknown;
}

const AS_IT_IS: ResultShape = { content: (value) => ({ value }), withContent: (_, content) => content };

/** Says whether a handler paused to ask a person, or was resumed. Call it once, with what the handler threw. */
type PauseOutcome = (error?: unknown) => "paused" | Resumed | undefined;

/** Watches one run of a handler, which is given the returned `context`. Undefined if it cannot pause. */
export type PauseWatcher = (context: unknown) => { context: unknown; outcome: PauseOutcome } | undefined;

/** Runs a handler between the runner's steps. It yields each preliminary result, and lastly the final one. */
async function* runHandler(
  runner: Runner,
  invocation: Invocation,
  { handle, outcome }: { handle(): unknown; outcome: PauseOutcome },
  shape: ResultShape,
  deliver: typeof withNote,
): AsyncGenerator<unknown, unknown> {
  const { stop, done, threw } = await runner.begin(invocation);
  if (stop) return yield shape.withContent(undefined, stop);
  async function hasPaused(error?: unknown) {
    const seen = outcome(error);
    if (seen === "paused") return runner.paused(invocation);
    if (seen) await runner.resumed(invocation, seen);
    return false;
  }
  let result: unknown;
  let wasYielded = false;
  try {
    const ids = runner.idsOf(invocation);
    result = await runAsCall(ids, handle);
    const parts = result;
    if (isIterable(parts)) {
      for await (result of iterateAsCall(ids, parts)) yield result;
      wasYielded = true;
    }
  } catch (error) {
    if (await hasPaused(error)) throw error;
    threw();
    await runner.failed(invocation);
    throw error;
  }
  if (await hasPaused()) return yield result;
  const content = shape.content(result);
  // Without the lessons' key and tag, so that neither a tool nor a customer's text in its result can forge lessons.
  const own = escapeResult(withoutNote(content?.value).result);
  const note = await done(content ? own : asObject(result)?.content, !!content);
  const told = note ? deliver(own, note) : own;
  if (content && told !== content.value) yield shape.withContent(result, told);
  else if (!wasYielded) yield result;
}

interface HandlerOptions {
  shape?: ResultShape;
  /** Which of the arguments after the input is the framework's context. */
  contextAt?: number;
  /** How lessons are attached to a call's result. */
  deliver?(invocation: Invocation): typeof withNote;
  /** Adds what `invocationOf` cannot read from the context. */
  complete?(invocation: Invocation, ...rest: unknown[]): Promise<Invocation>;
  watch?: PauseWatcher;
}

export function wrapHandler(
  runner: Runner,
  name: string,
  handler: Handler,
  owner?: Tool,
  { shape = AS_IT_IS, contextAt = 0, deliver = () => withNote, complete, watch }: HandlerOptions = {},
): Handler {
  async function* run(input: unknown, ...rest: unknown[]) {
    const given = invocationOf(name, input, rest[contextAt]);
    const invocation = complete ? await complete(given, ...rest) : given;
    let watcher: ReturnType<PauseWatcher>;
    function handle() {
      watcher = watch?.(rest[contextAt]);
      return handler.call(owner, input, ...(watcher ? rest.with(contextAt, watcher.context) : rest));
    }
    const outcome: PauseOutcome = (error) => watcher?.outcome(error);
    return yield* runHandler(runner, invocation, { handle, outcome }, shape, deliver(invocation));
  }
  if (Object.prototype.toString.call(handler) === "[object AsyncGeneratorFunction]") return run;
  return async (...args) => {
    let last: unknown;
    for await (last of run(...args));
    return last;
  };
}

/** Adds lessons to what a tool's `toModelOutput` returned. */
export function withModelNote(output: unknown, note: LessonsNote) {
  const shown = asObject(output);
  if (!shown || !("value" in shown)) return withNote(output, note);
  if (!Array.isArray(shown.value) || shown.type !== "content") return { ...shown, value: withNote(shown.value, note) };
  return { ...shown, value: [...shown.value, { type: "text", text: withNote("", note) }] };
}
