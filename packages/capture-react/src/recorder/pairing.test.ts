import { describe, expect, it } from "vitest";
import { call, interrupting, proposal, result, resuming, ScriptedAgent } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS } from "../../../../test/expense.ts";
import { booking, quote } from "../../../../test/kinds.ts";
import { story, useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase(), [expense, booking, quote]);
const browser = useBrowser(app);
const claim = { id: "c1", facts: FACTS };
const pair = (proposed, decided) => ({ proposed: { decision: proposed }, decided: { decision: decided } });

describe("the person's answer", () => {
  it("is read from a tool message, with no call to a hook and no next run", async () => {
    const page = await browser.open();
    page.cases.show("expense", { caseId: "c1", facts: FACTS });
    await page.agent.play(proposal("p", "pay", { paid: 900 }));
    page.agent.answer("p", { approved: true, editedArgs: { decision: "pay", paid: 450 }, reason: "half" });
    expect(await page.stored()).toMatchObject([
      { facts: FACTS, proposed: { paid: 900 }, decided: { paid: 450 }, reason: "half", actor: "ada" },
    ]);
  });

  it("is read from the resume of an interrupt", async () => {
    const page = await browser.open({ kinds: [booking] });
    const metadata = { trip: "b1", decision: "book" };
    await page.agent.play([], interrupting({ id: "i", reason: "confirm", metadata }));
    await page.agent.play([], resuming("i", { approved: false }));
    expect(await page.stored()).toMatchObject([{ caseId: "b1", ...pair("book", "drop") }]);
  });

  it("is the later one where a resume failed, but not the answer to a further question", async () => {
    const page = await browser.open();
    const asking = interrupting({ id: "i", reason: "tool_call", toolCallId: "p" });
    await page.agent.play(proposal("p", "pay", { paid: 900 }), asking);
    await page.agent.play([{ type: "RUN_ERROR", message: "Bad gateway" }], resuming("i", { approved: true }));
    await page.agent.play([], { ...resuming("i", { approved: true, editedArgs: { paid: "400" } }), ...asking });
    await page.agent.play([], resuming("i", true));
    expect(await page.stored()).toMatchObject([{ proposed: { paid: 900 }, decided: { paid: 400 } }]);
  });

  it.each(["", null])("is no acceptance where it clears a parameter with %j", async (paid) => {
    const page = await browser.open();
    await page.agent.play(proposal("p", "pay", { paid: 900 }));
    page.forCase(expense, claim).override({ decision: "pay", paid });
    expect([await page.stored(), page.errors]).toEqual([[], [expect.stringContaining("clears a parameter")]]);
  });

  it("is read from the resume of LangGraph's older interrupt", async () => {
    const page = await browser.open({ kinds: [booking] });
    await page.agent.play([{ type: "CUSTOM", name: "on_interrupt", value: '{"trip":"b1","decision":"book"}' }]);
    await page.agent.play([], { forwardedProps: { command: { resume: "hold" } } });
    expect(await page.stored()).toMatchObject([pair("book", "hold")]);
  });

  it("is a change to a proposal in shared state, however many keys it took", async () => {
    const page = await browser.open({ kinds: [quote] });
    await page.agent.play([
      { type: "STATE_SNAPSHOT", snapshot: { deal: "d1", draft: { decision: "hold" } } },
      { type: "STATE_DELTA", delta: [{ op: "replace", path: "/draft", value: { decision: "send", discount: 5 } }] },
    ]);
    for (const discount of [1, 12]) {
      page.agent.setState({ deal: "d1", stage: `at ${discount}`, draft: { decision: "send", discount } });
      await Promise.resolve();
    }
    await page.agent.play([{ type: "STATE_SNAPSHOT", snapshot: page.agent.state }]);
    const traces = await page.stored();
    expect(traces).toMatchObject([{ caseId: "d1", proposed: { discount: 5 }, decided: { discount: 12 } }]);
    expect(story(traces[0]).sort()).toEqual(["agent proposal send", "person decision send", "person state"]);
    expect(traces[0].steps.find(({ type }) => type === "state").values).toEqual({ stage: "at 12" });
  });

  it("is no acceptance where it clears a parameter in shared state", async () => {
    const page = await browser.open({ kinds: [quote] });
    await page.agent.play([
      { type: "STATE_SNAPSHOT", snapshot: { deal: "d1", draft: { decision: "send", discount: 5 } } },
    ]);
    page.agent.setState({ deal: "d1", draft: { decision: "send", discount: "" } });
    await Promise.resolve();
    expect([await page.stored(), page.errors]).toEqual([[], [expect.stringContaining("clears a parameter")]]);
  });

  it("is not a cancelled interrupt, nor the result of a tool that the agent ran itself", async () => {
    const page = await browser.open();
    await page.agent.play([...proposal("own", "pay"), result("own", { approved: true })]);
    await page.agent.play(proposal("p", "pay"), interrupting({ id: "i", reason: "tool_call", toolCallId: "p" }));
    await page.agent.play([], { resume: [{ interruptId: "i", status: "cancelled" }] });
    expect([await page.stored(), page.errors]).toEqual([[], []]);
  });

  it("is reported, without its words, where it names no decision", async () => {
    const page = await browser.open();
    await page.agent.play(proposal("p", "pay"));
    page.agent.answer("p", "ask Grace");
    expect(await page.stored()).toEqual([]);
    expect(page.errors).toEqual([expect.stringMatching(/^(?!.*Grace).*names no decision/)]);
  });

  it("may be given in the product's own UI, and is then paired by case", async () => {
    await app.send({ id: "night", kind: "expense", caseId: "c1", facts: FACTS, proposed: { decision: "refuse" } });
    const page = await browser.open();
    page.forCase(expense, claim).override({ decision: "pay" });
    expect(await page.stored()).toMatchObject([{ id: "night", ...pair("refuse", "pay") }]);
  });
});

describe("one trace", () => {
  it("holds both sides' steps in order, a missed step, and a reason given afterwards", async () => {
    const page = await browser.open();
    const desk = page.forCase(expense, claim);
    await page.agent.play([...call("a", "find_claim"), result("a", {})]);
    desk.step("calendar");
    await page.agent.play([...call("b", "find_policy"), ...proposal("p", "refuse")]);
    desk.step("ledger");
    desk.accept({ missedSteps: ["ledger"] });
    await page.stored();
    desk.explain({ reason: "it may be a duplicate" });
    const traces = await page.stored();
    expect(traces).toMatchObject([{ missedSteps: ["ledger"], reason: "it may be a duplicate" }]);
    expect(story(traces[0])).toEqual([
      "agent tool find_claim",
      "person step calendar",
      "agent tool find_policy",
      "agent proposal refuse",
      "person step ledger",
      "person decision refuse",
    ]);
  });

  it.each(["on the same page", "after a reload"])("holds the last decision after an undo %s", async (when) => {
    let page = await browser.open();
    await page.agent.play(proposal("p", "refuse"));
    page.forCase(expense, claim).override({ decision: "pay" }, { reason: "a slip" });
    await page.stored();
    if (when === "after a reload") page = await browser.open();
    page.forCase(expense, claim).undo();
    expect(await page.stored()).toMatchObject([{ decided: null, reason: null }]);
    page.forCase(expense, claim).override({ decision: "query" });
    const traces = await page.stored();
    expect(traces).toMatchObject([pair("refuse", "query")]);
    expect(story(traces[0]).slice(1)).toEqual(["person decision pay", "person undo", "person decision query"]);
  });

  it("comes of a thread that is replayed after a reload and answered in two tabs", async () => {
    const tabs = [await browser.open(), await browser.open()];
    for (const tab of [...tabs, tabs[0]]) await tab.agent.play(proposal("p", "refuse"), { runId: "r" });
    tabs[0].forCase(expense, claim).override({ decision: "pay" }, { reason: "long trip" });
    await tabs[0].stored();
    tabs[1].agent.answer("p", { decision: "pay" });
    const traces = await tabs[1].stored();
    expect(traces).toMatchObject([{ ...pair("refuse", "pay"), reason: "long trip" }]);
    expect(story(traces[0])).toEqual(["agent proposal refuse", "person decision pay"]);
  });

  it("keeps the person's steps when the middleware reports their answer first", async () => {
    const page = await browser.open();
    await page.agent.play(proposal("p", "refuse"));
    page.forCase(expense, claim).step("ledger");
    await app.send({ id: "t:p", kind: "expense", ...pair("refuse", "pay") });
    page.agent.answer("p", "pay");
    expect(story((await page.stored())[0])).toContain("person step ledger");
  });

  it("keeps its decision when a snapshot of the messages lacks the answer", async () => {
    const page = await browser.open();
    await page.agent.play(proposal("p", "refuse"));
    const messages = structuredClone(page.agent.messages);
    page.agent.answer("p", { decision: "pay" });
    await page.agent.play([{ type: "MESSAGES_SNAPSHOT", messages }]);
    expect(page.cases.ofCase("expense", "c1").decided).toEqual({ decision: "pay" });
    expect(await page.stored()).toMatchObject([pair("refuse", "pay")]);
  });

  it("comes of a proposal that is open in restored messages, and none of one that was answered there", async () => {
    const earlier = new ScriptedAgent({ threadId: "t" });
    await earlier.play([...proposal("old", "pay"), ...proposal("p", "refuse", { claim: "c2" })]);
    earlier.answer("old", true);
    const page = await browser.open({ agent: new ScriptedAgent({ threadId: "t", initialMessages: earlier.messages }) });
    page.agent.answer("p", "pay");
    await page.agent.play();
    expect(await page.stored()).toMatchObject([{ caseId: "c2", ...pair("refuse", "pay") }]);
  });

  it("comes of each thread, with several agents and after one is swapped", async () => {
    const [first, second, swapped] = ["t1", "t2", "t1"].map((threadId) => new ScriptedAgent({ threadId }));
    const page = await browser.open();
    const stop = page.watch([first, second]);
    await Promise.all([first.play(proposal("p", "refuse")), second.play(proposal("p", "pay", { claim: "c2" }))]);
    stop();
    page.watch([swapped, second]);
    swapped.answer("p", "query");
    second.answer("p", true);
    expect(await page.stored()).toMatchObject([
      { id: expect.stringMatching(/^t1:p~/), ...pair("refuse", "query") },
      { id: expect.stringMatching(/^t2:p~/), ...pair("pay", "pay") },
    ]);
  });
});

it("gives a proposal that names no case to the one on screen, and does not guess between two", async () => {
  const page = await browser.open();
  page.cases.show("expense", { caseId: "c1", facts: FACTS });
  await page.agent.play(call("p", "decide_expense", { decision: "pay" }));
  page.cases.show("expense", { caseId: "c2", facts: FACTS });
  await page.agent.play(call("q", "decide_expense", { decision: "query" }));
  expect(["c1", "c2"].map((id) => page.cases.ofCase("expense", id).proposal?.source)).toEqual(["p", undefined]);
});

it("makes no proposal and no error of a run that fails halfway through the arguments", async () => {
  const page = await browser.open();
  const [start] = proposal("p", "pay");
  const half = { type: "TOOL_CALL_ARGS", toolCallId: "p", delta: '{"claim":"c1","decision":"pay","paid":4' };
  await page.agent.play([start, half, { type: "RUN_ERROR", message: "The model went away." }]);
  page.agent.answer("p", true);
  expect([page.cases.ofCase("expense", "c1"), await page.stored(), page.errors]).toEqual([undefined, [], []]);
});

it("lets an e-mail address or a name out only in text that the runtime redacts", async () => {
  const mail = "grace@example.com";
  const page = await browser.open({ kinds: [quote], agent: new ScriptedAgent({ threadId: mail }) });
  await page.agent.play([
    ...call(mail, "price_list", { region: "north", mail }).map((event) => ({ ...event, rawEvent: mail })),
    result(mail, { margin: 0.2, mail }),
    { type: "RUN_ERROR", message: mail },
  ]);
  await page.agent.play([
    { type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta: mail },
    ...call("b", "find_contact", { region: mail }),
    { type: "STATE_SNAPSHOT", snapshot: { deal: "d1", draft: { decision: "hold", mail } } },
    { type: "STATE_DELTA", delta: [{ op: "add", path: "/contact", value: mail }] },
  ]);
  const deal = { id: "d1", facts: { total: 5, mail }, names: ["Grace Hopper"] };
  page.forCase(quote, deal).override({ decision: "send", mail }, { reason: `Grace Hopper, ${mail}\0 \ud83d` });
  const [trace] = await page.stored();
  const [[{ reason, names, ...sent }]] = browser.posted;
  expect(JSON.stringify([sent, trace])).not.toMatch(/grace|hopper/i);
  expect(trace.reason).toContain("[e-mail]");
  expect(trace.steps.slice(0, 2).map(({ values }) => values)).toEqual([{ region: "north", margin: 0.2 }, undefined]);
});

it("remembers a bounded number of cases, but always those on screen", async () => {
  browser.session = { person: "ada" };
  const page = await browser.open();
  page.cases.show("expense", { caseId: "shown", facts: FACTS });
  const ids = ["shown", ...Array.from({ length: 600 }, (_, index) => `c${index}`)];
  for (const id of ids) page.forCase(expense, { id, facts: FACTS }).override({ decision: "pay" });
  expect(["shown", "c0", "c599"].map((id) => page.cases.ofCase("expense", id) !== undefined)).toEqual([
    true,
    false,
    true,
  ]);
});
