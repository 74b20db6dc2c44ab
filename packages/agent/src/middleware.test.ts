import { AbstractAgent } from "@ag-ui/client";
import { from, lastValueFrom, toArray } from "rxjs";
import { expect, it, vi } from "vitest";
import { useDatabase } from "../../../test/databases.ts";
import { decided, expense, FACTS, LONG_TRIPS } from "../../../test/expense.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { createMemory } from "./levels.ts";
import { createLink } from "./link.ts";
import { createMiddleware } from "./middleware.ts";
import { withLessons } from "./with-lessons.ts";

const app = useRuntime(useDatabase());
const claim = { id: "c1", ...FACTS, employee: "Ada" };
const linkTo = (client) => createLink({ client, onFailure: vi.fn(), memory: { ...createMemory(), warm: true } });

async function teach() {
  await app.send(decided("pay"));
  await app.approve(await app.propose(LONG_TRIPS));
}

async function run(link) {
  const seen = { events: [] };
  class Agent extends AbstractAgent {
    run({ threadId, runId, context, messages }) {
      seen.prompt = [...context.map(({ value }) => value), ...messages.map(({ content }) => content)];
      return from([
        { type: "RUN_STARTED", threadId, runId },
        { type: "TOOL_CALL_CHUNK", toolCallId: "call", toolCallName: "decide_expense", delta: '{"decision":' },
        { type: "TOOL_CALL_CHUNK", toolCallId: "call", delta: '"pay"}' },
        { type: "RUN_FINISHED", threadId, runId },
      ]);
    }
  }
  const agent = new Agent({ threadId: "thread" }).use(createMiddleware(link, { kind: expense, case: () => claim }));
  await agent.runAgent({}, { onEvent: ({ event }) => void seen.events.push(event) });
  return seen;
}

it("puts the lessons in the agent's prompt, tells the page, and stores the server's half", async () => {
  await teach();
  const { prompt, events } = await run(linkTo(async () => app.admin));
  expect(prompt).toEqual([expect.stringContaining("nights is at least 4")]);
  expect(events[1]).toMatchObject({ type: "CUSTOM", value: { caseId: "c1", lessons: [{ id: "L1" }] } });
  await expect
    .poll(async () => (await app.traces())[1])
    .toMatchObject({
      id: expect.stringMatching(/^thread:call~/),
      caseId: "c1",
      facts: FACTS,
      proposed: { decision: "pay" },
      recalled: [{ id: "L1", version: 1 }],
    });
});

it.each([
  ["down", () => Promise.reject(new Error("down"))],
  ["silent", () => new Promise(() => {})],
])("lets the agent carry on when Overrule is %s", async (_, client) => {
  const link = linkTo(client);
  const { prompt, events } = await run(link);
  expect(prompt).toEqual([]);
  expect(events.at(-1).type).toBe("RUN_FINISHED");
  expect(link.onFailure).toHaveBeenCalled();
});

it("puts the lessons on a lookup's result, and passes on a lookup that found nothing", async () => {
  await teach();
  const lookUp = withLessons(
    () => linkTo(async () => app.admin),
    (id) => (id === "c1" ? claim : undefined),
    { kind: expense, case: (found) => found },
  );
  expect(await lookUp("c1")).toMatchObject({ ...claim, overrule: { decision: "pay" } });
  expect(await lookUp("c2")).toBeUndefined();
});

it("does not repeat on a lookup's result the lessons that are in the prompt", async () => {
  await teach();
  const link = linkTo(async () => app.admin);
  await run(link);
  const lookUp = withLessons(
    () => link,
    (id) => ({ ...claim, id }),
    { kind: expense, case: (found) => found },
  );
  const [same, other] = [(await lookUp("c1")).overrule, (await lookUp("c2")).overrule];
  expect([same, other].map(({ decision, text }) => [decision, text.includes("Lesson L1")])).toEqual([
    ["pay", false],
    ["pay", true],
  ]);
});

it("tells the page the names of a case that a tool found, and keeps them from the model", async () => {
  const link = linkTo(async () => app.admin);
  const lookUp = withLessons(
    () => link,
    () => claim,
    { kind: expense, case: () => ({ ...claim, names: ["Grace"] }) },
  );
  async function* events() {
    yield { type: "RUN_STARTED" };
    yield { type: "TOOL_CALL_RESULT", toolCallId: "find", content: JSON.stringify(await lookUp()) };
  }
  const input = { threadId: "thread", messages: [], context: [] };
  const middleware = createMiddleware(link, { kind: expense });
  const [, result, ...told] = await lastValueFrom(middleware(input, { run: () => from(events()) }).pipe(toArray()));
  expect(result.content).not.toContain("Grace");
  expect(told).toMatchObject([{ type: "CUSTOM", value: { caseId: "c1", names: ["Grace"] } }]);
});
