import { asObject, Recent } from "@overrule/core";
import { callsInThread, isObject, isStop, type LessonsNote } from "@overrule/events";
import type { Link } from "../link.ts";
import { isMastraTool, wrapMastraTool } from "../mastra/tool.ts";
import type { Stopped } from "../with-check.ts";
import { type AgentCallOptions, Conversation } from "./conversation.ts";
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
const MAX_THREADS = 100;

/** The lessons go into what the model reads, so the result that the page renders stays as the tool gave it. */
function wrapAiSdkTool(runner: Runner, name: string, tool: Tool): Tool {
  const { execute, needsApproval, toModelOutput } = tool as Record<string, Handler | undefined>;
  const notes = new Recent<unknown, { output: unknown; note: LessonsNote }>(MAX_NOTES);
  const deliver = (invocation: Invocation) => {
    notes.delete(invocation.id);
    return (output: unknown, note: LessonsNote) => {
      notes.set(invocation.id, { output, note });
      return output;
    };
  };
  const wrapped = { ...tool };
  if (needsApproval)
    wrapped.needsApproval = async (input: unknown, context: unknown) => {
      const needs = typeof needsApproval === "function" ? await needsApproval.call(tool, input, context) : true;
      if (needs) await runner.waits(invocationOf(name, input, context));
      return needs;
    };
  if (!execute) return wrapped;
  wrapped.execute = wrapHandler(runner, name, execute, tool, { deliver });
  wrapped.toModelOutput = async (given: { toolCallId: string; output: unknown }) => {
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
  const _call = wrapHandler(runner, name, tool._call as Handler, tool, { shape, contextAt: 1 });
  return Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { _call });
}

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
    return Object.defineProperty(wrapHandler(runner, known, tool as Handler), "name", { value: known });
  if (typeof _call === "function") return wrapLangChainTool(runner, String(name), tool);
  if (isMastraTool(tool)) return wrapMastraTool(linkOf, conversation, runner, known, tool);
  if (inputSchema) return wrapAiSdkTool(runner, known, tool);
  if (typeof execute === "function") return { ...tool, execute: wrapHandler(runner, known, execute as Handler, tool) };
  // CopilotKit's interrupt tools have no handler. Any other would run unchecked.
  if (tool.interrupt) return tool;
  throw new Error(`wrapTools cannot find the handler of "${known}". Give it an \`execute\`, or wrap its function.`);
}

/** Wraps every tool that an agent runs itself. The tools that were given are left as they are. */
export function wrapTools<Tools extends object>(
  linkOf: () => Link,
  conversation: Conversation,
  tools: Tools,
  { messages, request }: WrapToolsOptions & { request?: object },
) {
  if (messages) {
    const calls = callsInThread(messages);
    conversation.begin(calls);
    void storeAnswers(linkOf(), conversation, calls);
  }
  const threads = new Recent<string, Conversation>(MAX_THREADS);
  /** LangGraph gives each call's thread id. Tools that were wrapped outside a request may serve many threads. */
  function runnerFor({ threadId }: Invocation) {
    if (threadId && request) conversation.threadId ||= threadId;
    if (!threadId || conversation.threadId) return createToolRunner(linkOf, conversation);
    const own = threads.get(threadId) ?? Object.assign(new Conversation(conversation.options), { threadId });
    threads.set(threadId, own);
    return createToolRunner(linkOf, own);
  }
  const runner: Runner = {
    begin: (call) => runnerFor(call).begin(call),
    waits: (call) => runnerFor(call).waits(call),
    idsOf: ({ id, threadId }) => ({ threadId: conversation.threadId || threadId, callId: id }),
  };
  const wrapped = Array.isArray(tools)
    ? tools.map((tool) => wrapTool(linkOf, runner, conversation, tool))
    : Object.fromEntries(
        Object.entries(tools).map(([key, tool]) => [key, wrapTool(linkOf, runner, conversation, tool, key)]),
      );
  return wrapped as WrappedTools<Tools>;
}
