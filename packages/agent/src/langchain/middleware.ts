import { asObject } from "@overrule/core";
import { STOPPED } from "@overrule/events";
import type { ModelParams } from "../ai-sdk/protocol.ts";
import { notice } from "../ai-sdk/step.ts";
import { checkCall, settleCheck } from "../calls/check-call.ts";
import type { AgentCallOptions, Conversation, OwnCall } from "../calls/conversation.ts";
import { beginAgentStep } from "../calls/model-step.ts";
import { reviewRejected } from "../calls/review.ts";
import { storeCalls } from "../calls/store-calls.ts";
import { type Link, notStored, withStoreTimeout } from "../link.ts";
import { ANSWER_NOT_STORED } from "../stored-proposals.ts";

export interface LangChainOptions extends AgentCallOptions {
  /** The same object as `wrapTools` is given, so that each call is stored once. */
  request: object;
}

/** The part of LangChain's `ModelRequest` that is read here. */
interface ModelRequest {
  messages: readonly object[];
  systemMessage: { content: string | readonly unknown[]; concat(text: string): unknown };
  tools: readonly object[];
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
 * runs for a rejected call, so `wrapTools` cannot see one. It also gates the tools that `wrapTools` was not given, such
 * as another middleware's.
 */
export function createLangChainMiddleware(linkOf: () => Link, shared: Conversation): LangChainMiddleware {
  const notices = new Map<string, string>();
  return {
    name: "OverruleMiddleware",
    async wrapModelCall(request, handler) {
      const link = linkOf();
      const { configurable } = request.runtime;
      const conversation = shared.forThread(configurable?.thread_id);
      /**
       * A wrapped tool enforces its own stop. Any other call is renamed, so that no tool runs for it. A `wrapToolCall`
       * could answer it instead, but with one LangChain throws every tool's error at the host.
       */
      async function check(call: OwnCall, made: { name: string }) {
        const checked = await checkCall(link, conversation, call);
        if (checked) await settleCheck(link, conversation, call, checked);
        const isLeftAlone =
          conversation.wrapped.has(call.name) || conversation.options.humanInTheLoop?.includes(call.name);
        if (checked?.outcome !== "stopped" || isLeftAlone) return;
        made.name = STOPPED + call.name;
        notices.set(call.id, notice(call.name, checked).trim());
        conversation.finish(call, { failed: true });
      }
      /** LangChain answers a renamed call with "not a valid tool", which would have the model try again. */
      function withNotice(message: object) {
        if (!`${asObject(message)?.name}`.startsWith(STOPPED)) return message;
        const content = notices.get(idOf(message)) ?? "Stopped: this was not carried out, and a person must decide.";
        return Object.assign(Object.create(Object.getPrototypeOf(message)), message, { content });
      }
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
            notStored(link, ANSWER_NOT_STORED),
          ),
        ),
      ]);

      const { systemMessage } = request;
      const lessons = step.lessons && (systemMessage.content.length > 0 ? `\n\n${step.lessons}` : step.lessons);
      const told = { ...request, messages: request.messages.map(withNotice) };
      const answer = await handler(lessons ? { ...told, systemMessage: systemMessage.concat(lessons) } : told);

      // The run may now pause and be resumed by another process, which cannot know what this prompt held.
      const all = (asObject(answer)?.tool_calls ?? []) as { id?: string; name: string; args: unknown }[];
      // Structured output is a call too, of no tool.
      const made = all.filter(({ name }) => request.tools.some((tool) => asObject(tool)?.name === name));
      const calls = made.map(({ id, name, args }) =>
        conversation.observe("model", { id, name, arguments: args, messages }),
      );
      const mustCheck = async ({ name }: OwnCall) => step.acts(name) || step.isGated(name);
      await Promise.all(
        calls.map(async (call, at) => (await mustCheck(call)) && check(call, made[at] as { name: string })),
      );
      if (!conversation.watched) await withStoreTimeout(storeCalls(link, conversation, calls));
      return answer;
    },
  };
}
