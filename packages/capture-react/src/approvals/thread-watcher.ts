import { type AgentThread, createAgentThread } from "./agent-thread.ts";
import { type AgentSource, type AgUiAgent, asksAPerson, type CopilotKitCore, type Subscription } from "./frameworks.ts";
import type { WaitingCall } from "./waiting-calls.ts";

/** Follows the agents that any mounted hook is about. `onAsked` gets the calls that wait at the end of a run. */
export function createThreadWatcher(onChange: () => void, onAsked: (calls: WaitingCall[], isReplay: boolean) => void) {
  /** An agent's thread state outlives the hook, for a panel that is closed and reopened. */
  const known = new WeakMap<AgUiAgent, AgentThread>();
  const sources = new Map<
    AgentSource,
    { hooks: number; threads: Map<AgentThread, Subscription>; core?: Subscription }
  >();

  function follow(source: AgentSource) {
    const threads = new Map<AgentThread, Subscription>();
    const copilotKit = "agents" in source ? source : undefined;
    function add(agent: AgUiAgent) {
      const thread = known.get(agent) ?? createAgentThread(agent, copilotKit, onChange, onAsked);
      known.set(agent, thread);
      if (!threads.has(thread)) threads.set(thread, thread.subscribe());
      onChange();
    }
    if (!copilotKit) add(source as AgUiAgent);
    return { hooks: 0, threads, core: copilotKit && followCopilotKit(copilotKit, add) };
  }

  function followCopilotKit(copilotKit: CopilotKitCore, add: (agent: AgUiAgent) => void) {
    const addAll = () => Object.values(copilotKit.agents).forEach(add);
    addAll();
    return copilotKit.subscribe({
      onAgentsChanged: addAll,
      onAgentRunStarted: ({ agent }) => add(agent),
      // Only the tool's own `render` is given `respond`. So for this one call, its handler also ends on an answer from
      // here, and CopilotKit goes on as it would: with the other tools, `followUp` and `resume`.
      onToolExecutionStart(call) {
        const tool = copilotKit.getTool(call);
        const handler = tool?.handler;
        if (!handler || !asksAPerson(tool)) return;
        tool.handler = (args, context) => {
          tool.handler = handler;
          const hosts = handler(args, context);
          return known.get(context.agent)?.raceHandler(context.toolCall.id, hosts) ?? hosts;
        };
      },
    });
  }

  return {
    threads: () => [...new Set([...sources.values()].flatMap(({ threads }) => [...threads.keys()]))],

    /** Returns a function that stops it. */
    watch(source: AgentSource) {
      const followed = sources.get(source) ?? follow(source);
      sources.set(source, followed);
      followed.hooks++;
      onChange();
      return () => {
        if (--followed.hooks > 0) return;
        sources.delete(source);
        for (const subscription of [followed.core, ...followed.threads.values()]) subscription?.unsubscribe();
        onChange();
      };
    },
  };
}
