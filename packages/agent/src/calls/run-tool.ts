import { type CheckResult, parsed } from "@overrule/core";
import { callsInThread, type LessonsNote, latestRequest, withoutNote } from "@overrule/events";
import { asJson } from "../as-json.ts";
import { stoppedInReplay } from "../check.ts";
import { enforcementOf } from "../levels.ts";
import { type Link, withStoreTimeout } from "../link.ts";
import { mayAct, needsCheck } from "./acting.ts";
import { checkCall, settleCheck } from "./check-call.ts";
import type { Conversation, OwnCall } from "./conversation.ts";
import { noteOf, recallNew } from "./recall.ts";
import { sendBackFromWrapper } from "./retry.ts";
import { reviewResumed } from "./review.ts";
import { storeAnswers } from "./store-answers.ts";
import { storeCalls } from "./store-calls.ts";

/** One call of a wrapped tool, with whatever its framework tells of it. */
export interface Invocation {
  name: string;
  input: unknown;
  id?: string;
  threadId?: string;
  messages?: readonly unknown[];
  /** From LangChain: the arguments before the schema parsed them, and the config that leads to its checkpoints. */
  written?: unknown;
  configurable?: unknown;
  /** The trace under which an earlier request stored it, as a call that may wait for a person. */
  traceId?: string;
}

/** A tool that takes one string or number has no named arguments. */
function argumentsFor(input: unknown) {
  const value = typeof input === "object" ? parsed(asJson(input)) : input;
  return value !== undefined && value !== null && (typeof value !== "object" || Array.isArray(value))
    ? { input: value }
    : (value ?? {});
}

/** The steps around a wrapped tool's handler, the same for every framework. None of them rejects. */
export function createToolRunner(linkOf: () => Link, conversation: Conversation) {
  const { agent } = conversation;
  const store = (link: Link, call: OwnCall) =>
    !conversation.watched && withStoreTimeout(storeCalls(link, conversation, [call]));

  async function observe(link: Link, by: "model" | "wrapper", { name, input, id, messages }: Invocation) {
    if (messages && !conversation.watched)
      await withStoreTimeout(storeAnswers(link, conversation, callsInThread(messages)));
    return conversation.observe(by, { id, name, arguments: argumentsFor(input), messages });
  }

  async function readPause(link: Link, invocation: Invocation) {
    try {
      const { stored } = await reviewResumed(link, conversation, invocation);
      if (stored) await withStoreTimeout(stored);
    } catch (error) {
      link.onFailure("LangGraph's checkpoints could not be read, so a person's answer may be missed", error);
    }
  }

  async function check(link: Link, call: OwnCall) {
    const checked = await checkCall(link, conversation, call);
    if (checked) await settleCheck(link, conversation, call, checked);
  }

  function tell(link: Link, call: OwnCall) {
    const queued = conversation.recallQueue.then(async () => {
      const isBeside = (other: OwnCall) =>
        other.messages === call.messages && other !== call && !call.before.includes(other);
      const read = [
        ...call.before,
        ...conversation.own.filter((other) => isBeside(other) && conversation.calls.includes(other)),
      ];
      const finished = read.filter(({ answeredAt }) => answeredAt !== undefined);
      // Without a middleware, a result is the only place for notes, and one wrapper may serve many conversations.
      if (!conversation.watched) conversation.notesRecalledFor = undefined;
      const request = conversation.watched ? undefined : latestRequest(call.messages);
      const found = await recallNew(link, conversation, [[...finished, call]], conversation.lessonsIn(read), request);
      // On the result itself, "this case" is its record.
      const note = noteOf(found.texts.join("\n\n"), found.lessons);
      call.told = note?.lessons;
      return note;
    });
    conversation.recallQueue = queued;
    return queued;
  }

  return {
    /** Call this when the framework checks whether to ask a person. It checks again before running an approved call. */
    async waits(invocation: Invocation) {
      const link = linkOf();
      const known = conversation.calls.some(
        (call) =>
          "traceId" in call &&
          call.id === invocation.id &&
          call.name === invocation.name &&
          call.answeredAt === undefined,
      );
      const inThread = callsInThread(invocation.messages ?? []).findLast(({ id }) => id === invocation.id);
      if (inThread?.review !== undefined && inThread.answeredAt === undefined) return;
      const call = known
        ? (conversation.own.findLast(({ id }) => id === invocation.id) as OwnCall)
        : await observe(link, "model", invocation);
      call.asked ??= { id: call.id };
      await check(link, call);
      await store(link, call);
    },

    /** Where this gives a `stop`, the handler must not run. Otherwise give `done` its result, or call `threw`. */
    async begin(invocation: Invocation) {
      const link = linkOf();
      if (invocation.configurable && !conversation.watched) await readPause(link, invocation);
      const call = await observe(link, "wrapper", invocation);
      if (invocation.traceId) Object.assign(call, { traceId: invocation.traceId, mayWait: true });
      // A tool that is named as a lookup may be known to act, or have a gate.
      const acts =
        mayAct(link, agent, call.name) || needsCheck(link, agent, call.name, await enforcementOf(link, agent));
      const objection =
        acts && !link.isReplay && sendBackFromWrapper(conversation, call, await checkCall(link, conversation, call));
      if (acts && !link.isReplay) await check(link, call);
      const isHeld = call.checked?.outcome === "stopped" && !conversation.options.humanInTheLoop?.includes(call.name);
      const stop: CheckResult | undefined =
        acts && link.isReplay ? stoppedInReplay() : objection || (isHeld ? call.checked : undefined);
      if (stop) {
        conversation.finish(call, { result: stop, failed: true, byServer: true });
        await store(link, call);
      }
      return {
        stop,
        threw: () => conversation.finish(call, { failed: true, byServer: true }),

        /**
         * Returns the lessons that newly match after this result. `canTell` is false if they cannot be attached to it.
         */
        async done(result: unknown, canTell = true): Promise<LessonsNote | undefined> {
          conversation.finish(call, { result: asJson(withoutNote(result).result), byServer: true });
          const tells = canTell && !conversation.forEachStep;
          const [note] = await Promise.all([tells ? tell(link, call) : undefined, store(link, call)]);
          return note;
        },
      };
    },
  };
}

export type ToolRunner = ReturnType<typeof createToolRunner>;
