import { asObject, parsed } from "@overrule/core";
import { isStop, type LessonsNote, proposalId, underCallId, withoutNote } from "@overrule/events";
import { mayAct } from "../calls/acting.ts";
import type { Conversation, OwnCall } from "../calls/conversation.ts";
import type { Invocation } from "../calls/run-tool.ts";
import { NOT_STORED } from "../calls/store-calls.ts";
import {
  type Handler,
  invocationOf,
  type PauseWatcher,
  type Runner,
  type Tool,
  withModelNote,
  wrapHandler,
} from "../calls/wrap-handler.ts";
import { DEFAULT_TIMEOUT_MS, type Link, within, withStoreTimeout } from "../link.ts";
import { storeWithRetry } from "../store-retry.ts";
import { fromMastra, stepCalls, stepMessages } from "./messages.ts";

export const isMastraTool = (tool: Tool) => Symbol.for("mastra.core.tool.Tool") in tool;

/** In a run that was just resumed, the call as an earlier request stored it, if nothing has become of it since. */
async function storedAsWaiting(link: Link, conversation: Conversation, { id = "", threadId: given }: Invocation) {
  const threadId = conversation.threadId || given || "";
  const query = { kind: conversation.agent.name, ids: [proposalId(threadId, id)] };
  const found = await within(DEFAULT_TIMEOUT_MS, async (init) =>
    (await link.client())?.("POST /v1/traces/find", query, init),
  ).catch((error) => link.onFailure("A person's approval may be missed", error));
  const [proposal] = underCallId(found?.proposals ?? [], threadId, id);
  return proposal?.revision === 0 && proposal.step?.status === "called" ? proposal : undefined;
}

/** Mastra does not tell a tool that its call was approved. A call that was waiting for a person and now runs has been. */
async function historyOf(link: Link, conversation: Conversation, invocation: Invocation) {
  const isOpen = ({ id, asked, answeredAt }: OwnCall) => id === invocation.id && asked && answeredAt === undefined;
  if (conversation.own.some(isOpen)) return { isApproved: true };
  if (stepMessages.has(conversation) || !mayAct(link, conversation.agent, invocation.name)) return {};
  const proposal = await storedAsWaiting(link, conversation, invocation);
  return proposal?.step?.mayWait ? { traceId: proposal.id } : { isApproved: !!proposal };
}

/**
 * Mastra asks about one call at a time, and comes to the step's later ones in other requests, where nothing shows their
 * lookups or lessons. So they are stored now, before it is known whether they will wait too.
 */
async function storeLaterCalls(conversation: Conversation, runner: Runner, { id }: Invocation) {
  const made = stepCalls.get(conversation) ?? [];
  const later = made.splice(made.findIndex((call) => call.id === id) + 1);
  await Promise.all(later.map(runner.mayWait));
}

const NOT_SEEN =
  "Mastra asked about a call that is not stored. Mount `mastraProcessor`, and resume with the same `threadId`.";

/** Notes that a person is asked about one of those later calls. */
async function askedAfterResume(link: Link, conversation: Conversation, runner: Runner, invocation: Invocation) {
  const proposal = await storedAsWaiting(link, conversation, invocation);
  if (proposal?.step) {
    const { id, proposed, step } = proposal;
    const trace = { id, kind: conversation.agent.name, proposed, steps: [{ ...step, mayWait: undefined }] };
    await withStoreTimeout(
      storeWithRetry(link, NOT_STORED, (client) => client("POST /v1/traces", { traces: [trace] })),
    );
  }
  // A lookup is only stored once a person is asked about it.
  else if (!mayAct(link, conversation.agent, invocation.name)) await runner.waits(invocation);
  else link.onFailure("A person's answer may be missed", new Error(NOT_SEEN));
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

/** What a tool of any sort needs in a Mastra agent. Elsewhere they change nothing. */
export function mastraHooks(linkOf: () => Link, conversation: Conversation, runner: Runner, name: string, tool: Tool) {
  const { toModelOutput } = tool as Record<string, Handler | undefined>;
  const completed = new WeakSet<Invocation>();
  async function complete(invocation: Invocation, context: unknown): Promise<Invocation> {
    // The context's `messages` hold only the run's input, and none of its results.
    const { getMessages, resumeData } = runIn(context);
    if (typeof getMessages !== "function") return invocation;
    // A call that needs no approval may start before an earlier one is asked about.
    const made = stepCalls.get(conversation) ?? [];
    made.splice(0, made.length, ...made.filter(({ id }) => id !== invocation.id));
    const { isApproved, traceId } = resumeData === undefined ? await historyOf(linkOf(), conversation, invocation) : {};
    const messages = fromMastra(getMessages(), isApproved ? invocation.id : undefined);
    const whole = { ...invocation, traceId, messages };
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
      if (invocation.messages || conversation.watched)
        await Promise.all([runner.waits(invocation), storeLaterCalls(conversation, runner, invocation)]);
      else await askedAfterResume(linkOf(), conversation, runner, invocation);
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
