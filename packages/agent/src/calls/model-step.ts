import { callsInThread, isFinished, joinRecalled, latestRequest } from "@overrule/events";
import type { PlacementOption } from "../ai-sdk/place-lessons.ts";
import type { ModelInfo, ModelParams } from "../ai-sdk/protocol.ts";
import { type ModelStep, notice, type Report } from "../ai-sdk/step.ts";
import { askLevels, enforcementOf } from "../levels.ts";
import { type Link, withStoreTimeout } from "../link.ts";
import { callOf } from "../retry/model.ts";
import { type Call, tooLate } from "../run-checks.ts";
import { mayAct, needsCheck } from "./acting.ts";
import { checkCall, settleCheck } from "./check-call.ts";
import { type AgentCallOptions, type Conversation, distinct, type OwnCall } from "./conversation.ts";
import { afterEachResult, recallNew } from "./recall.ts";
import { agentRetrier, settleSentBack } from "./retry.ts";
import { storeAnswers } from "./store-answers.ts";
import { storeCalls } from "./store-calls.ts";

export interface AgentModelOptions extends AgentCallOptions, PlacementOption {
  /** The conversation's id, by which an answer or an undo finds its call. An AG-UI middleware in the same request supplies it. */
  threadId?: string;
}

/** Between two steps of one request only the server runs tools, so the last step's results are trusted. */
function takeResults(conversation: Conversation, calls: ReturnType<typeof callsInThread>) {
  const open = conversation.own.filter(
    (call) => call.seenBy.has("model") && call.answeredAt === undefined && !call.asked,
  );
  const made = (call: OwnCall) => calls.slice(call.before.length).filter(isFinished);
  const taken = new Set<object>();
  return open.filter((call) => {
    const given = made(call).find((each) => each.id === call.id && each.name === call.name && !taken.has(each));
    if (!given || given.review !== undefined) return false;
    taken.add(given);
    conversation.finish(call, { result: given.result, failed: given.failed, byServer: true });
    return true;
  });
}

/** One call of an agent's model: its lessons, and what becomes of the tool calls in its answer. */
export async function beginAgentStep(
  link: Link,
  conversation: Conversation,
  { prompt }: ModelParams,
  model?: ModelInfo,
): Promise<ModelStep> {
  const { agent, options } = conversation;
  if (!conversation.watched) askLevels(link);
  const calls = callsInThread(prompt);
  // Since AI SDK 7, the host's own policy can deny a call, and the prompt shows that as it shows a person's denial.
  const hidesWhoDenied = !!model && model.specificationVersion !== "v3";
  const finished = takeResults(conversation, calls);
  conversation.forEachStep ??= [];
  const texts = conversation.forEachStep;
  const before = conversation.finished(prompt);
  const [recalled] = await Promise.all([
    recallNew(link, conversation, afterEachResult(before), conversation.lessonsIn(before), latestRequest(prompt)),
    !conversation.watched &&
      withStoreTimeout(
        Promise.all([
          storeAnswers(link, conversation, calls, [], { hidesWhoDenied }),
          storeCalls(link, conversation, finished),
        ]),
      ),
  ]);
  texts.push(...recalled.texts);
  conversation.inPrompt = distinct([...conversation.inPrompt, ...recalled.lessons]);
  const reports: Promise<Report>[] = [];

  async function isGated(tool: string) {
    const known = await enforcementOf(link, agent);
    return known.level === "gate" && needsCheck(link, agent, tool, known);
  }

  const observed = new Map<Call, OwnCall>();
  function observe(given: Call) {
    const { id, name, args = "unreadable" } = given;
    const call = observed.get(given) ?? conversation.observe("model", { id, name, arguments: args, messages: prompt });
    observed.set(given, call);
    return call;
  }

  /** No later step may come, so a call that was sent back and not made again is stored now. */
  async function storeWithdrawn() {
    if (conversation.watched || conversation.sentBack.length === 0) return;
    const acting = [...observed.values()].filter((call) => !call.objection && mayAct(link, agent, call.name));
    await Promise.all(acting.map((call) => checkCall(link, conversation, call)));
    await withStoreTimeout(storeCalls(link, conversation, await settleSentBack(link, conversation)));
  }

  async function report(call: OwnCall): Promise<Report> {
    const check = call.checked ?? (await checkCall(link, conversation, call));
    if (check && !call.checked) await settleCheck(link, conversation, call, check);
    const isStored = !conversation.watched && (await withStoreTimeout(storeCalls(link, conversation, [call])));
    return { toolCallId: call.id, traceId: isStored || call.stored ? call.traceId : undefined, checked: call.checked };
  }

  return {
    lessons: joinRecalled(texts, recalled.concluded, { calls: before, messages: prompt }),
    lessonsIn: (options as AgentModelOptions).lessonsIn,
    isUnderAgUi: !!link.isUnderAgUi,
    acts: (tool) => mayAct(link, agent, tool),
    isGated,

    retrier: options.retry === false || link.isReplay ? undefined : agentRetrier(link, conversation, observe),

    async stop(part) {
      const { toolName: name, providerExecuted } = part;
      const call = observe(callOf(part));
      let check = (await isGated(name)) ? await checkCall(link, conversation, call) : undefined;
      if (check?.outcome === "stopped" && providerExecuted) check = tooLate(link, name, check, "wrapTools");
      if (check) await settleCheck(link, conversation, call, check);
      const isHeld = check?.outcome === "stopped" && !options.humanInTheLoop?.includes(name);
      if (isHeld) conversation.finish(call, { failed: true });
      // For a wrapped tool, the wrapper reports the call, because it sees the outcome.
      if (mayAct(link, agent, name) && (isHeld || !conversation.wrapped.has(name))) reports.push(report(call));
      return isHeld && check ? notice(name, check) : undefined;
    },

    reports: () => storeWithdrawn().then(() => Promise.all(reports)),
  };
}
