import { asObject, parsed } from "@overrule/core";
import { isStop, type LessonsNote, proposalId, underCallId, withoutNote } from "@overrule/events";
import { mayAct } from "../calls/acting.ts";
import type { Conversation } from "../calls/conversation.ts";
import type { Invocation } from "../calls/run-tool.ts";
import {
  type Handler,
  invocationOf,
  type PauseWatcher,
  type Runner,
  type Tool,
  withModelNote,
  wrapHandler,
} from "../calls/wrap-handler.ts";
import { DEFAULT_TIMEOUT_MS, type Link, within } from "../link.ts";
import { fromMastra, stepMessages } from "./messages.ts";

export const isMastraTool = (tool: Tool) => Symbol.for("mastra.core.tool.Tool") in tool;

/** Mastra does not tell a tool that its call was approved. A call that was waiting for a person and now runs has been. */
async function wasWaiting(link: Link, conversation: Conversation, { id = "", name, threadId: given }: Invocation) {
  const { agent, own } = conversation;
  if (own.some((call) => call.id === id && call.asked && call.answeredAt === undefined)) return true;
  if (stepMessages.has(conversation) || !mayAct(link, agent, name)) return false;
  const threadId = conversation.threadId || given || "";
  const found = await within(DEFAULT_TIMEOUT_MS, async (init) =>
    (await link.client())?.("POST /v1/traces/find", { kind: agent.name, ids: [proposalId(threadId, id)] }, init),
  ).catch((error) => link.onFailure("A person's approval may be missed", error));
  const [proposal] = underCallId(found?.proposals ?? [], threadId, id);
  return proposal?.revision === 0 && proposal.step?.status !== "done";
}

/** Mastra's own tools get the run's functions under `agent`. An AI SDK tool gets them directly. */
const runIn = (context: unknown) => asObject(asObject(context)?.agent) ?? asObject(context) ?? {};

/** Notices a tool that calls `suspend` itself, and the `resumeData` that it then runs with. */
const watchSuspend: PauseWatcher = (context) => {
  const run = runIn(context);
  const { suspend, resumeData: answer, getMessages } = run;
  if (typeof getMessages !== "function" || typeof suspend !== "function") return undefined;
  let isPaused = false;
  const watched = {
    ...run,
    suspend(...args: unknown[]) {
      isPaused = true;
      return suspend(...args);
    },
  };
  return {
    context: run === context ? watched : { ...(context as object), agent: watched },
    outcome: () => (isPaused ? "paused" : answer === undefined ? undefined : { answer }),
  };
};

const ASKED_LATE =
  "Mastra asked about a parallel call after the run was resumed. Set `requireApproval: true` on the tool itself.";

/** What a tool of any sort needs in a Mastra agent. Elsewhere they change nothing. */
export function mastraHooks(linkOf: () => Link, conversation: Conversation, runner: Runner, name: string, tool: Tool) {
  const { toModelOutput } = tool as Record<string, Handler | undefined>;
  const completed = new WeakSet<Invocation>();
  async function complete(invocation: Invocation, context: unknown): Promise<Invocation> {
    // The context's `messages` hold only the run's input, and none of its results.
    const { getMessages, resumeData } = runIn(context);
    if (typeof getMessages !== "function") return invocation;
    const isApproved = resumeData === undefined && (await wasWaiting(linkOf(), conversation, invocation));
    const whole = { ...invocation, messages: fromMastra(getMessages(), isApproved ? invocation.id : undefined) };
    completed.add(whole);
    return whole;
  }
  return {
    handlerOptions: { complete, watch: watchSuspend },
    isOwn: (invocation: Invocation) => completed.has(invocation),
    /** Mastra passes the result itself, and shows the model that result if this returns nothing. */
    async toModelOutput(output: unknown, ...rest: unknown[]) {
      if (!toModelOutput) return undefined;
      if (isStop(output)) return { type: "json", value: output };
      const { result, lessons } = withoutNote(output);
      const shown = await toModelOutput.call(tool, result, ...rest);
      return lessons ? withModelNote(shown, asObject(parsed(output))?.approved_lessons as LessonsNote) : shown;
    },
    // Mastra calls this for every call that is about to wait for a person, whichever setting asked for that.
    async beforeApproval(input: unknown, context: unknown) {
      const own = await (tool.beforeApproval as Handler | undefined)?.call(tool, input, context);
      if (asObject(own)?.proceed === false) return own;
      const invocation = { ...invocationOf(name, input, context), messages: stepMessages.get(conversation) };
      // In a run that was just resumed, nothing here shows the lookups, and the call would be stored with no facts.
      if (invocation.messages || conversation.watched) await runner.waits(invocation);
      else if (!(await wasWaiting(linkOf(), conversation, invocation)))
        linkOf().onFailure("A person's answer may be missed", new Error(ASKED_LATE));
      return own;
    },
  };
}

export function wrapMastraTool(
  linkOf: () => Link,
  conversation: Conversation,
  runner: Runner,
  name: string,
  tool: Tool,
) {
  const execute = tool.execute as Handler | undefined;
  const { handlerOptions, beforeApproval, toModelOutput } = mastraHooks(linkOf, conversation, runner, name, tool);
  return Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, {
    beforeApproval,
    execute: execute && wrapHandler(runner, name, execute, tool, handlerOptions),
    // The tool's own `execute` has validated its result. A second validation would refuse a stop and strip lessons.
    outputSchema: undefined,
    toModelOutput: tool.toModelOutput && toModelOutput,
  });
}
