import { asObject } from "@overrule/core";

export interface Message {
  id?: string;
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

/** The .NET server's clients repeat the call in their answer. */
export const callIdIn = (payload: unknown) => asObject(asObject(payload)?.toolCall)?.callId as string | undefined;

export const callsIn = (messages: readonly Message[]) => messages.flatMap((message) => message.toolCalls ?? []);

/**
 * The newest calls under each id, with their message and the tool messages after it. Many models number their calls
 * afresh in each turn, so an id alone does not say which call a tool message answers.
 */
export function newestCalls(messages: readonly Message[]) {
  const byId = new Map<string, { message?: Message; results: Message[] }>();
  for (const message of messages) {
    for (const { id } of message.toolCalls ?? []) byId.set(id, { message, results: [] });
    const id = message.toolCallId;
    if (id !== undefined)
      byId
        .set(id, byId.get(id) ?? { results: [] })
        .get(id)
        ?.results.push(message);
  }
  return [...byId].map(([id, { message, results }]) => ({
    id,
    message,
    calls: message?.toolCalls?.flatMap((call) => (call.id === id ? call.function : [])) ?? [],
    results,
  }));
}
