import type { StreamEvent } from "@overrule/core";

interface Subscription {
  unsubscribe(): void;
}

/** The part of an AG-UI agent that is used here. */
interface Agent {
  subscribe(subscriber: { onEvent(params: { event: StreamEvent; input: { threadId: string } }): void }): Subscription;
}

/** The part of CopilotKit's core that is used here. */
interface CopilotKit {
  agents: Readonly<Record<string, Agent>>;
  subscribe(subscriber: { onAgentsChanged(): void }): Subscription;
}

export type Agents = Agent | CopilotKit;

/** Hands over every event of an agent, or of each agent that CopilotKit has now or gets later. Returns the way to stop. */
export function watch(source: Agents, onEvent: (threadId: string, event: StreamEvent) => void) {
  const subscriptions = new Map<Agent, Subscription>();
  function follow(agents: Agent[]) {
    for (const [agent, subscription] of subscriptions) {
      if (agents.includes(agent)) continue;
      subscription.unsubscribe();
      subscriptions.delete(agent);
    }
    for (const agent of agents) {
      if (subscriptions.has(agent)) continue;
      subscriptions.set(agent, agent.subscribe({ onEvent: ({ event, input }) => onEvent(input.threadId, event) }));
    }
  }

  const followAll = () => follow("agents" in source ? Object.values(source.agents) : [source]);
  const changes = "agents" in source ? source.subscribe({ onAgentsChanged: followAll }) : undefined;
  followAll();
  return () => {
    changes?.unsubscribe();
    follow([]);
  };
}
