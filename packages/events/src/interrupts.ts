import type { Interrupt } from "@overrule/core";
import { asObject, parsed } from "@overrule/core";
import type { RunRequest } from "./request.ts";

/** Before AG-UI had interrupts, LangGraph sent a CUSTOM event of this name for each. CopilotKit still answers it. */
export const LEGACY_INTERRUPT = "on_interrupt";

/** One thing that a person is asked. An interrupt of LangChain's `humanInTheLoopMiddleware` may ask about several calls. */
interface Question {
  interrupt: Interrupt;
  /**
   * The keys by which an answer may refer to it: the interrupt's id, its value, or `on_interrupt`
   * if no other is pending.
   */
  keys: string[];
  /** The call, where LangChain repeats it. */
  call?: { name?: string; args?: unknown };
}

const keyAt = (key: string, index: number) => (index ? `${key}:${index}` : key);

export const questionsIn = (interrupts: readonly Interrupt[]) =>
  interrupts.flatMap((given): Question[] => {
    const value = given.metadata?.langgraph?.raw ?? given.metadata;
    const keys = [given.id, JSON.stringify(parsed(value) ?? 0), ...(interrupts[1] ? [] : [LEGACY_INTERRUPT])];
    const list = ["actionRequests", "action_requests"].find((name) => Array.isArray(value?.[name]));
    if (!list) return [{ interrupt: { toolCallId: value?.tool_call_id, ...given }, keys, call: value }];
    return value[list].map((call: Question["call"], index: number) => {
      // A kind's `fromInterrupt` sees each call as if it were the only one.
      const raw = { ...value, [list]: [call] };
      const metadata = given.metadata.langgraph ? { langgraph: { ...given.metadata.langgraph, raw } } : raw;
      return { interrupt: { ...given, metadata }, keys: keys.map((key) => keyAt(key, index)), call };
    });
  });

export interface Resumed {
  interruptId: string;
  /** One of its question's `keys`. */
  key: string;
  payload?: unknown;
}

/** The answers to interrupts in a request, one for each question. An interrupt that was cancelled was not decided. */
export function resumedIn({ resume = [], forwardedProps }: RunRequest): Resumed[] {
  const answers = (interruptId: string, key: string, payload: unknown) => {
    const { decisions, ...rest } = asObject(parsed(payload)) ?? {};
    const each = Array.isArray(decisions) ? decisions.map((one) => ({ ...rest, decisions: [one] })) : [payload];
    return each.map((payload, index) => ({ interruptId, key: keyAt(key, index), payload }));
  };
  const { resume: legacy, interruptEvent } = asObject(asObject(forwardedProps)?.command) ?? {};
  if (resume.length > 0 || legacy === undefined)
    return resume.flatMap(({ interruptId: id, status, payload }) =>
      status === "resolved" ? answers(id, id, payload) : [],
    );
  // LangGraph resumes several interrupts with a map from their ids, which are 32 hex digits.
  const byId = Object.entries(asObject(parsed(legacy)) ?? {}).filter(([id]) => /^[\da-f]{32}$/.test(id));
  const named = interruptEvent ? JSON.stringify(parsed(interruptEvent)) : LEGACY_INTERRUPT;
  return (byId.length > 0 ? byId : [[named, legacy] as const]).flatMap(([key, payload]) =>
    answers(LEGACY_INTERRUPT, key, payload),
  );
}
