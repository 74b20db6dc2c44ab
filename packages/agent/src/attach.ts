import type { AbstractAgent, Middleware, MiddlewareFunction, RunAgentInput } from "@ag-ui/client";
import { defer, finalize } from "rxjs";
import type { Link } from "./link.ts";

/** `middlewares` is private, and nothing public says whether a clone has kept one. */
const hasMiddleware = (agent: AbstractAgent, middleware: Middleware) =>
  (Reflect.get(agent, "middlewares") as unknown[]).includes(middleware);

/**
 * A clone of the agent that has the middleware, as will every clone of it. CopilotKit clones an agent for each run, and
 * the `clone()` of some adapters drops what `use()` added.
 */
export function attach<Agent extends AbstractAgent>(agent: Agent, run: MiddlewareFunction): Agent {
  /** The threads that `runAgent` is running. Its call of the agent's `run` has passed the middleware already. */
  const running: string[] = [];
  const runAndTrack: MiddlewareFunction = (input, next) =>
    defer(() => {
      running.push(input.threadId);
      return run(input, next);
    }).pipe(finalize(() => running.splice(running.indexOf(input.threadId), 1)));
  const middleware = { run: runAndTrack } as Middleware;
  const guarded = new WeakSet<object>();

  /** AG-UI applies middleware only in `runAgent`, so a server that streams `run` itself would have no gates. */
  function guardRun(agent: Agent) {
    const unguarded = agent.run;
    if (guarded.has(unguarded)) return;
    agent.run = function (this: Agent, input: RunAgentInput) {
      const next = { run: unguarded.bind(this) } as AbstractAgent;
      return running.includes(input.threadId) ? next.run(input) : run(input, next);
    };
    guarded.add(agent.run);
  }

  function cloneWithMiddleware(source: Agent, clone: () => Agent): Agent {
    const copy = clone.call(source);
    // The middleware holds one request's session, so it must never be added to an agent that requests share.
    if (copy === source) throw new Error("overrule.attach needs an agent whose clone() returns a new agent.");
    if (!hasMiddleware(copy, middleware)) copy.use(middleware);
    guardRun(copy);
    const cloneAgain = function (this: Agent) {
      return cloneWithMiddleware(this, clone);
    };
    return Object.defineProperty(copy, "clone", { value: cloneAgain, configurable: true, writable: true });
  }
  return cloneWithMiddleware(agent, agent.clone);
}

/** CopilotKit starts a run as soon as its `agents` function has returned. */
const START_TIMEOUT_MS = 10_000;

/**
 * Reports a CopilotKit run in which none of the request's middlewares started, once for each agent. A middleware that
 * a clone has dropped is never called, so its silence is the only sign.
 */
export function createDropDetector() {
  const expected = new WeakMap<object, ReturnType<typeof setTimeout>>();
  const reported = new Set<string>();
  return {
    expect(request: object | undefined, linkOf: () => Link) {
      const { url } = (request ?? {}) as { url?: unknown };
      const agentId = typeof url === "string" && /\/agent\/([\w.-]{1,100})\/run(?:\?|$)/.exec(url)?.[1];
      if (!request || !agentId || expected.has(request) || reported.has(agentId)) return;
      const { onFailure } = linkOf();
      function report(id: string) {
        // The id comes from the URL, so the set must not grow without bound.
        if (reported.has(id) || reported.size >= 100) return;
        reported.add(id);
        const problem = `The agent "${id}" was asked to run, but no Overrule middleware ran. If it should have one, its clone() has dropped it, with its lessons and gates: replace agent.use(overrule.middleware(options)) with overrule.attach(agent, options)`;
        onFailure(problem, new Error("No middleware ran."));
      }
      expected.set(request, setTimeout(report, START_TIMEOUT_MS, agentId).unref());
    },
    started: (request: object | undefined) => clearTimeout(request && expected.get(request)),
  };
}
