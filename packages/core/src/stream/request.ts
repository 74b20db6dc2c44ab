import { asObject } from "./json.ts";

export interface Message {
  role: string;
  content?: unknown;
  toolCallId?: string;
  toolCalls?: readonly { id: string; function: { name: string; arguments: string } }[];
  error?: string;
}

/** The fields of AG-UI's run input that are read here. */
export interface RunRequest {
  threadId: string;
  messages: readonly Message[];
  state?: unknown;
  resume?: readonly { interruptId: string; status: string; payload?: unknown }[];
  forwardedProps?: unknown;
}

/** Before AG-UI had interrupts, LangGraph sent a CUSTOM event of this name. CopilotKit still answers it. */
export const LEGACY_INTERRUPT = "on_interrupt";

/** The interrupts that a request answers. One that was cancelled was not decided. */
export function resumedIn({ resume = [], forwardedProps }: RunRequest) {
  const legacy = asObject(asObject(forwardedProps)?.command)?.resume;
  const resolved = resume.filter(({ status }) => status === "resolved");
  return resume.length > 0 || legacy === undefined ? resolved : [{ interruptId: LEGACY_INTERRUPT, payload: legacy }];
}

/** The .NET server's clients repeat the call in their answer. */
export const callIdIn = (payload: unknown) => asObject(asObject(payload)?.toolCall)?.callId as string | undefined;

export const callsIn = (messages: readonly Message[]) => messages.flatMap((message) => message.toolCalls ?? []);
