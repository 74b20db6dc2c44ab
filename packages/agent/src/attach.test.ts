import { AbstractAgent, EventType } from "@ag-ui/client";
import { lastValueFrom, of, toArray } from "rxjs";
import { afterEach, expect, it, vi } from "vitest";
import { desk } from "../../../test/rentals.ts";
import { createAgentSide } from "./agent-side.ts";
import { attach } from "./attach.ts";

class Inheriting extends AbstractAgent {
  run({ threadId, runId }) {
    return of(...[EventType.RUN_STARTED, EventType.RUN_FINISHED].map((type) => ({ type, threadId, runId })));
  }
}

class Rebuilding extends Inheriting {
  clone() {
    return new Rebuilding({ threadId: this.threadId });
  }
}

afterEach(() => vi.useRealTimers());

it.each([Inheriting, Rebuilding])(
  "runs the middleware once in each clone, and not in the original: %o",
  async (Agent) => {
    const threads = [];
    const shared = new Agent({ threadId: "shared" });
    const attached = attach(shared, (input, next) => threads.push(input.threadId) && next.run(input));
    const clone = Object.assign(attached.clone(), { threadId: "clone" });
    for (const agent of [shared, attached, clone, clone.clone()]) await agent.runAgent();
    expect(threads).toEqual(["shared", "clone", "clone"]);
  },
);

it("refuses an agent that is its own clone, which would keep one person's session for the next", () => {
  const agent = Object.assign(new Inheriting(), { clone: () => agent });
  expect(() => attach(agent, (input, next) => next.run(input))).toThrow("returns a new agent");
});

it("reports once that a clone dropped the middleware of agent.use, and reports no other request", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const onFailure = vi.fn();
  const overrule = createAgentSide(() => ({ client: async () => undefined, onFailure }), {});
  const about = (path) => ({ request: new Request(`http://host.test/api/copilotkit/${path}`), agent: desk });
  const run = (agent) => agent.clone().runAgent();
  overrule.middleware(about("info"));
  await run(new Inheriting().use(overrule.middleware(about("agent/kept/run"))));
  await run(overrule.attach(new Rebuilding(), about("agent/attached/run")));
  for (const _ of [1, 2]) await run(new Rebuilding().use(overrule.middleware(about("agent/dropped/run"))));
  vi.runAllTimers();
  expect(onFailure.mock.calls.map(([what]) => what)).toEqual([expect.stringMatching(/"dropped".*overrule\.attach/)]);
});

it("runs each middleware once, whether the agent is run through runAgent or directly", async () => {
  const seen = [];
  const noting = (name) => (input, next) => seen.push(name) && next.run(input);
  const agent = attach(attach(new Inheriting({ threadId: "t" }), noting("first")), noting("second")).clone();
  await agent.runAgent();
  expect(seen.splice(0)).toEqual(["first", "second"]);
  const events = await lastValueFrom(agent.run({ threadId: "t", runId: "r" }).pipe(toArray()));
  expect([seen.sort(), events.length]).toEqual([["first", "second"], 2]);
});
