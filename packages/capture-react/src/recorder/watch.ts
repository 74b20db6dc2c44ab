import { type Kind, Recent } from "@overrule/core";
import {
  createThreadReader,
  type Message,
  type RunRequest,
  type StreamEvent,
  type ThreadReader,
} from "@overrule/events";

interface Subscription {
  unsubscribe(): void;
}

interface Subscriber {
  onRunInitialized(params: { agent: Agent; input: RunRequest }): void;
  onEvent(params: { agent: Agent; input: RunRequest; event: StreamEvent }): void;
  onStateChanged(params: { agent: Agent; input?: RunRequest; state: unknown }): void;
  onNewMessage(params: { agent: Agent; message: Message }): void;
}

/** The part of an AG-UI agent that is used here. */
interface Agent {
  threadId: string;
  messages: readonly Message[];
  state: unknown;
  subscribers: readonly unknown[];
  subscribe(subscriber: Subscriber): Subscription;
}

/** The part of CopilotKit's core that is used here. */
interface CopilotKit {
  agents: Readonly<Record<string, Agent>>;
  subscribe(subscriber: {
    onAgentsChanged(): void;
    onAgentRunStarted(event: { agent: Agent }): void;
    onToolExecutionEnd(event: { agentId: string; toolCallId: string; result: string; error?: string }): void;
  }): Subscription;
}

export type Agents = Agent | CopilotKit | readonly (Agent | CopilotKit)[];

const MAX_THREADS = 50;

type Listener = Parameters<typeof createThreadReader>[2];

/** Feeds what agents do, and what people answer them, to a reader for each thread and kind. */
export function createWatcher(
  kinds: readonly Kind[],
  listenerFor: (kind: Kind) => Listener,
  onError: (error: unknown) => void,
) {
  const threads = new Recent<string, ThreadReader[]>(MAX_THREADS);
  const runs = new WeakMap<RunRequest, ReturnType<ThreadReader["run"]>[]>();
  const followed = new WeakSet<Agent>();
  // A clone inherits its agent's subscribers. CopilotKit makes clones to write suggestions, which nobody decides on.
  let followsClones = true;
  const isOurs = (agent: Agent) => followsClones || followed.has(agent);

  function each<Reader>(readers: Iterable<Reader> = [], read: (reader: Reader) => void) {
    for (const reader of readers) {
      try {
        read(reader);
      } catch (error) {
        onError(error);
      }
    }
  }

  function readersOf(threadId: string) {
    const readers = threads.get(threadId) ?? kinds.map((kind) => createThreadReader(threadId, kind, listenerFor(kind)));
    threads.set(threadId, readers);
    return readers;
  }

  // The client awaits these for every event, so they return nothing and wait for nothing.
  const subscriber: Subscriber = {
    onRunInitialized({ agent, input }) {
      if (!isOurs(agent)) return;
      const readers = readersOf(input.threadId);
      each(readers, (reader) => reader.request(input));
      runs.set(
        input,
        readers.map((reader) => reader.run()),
      );
    },
    onEvent({ input, event }) {
      if (event.type !== "TEXT_MESSAGE_CONTENT") each(runs.get(input), (run) => run.event(event));
    },
    onStateChanged({ agent, input, state }) {
      // Without a request, it is the page that called `setState`.
      if (input) each(runs.get(input), (run) => run.state(state));
      else if (isOurs(agent)) each(readersOf(agent.threadId), (reader) => reader.personsState(state));
    },
    onNewMessage({ agent, message }) {
      if (message.role === "tool") each(threads.get(agent.threadId), (reader) => reader.toolMessage(message));
    },
  };

  function follow(agent: Agent) {
    if (!followed.has(agent) && !threads.has(agent.threadId)) {
      each(readersOf(agent.threadId), (reader) => {
        reader.personsState(agent.state);
        reader.history(agent.messages);
      });
    }
    followed.add(agent);
    return agent.subscribers.includes(subscriber) ? undefined : agent.subscribe(subscriber);
  }

  function followCopilotKit(copilotKit: CopilotKit): Subscription {
    followsClones = false;
    const subscriptions = new Recent<Agent, Subscription>(MAX_THREADS);
    function add(agent: Agent) {
      const subscription = follow(agent);
      if (subscription) subscriptions.set(agent, subscription);
    }
    const addAll = () => Object.values(copilotKit.agents).forEach(add);
    const core = copilotKit.subscribe({
      onAgentsChanged: addAll,
      onAgentRunStarted: ({ agent }) => add(agent),
      // With `followUp: false` the answer is in no request. It names no thread, and call ids repeat across threads.
      onToolExecutionEnd({ result: content, agentId, ...call }) {
        const waiting = [...threads.values()].filter((readers) =>
          readers.some(({ awaits }) => awaits(call.toolCallId)),
        );
        const readers = waiting[1] ? threads.get(copilotKit.agents[agentId]?.threadId as string) : waiting[0];
        each(readers, (reader) => reader.toolMessage({ ...call, content }));
      },
    });
    addAll();
    return { unsubscribe: () => each([core, ...subscriptions.values()], (subscription) => subscription.unsubscribe()) };
  }

  /** Returns a function that stops it. A run that has begun is read to its end, also when its agent is swapped. */
  return function watch(agents: Agents) {
    const subscriptions = [agents]
      .flat()
      .map((source) => ("agents" in source ? followCopilotKit(source) : follow(source)));
    return () => each(subscriptions, (subscription) => subscription?.unsubscribe());
  };
}
