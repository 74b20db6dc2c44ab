import {
  type AbstractAgent,
  type BaseEvent,
  EventType,
  type Message,
  type MiddlewareFunction,
  type RunAgentInput,
} from "@ag-ui/client";
import { callsInThread, joinRecalled, latestRequest, resumedIn, withoutNote } from "@overrule/events";
import { defer, mergeMap } from "rxjs";
import { eventFailure } from "../capture.ts";
import { createGate } from "../gate.ts";
import { holdsLessons, type LessonsIn } from "../lessons-in.ts";
import { askLevels, enforcementOf } from "../levels.ts";
import { type Link, STORE_TIMEOUT_MS, within } from "../link.ts";
import { throughGate } from "../pipeline.ts";
import { createResumedRun } from "../resumed-run.ts";
import { runWithRetry } from "../retry/run.ts";
import { tooLate } from "../run-checks.ts";
import { twoThreads } from "../thread.ts";
import { needsCheck } from "./acting.ts";
import { callNotes } from "./call-notes.ts";
import { checkCall, settleCheck, withoutAdvice } from "./check-call.ts";
import type { AgentCallOptions, Conversation, OwnCall } from "./conversation.ts";
import { afterEachResult, noteOf, recallNew } from "./recall.ts";
import { agentRetrier, settleSentBack } from "./retry.ts";
import { storeAnswers, withLatestAnswers } from "./store-answers.ts";
import { outcomeOf, storeCalls } from "./store-calls.ts";
import { watchRun } from "./watch-run.ts";

/** A run that ends within this time of a result stores its calls in one request. */
const STORE_DELAY_MS = 100;

export interface AgentMiddlewareOptions extends AgentCallOptions {
  /** Defaults to "message", the end of the person's last message. "context" is for an agent that reads AG-UI's `context`. */
  lessonsIn?: LessonsIn;
}

/** Strips lessons from a result. They are for the model only, and any that a browser sends could be forged. */
function withoutNotes<Holder extends { content?: unknown }>(holder: Holder) {
  const { result } = withoutNote(holder.content);
  return result === holder.content ? holder : { ...holder, content: result };
}

const resultsWithoutNotes = (messages: readonly Message[]) =>
  messages.map((message) => (message.role === "tool" ? withoutNotes(message) : message));

/** Tells an agent its lessons, checks its calls, tells the page of those that wait, and stores both sides' halves. */
export function createAgentMiddleware(
  link: Link,
  conversation: Conversation,
  { lessonsIn }: AgentMiddlewareOptions,
): MiddlewareFunction {
  const { agent } = conversation;
  const asksAPerson = (tool: string) => !!conversation.options.humanInTheLoop?.includes(tool);

  async function prepare(given: RunAgentInput) {
    const input = { ...given, messages: resultsWithoutNotes(given.messages) };
    askLevels(link);
    const inRequest = callsInThread(input.messages);
    conversation.threadId = input.threadId;
    conversation.begin(inRequest, input.runId);
    const watcher = watchRun(conversation, input, inRequest);
    const calls = conversation.finished();
    const [{ texts, lessons, concluded }] = await Promise.all([
      recallNew(link, conversation, afterEachResult(calls), [], latestRequest(input.messages)),
      // This loads the list of acting tools. The run waits for it no longer than for its lessons.
      within(STORE_TIMEOUT_MS, () => enforcementOf(link, agent)).catch(() => {}),
    ]);
    const note = noteOf(joinRecalled(texts, concluded, { calls, messages: input.messages }), lessons);
    conversation.inPrompt = lessons;
    const resumed = createResumedRun(link, agent.name, input);
    const answered = withLatestAnswers(input.messages, inRequest);
    const answers = storeAnswers(link, conversation, answered, resumedIn(input), { run: resumed });
    return { input, watcher, note, resumed, answers };
  }

  function run(next: AbstractAgent, { input, watcher, note, resumed, answers }: Awaited<ReturnType<typeof prepare>>) {
    const calls: OwnCall[] = [];
    conversation.watched = calls;
    link.isUnderAgUi = true;
    const { forAgent, forPerson } = twoThreads(input, note?.text, lessonsIn);
    const inBrowser = (tool: string) => !!input.tools?.some(({ name }) => name === tool);

    /**
     * An agent that stores its own thread ignores lessons added to an old message. If its snapshot lacks them, they do
     * not count as recalled.
     */
    function forgetUnread(echoed: readonly Message[]) {
      const carrier = forAgent.messages.find(holdsLessons);
      const echo = carrier && echoed.find(({ id }) => id === carrier.id);
      if (!note || !echo || holdsLessons(echo) || input.messages.at(-1)?.role === "user") return;
      const wasRead = ({ id }: { id: string }) => !note.lessons.some((lesson) => lesson.id === id);
      conversation.inPrompt = conversation.inPrompt.filter(wasRead);
      for (const call of calls) call.recalled = call.recalled.filter(wasRead);
    }

    let storing: ReturnType<typeof setTimeout> | undefined;
    const storedEarly = new Set<OwnCall>();

    /** The page shows a result at once, and a person may undo the call long before the run ends. */
    function storeFinished() {
      storing = undefined;
      const finished = calls.filter((call) => call.answeredAt !== undefined && !storedEarly.has(call));
      for (const call of finished) storedEarly.add(call);
      void storeCalls(link, conversation, finished, { isProvisional: true });
    }

    function read(event: BaseEvent): BaseEvent {
      resumed.read(event);
      try {
        watcher.read(event);
      } catch (error) {
        link.onFailure("An event could not be read", eventFailure(error));
      }
      // The calls are about to be stored in full, even if the end waits for a check.
      if (event.type === EventType.RUN_FINISHED) clearTimeout(storing);
      if (event.type === EventType.TOOL_CALL_RESULT) {
        storing ??= setTimeout(storeFinished, STORE_DELAY_MS);
        return withoutNotes(event as BaseEvent & { content: unknown });
      }
      if (event.type !== EventType.MESSAGES_SNAPSHOT) return forPerson(event);
      forgetUnread(event.messages as Message[]);
      return forPerson({ ...event, messages: resultsWithoutNotes(event.messages as Message[]) });
    }

    const gate = createGate({
      input,
      asksAPerson,
      gates: enforcementOf(link, agent).then((known) => {
        if (known.level !== "gate") return undefined;
        // Where the gates are unknown, any acting tool may be gated. Only some can be stopped from here.
        return (tool) =>
          needsCheck(link, agent, tool, known) &&
          (!!known.gatedTools || inBrowser(tool) || conversation.wrapped.has(tool));
      }),
      checks: {
        async call({ id, name, args }) {
          const call = watcher.held(id, name, args);
          const check = await checkCall(link, conversation, call);
          return {
            check: check && withoutAdvice(check),
            settle: (checked) => settleCheck(link, conversation, call, checked),
          };
        },
        tooLate: (name, check) => tooLate(link, name, check, "wrapTools"),
      },
    });

    /** A call that was not held back is checked afterwards. By then a gate can only flag it. */
    async function checkLate(call: OwnCall, isWaiting: boolean) {
      if (call.checked || (!isWaiting && (await enforcementOf(link, agent)).level === "advise")) return;
      const check = await checkCall(link, conversation, call);
      const isTooLate = check?.outcome === "stopped" && !call.asked && !asksAPerson(call.name);
      if (check && !isTooLate) await settleCheck(link, conversation, call, check);
      else if (check?.objections[0]?.lesson) call.checked = { ...withoutAdvice(check), outcome: "flagged" };
    }

    let settled: ReturnType<typeof settleOnce> | undefined;
    const settle = () => {
      settled ??= settleOnce();
      return settled;
    };

    function settleOnce() {
      conversation.watched = undefined;
      clearTimeout(storing);
      const answered = resumed.end(answers);
      // A call that is left for the page to answer is a new proposal, even if it equals one that was answered.
      for (const call of calls)
        if (call.answeredAt === undefined && inBrowser(call.name) && !input.resume?.length) call.repeats = undefined;
      const proposals = calls.filter((call) => call.arguments !== undefined && outcomeOf(link, conversation, call));
      const waits = (call: OwnCall) => !!call.asked || (call.answeredAt === undefined && inBrowser(call.name));
      const checking = Promise.all(proposals.map((call) => checkLate(call, waits(call)))).then(async () => {
        for (const call of await settleSentBack(link, conversation)) if (!calls.includes(call)) calls.push(call);
      });
      const forThePage = () =>
        calls.filter(
          (call) =>
            (proposals.includes(call) && waits(call)) ||
            (call.checked?.outcome === "stopped" && !call.checked.withdrawn),
        );
      return {
        notes: () =>
          checking
            .then(() => callNotes(link, conversation, input, forThePage()))
            .catch((error) => {
              link.onFailure("The page could not be told of the calls that wait", error);
              return [];
            }),
        stored: checking.then(() => answered).then(() => storeCalls(link, conversation, calls)),
      };
    }

    const retrier =
      link.isReplay || conversation.options.retry === false
        ? undefined
        : agentRetrier(link, conversation, ({ id, name, args }) => watcher.held(id, name, args));
    const events = runWithRetry({ next, input: forAgent, read: (event) => [read(event)], retrier });
    return throughGate(events, { gate, settle });
  }

  return (input, next) => defer(() => prepare(input)).pipe(mergeMap((prepared) => run(next, prepared)));
}
