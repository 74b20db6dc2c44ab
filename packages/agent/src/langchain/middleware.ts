import { asObject } from "@overrule/core";
import type { ModelParams } from "../ai-sdk/protocol.ts";
import { mayAct } from "../calls/acting.ts";
import { checkCall, settleCheck } from "../calls/check-call.ts";
import type { AgentCallOptions, Conversation, OwnCall } from "../calls/conversation.ts";
import { beginAgentStep } from "../calls/model-step.ts";
import { reviewRejected } from "../calls/review.ts";
import { storeCalls } from "../calls/store-calls.ts";
import { type Link, notStored, STORE_TIMEOUT_MS, within } from "../link.ts";

export interface LangChainOptions extends AgentCallOptions {
  /** The same object as `wrapTools` is given, so that each call is stored once. */
  request: object;
}

/** The part of LangChain's `ModelRequest` that is read here. */
interface ModelRequest {
  messages: readonly object[];
  systemMessage: { content: string | readonly unknown[]; concat(text: string): unknown };
  runtime: { configurable?: { thread_id?: string } };
}

/** A middleware for LangChain's `createAgent`. */
export interface LangChainMiddleware {
  name: "OverruleMiddleware";
  wrapModelCall<Request extends ModelRequest, Answer>(
    request: Request,
    handler: (request: Request) => Answer | PromiseLike<Answer>,
  ): Promise<Answer>;
}

/** What `humanInTheLoopMiddleware` noted on a tool message that it wrote in place of a result. */
function decisionIn(message: object) {
  const { lc_source, lc_data } = asObject(asObject(message)?.additional_kwargs) ?? {};
  return lc_source === "hitl_interrupt_decision" ? asObject(lc_data)?.decision : undefined;
}

const idOf = (message: object) => String(asObject(message)?.tool_call_id);

/**
 * Gives each model call its lessons, stores the calls that the model makes, and stores a person's rejections. No tool
 * runs for a rejected call, so `wrapTools` cannot see one.
 */
export function createLangChainMiddleware(linkOf: () => Link, conversation: Conversation): LangChainMiddleware {
  const withStoreTimeout = (work: Promise<unknown>) => within(STORE_TIMEOUT_MS, () => work).catch(() => {});
  return {
    name: "OverruleMiddleware",
    async wrapModelCall(request, handler) {
      const link = linkOf();
      /** For the record, and for `onStopped`. It is the wrapped tool that enforces a stop. */
      async function check(call: OwnCall) {
        const checked = conversation.wrapped.has(call.name) && (await checkCall(link, conversation, call));
        if (checked) await settleCheck(link, conversation, call, checked);
      }
      const { configurable } = request.runtime;
      conversation.threadId ||= configurable?.thread_id ?? "";
      // A person's reply in place of a result is marked as a success, although the tool did not run.
      const messages = request.messages.map((message) =>
        decisionIn(message) ? { ...message, status: "error" } : message,
      );
      const asked = messages.findLastIndex((message) => asObject(message)?.type === "ai") + 1;
      const rejections = messages.slice(asked).filter((message) => decisionIn(message) === "reject");
      const rejected = rejections.map((message) => ({ callId: idOf(message), text: asObject(message)?.content }));
      const [step] = await Promise.all([
        beginAgentStep(link, conversation, { prompt: messages } as unknown as ModelParams),
        withStoreTimeout(
          reviewRejected(link, conversation, { rejected, messages: messages.slice(0, asked), configurable }).catch(
            notStored(link, "The person's answer was not stored"),
          ),
        ),
      ]);

      const { systemMessage } = request;
      const lessons = step.lessons && (systemMessage.content.length > 0 ? `\n\n${step.lessons}` : step.lessons);
      const answer = await handler(lessons ? { ...request, systemMessage: systemMessage.concat(lessons) } : request);

      // The run may now pause and be resumed by another process, which cannot know what this prompt held.
      const made = (asObject(answer)?.tool_calls ?? []) as { id?: string; name: string; args: unknown }[];
      const calls = made.map(({ id, name, args }) =>
        conversation.observe("model", { id, name, arguments: args, messages }),
      );
      await Promise.all(calls.filter(({ name }) => mayAct(link, conversation.agent, name)).map(check));
      if (!conversation.watched) await withStoreTimeout(storeCalls(link, conversation, calls));
      return answer;
    },
  };
}
