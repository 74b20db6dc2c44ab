import { NO_CALL } from "@overrule/core";
import { describe, expect, it, vi } from "vitest";
import { DAMAGED, hostOf, liveTraces, SOUND, teach } from "../desk.ts";
import { desk, NO_REFUND_IF_DAMAGED, refund } from "../rentals.ts";
import { importFramework } from "./install.ts";

const GATE = { ...NO_REFUND_IF_DAMAGED, level: "gate" };
const lookUpStep = ({ rental_id }) => [["get_rental", { rental_id }]];
const refundStep = (record) => [["refund_deposit", refund(record).arguments]];

/** The ways in which a LangChain agent is paused and resumed. It is part of one suite, which installs LangChain. */
export function langChainResumes(app) {
  const traces = () => liveTraces(app);

  it("wraps LangChain's tools, and leaves them as they were", async () => {
    await teach(app, GATE);
    const { tool } = await importFramework("@langchain/core/tools");
    const host = hostOf(app);
    const own = host.tools((name, schema, handler) =>
      tool(async (args) => JSON.stringify(await handler(args)), { name, schema }),
    );
    const [get, pay] = host.overrule.wrapTools(own, { request: {}, agent: desk, threadId: "t" });
    const invoke = async (one, id, args) => (await one.invoke({ type: "tool_call", id, name: one.name, args })).content;
    expect(JSON.parse(await invoke(get, "1", DAMAGED))).toMatchObject({
      ...DAMAGED,
      approved_lessons: { lessons: [{ id: "L1" }] },
    });
    expect(JSON.parse(await invoke(pay, "2", refund(DAMAGED).arguments)).outcome).toBe("stopped");
    expect([JSON.parse(await invoke(own[0], "3", DAMAGED)), host.refunded]).toEqual([DAMAGED, []]);
    await expect.poll(traces).toMatchObject([{ id: expect.stringMatching(/^t:2~/) }]);
  });

  it("reads the decisions that resume a LangChain agent in this process", async () => {
    await teach(app, NO_REFUND_IF_DAMAGED);
    const { createAgent, FakeToolCallingModel, humanInTheLoopMiddleware, tool } = await importFramework("langchain");
    const { Command, MemorySaver } = await importFramework("@langchain/langgraph");
    const [host, request, config] = [hostOf(app), {}, { configurable: { thread_id: "t" } }];
    const own = host.tools((name, schema, handler) => tool(handler, { name, schema }));
    const steps = [lookUpStep(DAMAGED), refundStep(DAMAGED), []];
    const toolCalls = steps.map((step, index) => step.map(([name, args]) => ({ id: `c${index}`, name, args })));
    const agent = createAgent({
      model: new FakeToolCallingModel({ toolCalls }),
      tools: host.overrule.wrapTools(own, { request, agent: desk }),
      middleware: [humanInTheLoopMiddleware({ interruptOn: { refund_deposit: true } })],
      checkpointer: new MemorySaver(),
    });
    const paused = await agent.invoke({ messages: [{ role: "user", content: "Refund it." }] }, config);
    const editedAction = { name: "refund_deposit", args: refund(DAMAGED, { amount: 40 }).arguments };
    const resume = { decisions: [{ type: "edit", editedAction }] };
    await host.overrule.review(desk, { request, threadId: "t", paused, resume });
    await agent.invoke(new Command({ resume }), config);
    expect([host.refunded, host.errors]).toEqual([[editedAction.args], []]);
    await expect.poll(traces).toMatchObject([
      {
        facts: { "rental.damaged": true },
        proposed: { amount: 151 },
        decided: { amount: 40 },
        recalled: [{ id: "L1" }],
      },
    ]);
  });

  describe("a LangChain agent that is resumed with no call of `review`", () => {
    async function resumed(decide, { interruptMode, durability, records = [DAMAGED], hasMiddleware } = {}) {
      const { createAgent, FakeToolCallingModel, humanInTheLoopMiddleware, tool } = await importFramework("langchain");
      const { Command, MemorySaver } = await importFramework("@langchain/langgraph");
      const [checkpointer, config] = [new MemorySaver(), { configurable: { thread_id: "t" }, durability }];
      const lookups = records.map(({ rental_id }, n) => ({ id: `l${n}`, name: "get_rental", args: { rental_id } }));
      const refunds = records.map((one, n) => ({ id: `r${n}`, name: "refund_deposit", args: refund(one).arguments }));
      const model = new FakeToolCallingModel({ toolCalls: [lookups, refunds, []] });
      function invoke(host, input) {
        const own = host.tools((name, schema, handler) => tool(handler, { name, schema }));
        const about = { request: {}, agent: desk };
        const tools = host.overrule.wrapTools(own, about);
        const middleware = [humanInTheLoopMiddleware({ interruptOn: { refund_deposit: true }, interruptMode })];
        if (hasMiddleware) middleware.push(host.overrule.langChainMiddleware(about));
        return createAgent({ model, tools, middleware, checkpointer }).invoke(input, config);
      }
      await invoke(hostOf(app), { messages: [{ role: "user", content: "Refund it." }] });
      if (hasMiddleware) await expect.poll(traces).toHaveLength(records.length);
      const host = hostOf(app);
      await invoke(host, new Command({ resume: decide }));
      await vi.waitFor(async () => expect(await traces()).toHaveLength(records.length), 60_000);
      expect(host.errors).toEqual([]);
      return (await traces()).sort((a, b) => a.proposed.amount - b.proposed.amount);
    }
    const edit = { name: "refund_deposit", args: refund(DAMAGED, { amount: 40 }).arguments };
    const EDITED = {
      facts: { "rental.damaged": true },
      proposed: { amount: 151 },
      decided: { amount: 40 },
      actor: "ada",
    };

    it.each(["async", "exit"])("has its edit stored as one, with the durability %s", async (durability) =>
      expect(await resumed({ decisions: [{ type: "edit", editedAction: edit }] }, { durability })).toMatchObject([
        EDITED,
      ]),
    );

    it("has its edit stored as one where each call is asked about alone", async () => {
      expect(await resumed({ type: "edit", edited_action: edit }, { interruptMode: "per_call" })).toMatchObject([
        EDITED,
      ]);
    });

    it("has a rejection stored beside an approval", async () => {
      const decisions = [{ type: "approve" }, { type: "reject", message: "It is damaged" }];
      expect(await resumed({ decisions }, { records: [SOUND, DAMAGED] })).toMatchObject([
        { decided: { amount: 150 }, actor: "ada" },
        { decided: { decision: NO_CALL }, reason: "It is damaged" },
      ]);
    });

    it.each([
      [{ decisions: [{ type: "reject" }] }, {}, { reason: null }],
      [{ decisions: [{ type: "reject", message: "Torn" }], oneOff: true }, {}, { reason: "Torn", oneOff: true }],
      [{ type: "reject", message: "Torn" }, { interruptMode: "per_call" }, { reason: "Torn" }],
      [{ decisions: [{ type: "reject", message: "Torn" }] }, { durability: "exit" }, { reason: "Torn" }],
    ])("has the rejection of its only call stored by the middleware: %j", async (resume, options, expected) => {
      expect(await resumed(resume, { ...options, hasMiddleware: true })).toMatchObject([
        { ...expected, facts: { "rental.damaged": true }, decided: { decision: NO_CALL }, actor: "ada" },
      ]);
    });

    it("has each decision stored once by the middleware and the tools together", async () => {
      const decisions = [
        { type: "reject", message: "Paid" },
        { type: "edit", editedAction: edit },
      ];
      expect(await resumed({ decisions }, { records: [SOUND, DAMAGED], hasMiddleware: true })).toMatchObject([
        { decided: { decision: NO_CALL }, reason: "Paid" },
        EDITED,
      ]);
    });
  });
}
