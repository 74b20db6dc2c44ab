import { asObject, parsed } from "@overrule/core";
import { isStop, type LessonsNote, proposalId, underCallId, withoutNote } from "@overrule/events";
import { mayAct } from "../calls/acting.ts";
import type { Conversation } from "../calls/conversation.ts";
import type { Invocation } from "../calls/run-tool.ts";
import {
  type Handler,
  invocationOf,
  type Runner,
  type Tool,
  withModelNote,
  wrapHandler,
} from "../calls/wrap-handler.ts";
import { DEFAULT_TIMEOUT_MS, type Link, within } from "../link.ts";
import { fromMastra } from "./messages.ts";
import { messagesOfStep } from "./processor.ts";

export const isMastraTool = (tool: Tool) => Symbol.for("mastra.core.tool.Tool") in tool;

/** Mastra does not tell a tool that its call was approved. A call that was waiting for a person and now runs has been. */
async function wasWaiting(link: Link, conversation: Conversation, { id = "", name, threadId: given }: Invocation) {
  const { agent, own } = conversation;
  if (own.some((call) => call.id === id && call.asked && call.answeredAt === undefined)) return true;
  if (messagesOfStep(conversation) || !mayAct(link, agent, name)) return false;
  const threadId = conversation.threadId || given || "";
  const found = await within(DEFAULT_TIMEOUT_MS, async (init) =>
    (await link.client())?.("POST /v1/traces/find", { kind: agent.name, ids: [proposalId(threadId, id)] }, init),
  ).catch((error) => link.onFailure("A person's approval may be missed", error));
  const [proposal] = underCallId(found?.proposals ?? [], threadId, id);
  return proposal?.revision === 0 && proposal.step?.status !== "done";
}

export function wrapMastraTool(
  linkOf: () => Link,
  conversation: Conversation,
  runner: Runner,
  name: string,
  tool: Tool,
) {
  const { execute, beforeApproval, toModelOutput } = tool as Record<string, Handler | undefined>;

  async function complete(invocation: Invocation, context: unknown): Promise<Invocation> {
    // `agent.messages` holds only the run's input, and none of its results.
    const { getMessages, resumeData } = asObject(asObject(context)?.agent) ?? {};
    if (typeof getMessages !== "function") return invocation;
    // A tool that suspended itself is resumed with any answer, which only the tool can read.
    const isApproved = resumeData === undefined && (await wasWaiting(linkOf(), conversation, invocation));
    return { ...invocation, messages: fromMastra(getMessages(), isApproved ? invocation.id : undefined) };
  }

  return Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, {
    execute: execute && wrapHandler(runner, name, execute, tool, { complete }),
    // The tool's own `execute` has validated its result. A second validation would refuse a stop and strip lessons.
    outputSchema: undefined,
    toModelOutput:
      toModelOutput &&
      (async (output: unknown, ...rest: unknown[]) => {
        if (isStop(output)) return { type: "json", value: output };
        const { result, lessons } = withoutNote(output);
        const shown = await toModelOutput.call(tool, result, ...rest);
        return lessons ? withModelNote(shown, asObject(parsed(output))?.approved_lessons as LessonsNote) : shown;
      }),
    // Mastra calls this for every call that is about to wait for a person, whichever setting asked for that.
    async beforeApproval(input: unknown, context: unknown) {
      const own = await beforeApproval?.call(tool, input, context);
      if (asObject(own)?.proceed !== false)
        await runner.waits({ ...invocationOf(name, input, context), messages: messagesOfStep(conversation) });
      return own;
    },
  });
}
