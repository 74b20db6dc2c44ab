// The parts of an AG-UI agent and of CopilotKit's core that answering a call needs. Neither package is imported.
import type { Interrupt } from "@overrule/core";
import type { CallNote, Message, StreamEvent } from "@overrule/events";

export interface Subscription {
  unsubscribe(): void;
}

export interface RunParameters {
  runId?: string;
  tools?: CallNote["tools"];
  context?: unknown;
  forwardedProps?: object;
  resume?: unknown;
}

export interface AgUiAgent {
  agentId?: string;
  threadId: string;
  messages: readonly Message[];
  isRunning: boolean;
  pendingInterrupts?: readonly Interrupt[];
  addMessage(message: Message): void;
  runAgent(parameters: RunParameters): Promise<unknown>;
  subscribe(subscriber: {
    onRunInitialized(params: { agent: AgUiAgent; input: RunParameters }): void;
    onEvent(params: { agent: AgUiAgent; input: RunParameters; event: StreamEvent; messages: readonly Message[] }): void;
    onRunFailed(params: { agent: AgUiAgent; error: unknown }): void;
    onRunFinalized(params: { agent: AgUiAgent }): void;
    onMessagesChanged(): void;
  }): Subscription;
}

export interface FrontendTool {
  type?: string;
  followUp?: boolean;
  handler?: (args: unknown, context: { agent: AgUiAgent; toolCall: { id: string } }) => Promise<unknown>;
}

export interface CopilotKitCore {
  agents: Readonly<Record<string, AgUiAgent>>;
  getTool(params: { toolName: string; agentId?: string }): FrontendTool | undefined;
  runAgent(params: RunParameters & { agent: AgUiAgent }): Promise<unknown>;
  subscribe(subscriber: {
    onAgentsChanged(): void;
    onAgentRunStarted(event: { agent: AgUiAgent }): void;
    onToolExecutionStart(event: { toolName: string; agentId: string }): void;
  }): Subscription;
}

export type AgentSource = AgUiAgent | CopilotKitCore;

export const asksAPerson = (tool?: FrontendTool) => tool?.type === "human-in-the-loop";

interface Fiber {
  return?: Fiber;
  memoizedProps?: { value?: { copilotkit?: CopilotKitCore } };
}

/**
 * The CopilotKit whose provider is above an element. Importing its context would make the package a requirement for
 * every host, so this reads React's tree instead. It finds nothing if React's internals change, and `agents` still works.
 */
export function findCopilotKit(element: Element) {
  let fiber: Fiber | undefined = Object.entries(element).find(([key]) => key.startsWith("__reactFiber$"))?.[1];
  for (; fiber; fiber = fiber.return) {
    const core = fiber.memoizedProps?.value?.copilotkit;
    if (core?.agents) return core;
  }
}
