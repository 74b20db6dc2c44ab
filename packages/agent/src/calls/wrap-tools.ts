import { asObject, Recent } from "@overrule/core";
import { callsInThread, isObject, isStop, type LessonsNote, withNote } from "@overrule/events";
import { watchInterrupts } from "../langchain/resume.ts";
import type { Link } from "../link.ts";
import { isMastraTool, mastraHooks, wrapMastraTool } from "../mastra/tool.ts";
import type { Stopped } from "../with-check.ts";
import type { AgentCallOptions, Conversation } from "./conversation.ts";
import { createPauseSteps } from "./pauses.ts";
import { createToolRunner, type Invocation } from "./run-tool.ts";
import { storeAnswers } from "./store-answers.ts";
import {
  type Handler,
  invocationOf,
  type ResultShape,
  type Runner,
  type Tool,
  withModelNote,
  wrapHandler,
} from "./wrap-handler.ts";

export interface WrapToolsOptions extends AgentCallOptions {
  /** The conversation's id, by which `review` finds a call again. An AG-UI middleware in the same request supplies it. */
  threadId?: string;
  /** The conversation so far, where no middleware sees it and the tools are not told it. */
  messages?: readonly unknown[];
}

type WithLessons<Result> = Result extends string
  ? string
  : Result | ({ approved_lessons: LessonsNote } & (Result | { tool_result: Result }));

/** A framework's tools keep their types. A plain function may also give a stop, or a result with lessons. */
export type WrappedTools<Tools> = Tools extends readonly unknown[]
  ? Tools
  : {
      [Name in keyof Tools]: Tools[Name] extends (...args: infer Args) => infer Result
        ? (...args: Args) => Promise<WithLessons<Awaited<Result>> | Stopped>
        : Tools[Name];
    };

const MAX_NOTES = 200;

/** The lessons go into what the model reads, so the result that the page renders stays as the tool gave it. */
function wrapAiSdkTool(runner: Runner, name: string, tool: Tool, inMastra: ReturnType<typeof mastraHooks>): Tool {
  const { execute, needsApproval, onInputAvailable, toModelOutput } = tool as Record<string, Handler | undefined>;
  const notes = new Recent<unknown, { output: unknown; note: LessonsNote }>(MAX_NOTES);
  const deliver = (invocation: Invocation) => {
    if (inMastra.isOwn(invocation)) return withNote;
    notes.delete(invocation.id);
    return (output: unknown, note: LessonsNote) => {
      notes.set(invocation.id, { output, note });
      return output;
    };
  };
  const wrapped: Tool = { ...tool, beforeApproval: inMastra.beforeApproval };
  wrapped.onInputAvailable = async (given: { input: unknown }) => {
    await onInputAvailable?.call(tool, given);
    // A tool with no handler is the page's. Since AI SDK 7, which gives `context`, `toolApproval` may hold any call.
    if (!execute || "context" in given) await runner.mayWait(invocationOf(name, given.input, given));
  };
  if (needsApproval)
    wrapped.needsApproval = async (input: unknown, context: unknown) => {
      const needs = typeof needsApproval === "function" ? await needsApproval.call(tool, input, context) : true;
      const invocation = invocationOf(name, input, context);
      // Mastra gives no id here, and calls `beforeApproval` next.
      if (needs && invocation.id !== undefined) await runner.waits(invocation);
      return needs;
    };
  if (!execute) return wrapped;
  wrapped.execute = wrapHandler(runner, name, execute, tool, { deliver, ...inMastra.handlerOptions });
  wrapped.toModelOutput = async (given: { toolCallId: string; output: unknown }) => {
    if (!isObject(given) || !("toolCallId" in given && "output" in given)) return inMastra.toModelOutput(given);
    const { output } = given;
    const own = toModelOutput && !isStop(output) && (await toModelOutput.call(tool, given));
    const shown = asObject(own) ?? { type: typeof output === "string" ? "text" : "json", value: output ?? null };
    const held = notes.get(given.toolCallId);
    if (!held || held.output !== output) return shown;
    return withModelNote(shown, held.note);
  };
  return wrapped;
}

/** LangChain has parsed the arguments when it calls `_call`, and makes a message of what that returns. */
function wrapLangChainTool(runner: Runner, name: string, tool: Tool): Tool {
  const hasArtifact = tool.responseFormat === "content_and_artifact";
  const shape: ResultShape = {
    content(result) {
      const value = hasArtifact && Array.isArray(result) ? result[0] : result;
      return asObject(value)?.lc_direct_tool_output ? undefined : { value };
    },
    withContent: (result, content) => (hasArtifact ? [content, (result as unknown[] | undefined)?.[1]] : content),
  };
  const _call = wrapHandler(runner, name, tool._call as Handler, tool, { shape, contextAt: 1, watch: watchInterrupts });
  return Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { _call });
}

/** A function's further arguments count as `input2` and so on, except for a context or another object of the host's. */
async function withPositional(invocation: Invocation, ...rest: unknown[]): Promise<Invocation> {
  const { input } = invocation;
  const isPlain = (value: unknown) => isObject(value) && Object.getPrototypeOf(value) === Object.prototype;
  const isContext = (value: unknown) => isPlain(value) && "toolCallId" in (value as object);
  const isData = (value: unknown) =>
    ["string", "number", "bigint", "boolean"].includes(typeof value) ||
    (!isObject(input) && (value instanceof Date || Array.isArray(value) || (isPlain(value) && !isContext(value))));
  const more = rest.flatMap((value, index) => (isData(value) ? [[`input${index + 2}`, value]] : []));
  if (more.length === 0) return invocation;
  const all = { ...(isObject(input) ? input : { input }), ...Object.fromEntries(more) };
  return invocationOf(invocation.name, all, rest.find(isContext));
}

/** Where other frameworks, such as MCP's, keep the handler of a tool that otherwise looks like one that the page runs. */
const OTHER_HANDLERS = ["handler", "callback", "invoke", "run", "call", "func", "fn", "function"];

function wrapTool(linkOf: () => Link, runner: Runner, conversation: Conversation, tool: unknown, key?: string) {
  const { name = key, description, inputSchema, parameters, schema, execute, _call } = Object(tool) as Tool;
  const known = key ?? name;
  if (typeof known !== "string" || !known || !(isObject(tool) || typeof tool === "function"))
    throw new Error(
      "wrapTools takes a list of tools that each have a `name`, or an object of tools or functions by name.",
    );
  const info = { description: typeof description === "string" ? description : undefined };
  conversation.wrapped.set(known, { ...info, schema: inputSchema ?? parameters ?? schema });
  if (!isObject(tool))
    return Object.defineProperty(
      wrapHandler(runner, known, tool as Handler, undefined, { complete: withPositional }),
      "name",
      { value: known },
    );
  if (typeof _call === "function") return wrapLangChainTool(runner, String(name), tool);
  if (isMastraTool(tool)) return wrapMastraTool(linkOf, conversation, runner, known, tool);
  const isThePages = !execute && !OTHER_HANDLERS.some((other) => typeof tool[other] === "function");
  if (inputSchema && (execute || isThePages))
    return wrapAiSdkTool(runner, known, tool, mastraHooks(linkOf, conversation, runner, known, tool));
  if (typeof execute === "function") return { ...tool, execute: wrapHandler(runner, known, execute as Handler, tool) };
  // CopilotKit's interrupt tools have no handler. Any other would run unchecked.
  if (tool.interrupt && isThePages) return tool;
  throw new Error(`wrapTools cannot find the handler of "${known}". Give it an \`execute\`, or wrap its function.`);
}

/** Gives each call to the conversation of its thread. */
export function runnerOf(linkOf: () => Link, conversation: Conversation): Runner {
  const threadOf = ({ threadId }: Invocation) => conversation.forThread(threadId);
  const pausesOf = (call: Invocation) => createPauseSteps(linkOf, threadOf(call));
  return {
    begin: (call) => createToolRunner(linkOf, threadOf(call)).begin(call),
    waits: (call) => createToolRunner(linkOf, threadOf(call)).waits(call),
    mayWait: (call) => pausesOf(call).mayWait(call),
    failed: (call) => pausesOf(call).failed(call),
    paused: (call) => pausesOf(call).paused(call),
    resumed: (call, answer) => pausesOf(call).resumed(call, answer),
    idsOf: (call) => ({ threadId: threadOf(call).threadId || call.threadId, callId: call.id }),
  };
}

/** Wraps every tool that an agent runs itself. The tools that were given are left as they are. */
export function wrapTools<Tools extends object>(
  linkOf: () => Link,
  conversation: Conversation,
  tools: Tools,
  { messages }: WrapToolsOptions,
) {
  if (messages) {
    const calls = callsInThread(messages);
    conversation.begin(calls);
    void storeAnswers(linkOf(), conversation, calls);
  }
  const runner = runnerOf(linkOf, conversation);
  const wrapped = Array.isArray(tools)
    ? tools.map((tool) => wrapTool(linkOf, runner, conversation, tool))
    : Object.fromEntries(
        Object.entries(tools).map(([key, tool]) => [key, wrapTool(linkOf, runner, conversation, tool, key)]),
      );
  return wrapped as WrappedTools<Tools>;
}
