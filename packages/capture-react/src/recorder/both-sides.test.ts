// The page and the middleware read the same thread. Each must get it right alone, and together they make one trace.
import { describe, expect, it } from "vitest";
import { call, interrupting, proposal, result, resuming, ScriptedAgent } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS } from "../../../../test/expense.ts";
import { hostedAgent } from "../../../../test/hosted.ts";
import { story, useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase(), [expense]);
const browser = useBrowser(app);

async function open(sides, facts = FACTS) {
  const errors = [];
  const agent = sides === "page" ? new ScriptedAgent({ threadId: "t" }) : hostedAgent(app, expense, facts, errors);
  const page = sides === "server" ? undefined : await browser.open({ agent });
  const traces = async () => (await (page?.stored() ?? app.traces())).sort((a, b) => a.caseId.localeCompare(b.caseId));
  const decisions = async () =>
    (await traces())
      .flatMap(({ caseId, proposed, decided }) =>
        decided ? `${caseId} ${Object.values(proposed).sort()} > ${Object.values(decided).sort()}` : [],
      )
      .sort();
  const say = (content) => agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
  async function answer(value, events) {
    agent.answer("0", value);
    await agent.play(events);
  }
  return { agent, page, say, answer, traces, decisions, errors: () => [...errors, ...(page?.errors ?? [])] };
}
const about = (claim, decision, rest) => proposal("0", decision, { claim, ...rest });
const warnings = async () => (await app.admin("GET /v1/preflight", {})).warnings.map(({ message }) => message);

describe.each(["page", "server", "both"])("on %s", (sides) => {
  it("answers the newest call with a reused id, and takes no old answer for a new call", async () => {
    const { agent, say, answer, decisions, traces, errors } = await open(sides);
    await agent.play(about("a", "refuse"));
    say("Leave that");
    await agent.play(about("b", "pay"));
    await answer("query", about("c", "pay"));
    await agent.play();
    expect(await decisions()).toEqual(["b pay > query"]);
    await answer("refuse", about("c", "pay"));
    agent.messages = agent.messages.filter(({ role }) => role === "assistant");
    await answer(true);
    expect(await decisions()).toEqual(["b pay > query", "c pay > pay", "c pay > refuse"]);
    expect([(await traces()).length, errors()]).toEqual([sides === "page" ? 3 : 4, []]);
  });

  it("keeps apart the lookups and proposals of one run that all have one id", async () => {
    const { agent, answer, decisions, traces } = await open(sides);
    const lookUp = (name) => [...call("0", name), result("0", { approved: true })];
    await agent.play([
      ...lookUp("find_claim"),
      ...lookUp("find_policy"),
      ...about("a", "pay"),
      ...about("b", "refuse"),
    ]);
    await agent.play();
    agent.answer("0", "query");
    await answer("pay");
    expect(await decisions()).toEqual(["a pay > query", "b refuse > pay"]);
    expect(story((await traces())[0]).slice(0, -1)).toEqual([
      "agent tool find_claim",
      "agent tool find_policy",
      "agent proposal pay",
    ]);
  });

  it("reports what it cannot read, and gives the answer to no other call", async () => {
    const { agent, answer, decisions, errors } = await open(sides);
    await agent.play(about("a", "refuse"));
    await agent.play(about("b", "Grace"));
    await answer("pay", about("c", "Pay", { paid: "900" }));
    await answer({ approved: true, editedArgs: { paid: "1,234" } }, about("d", "pay", { paid: "9,00" }));
    await answer({ approved: true, editedArgs: { paid: 400 } }, about("e", "pay", { paid: "900" }));
    await answer({ approved: true, editedArgs: { paid: "400" } });
    expect(await decisions()).toEqual(["e 900,pay > 400,pay"]);
    expect(errors().join()).toMatch(/^(?!.*(Grace|234)).*"decision" must be.*"paid" must be a number/);
    await expect.poll(warnings).toContain(`A person's answer could not be read: "paid" must be a number.`);
  });

  it("takes a repeat of the agent's undeclared argument for an acceptance, and an edit of it for none", async () => {
    const { agent, answer, decisions, errors } = await open(sides);
    await agent.play(about("a", "pay", { amount: 900 }));
    await answer({ claim: "a", decision: "pay", amount: 900 }, about("b", "pay", { amount: 900 }));
    await answer({ approved: true, editedArgs: { claim: "b", decision: "pay", amount: 400 } });
    expect([await decisions(), `${errors()[0]}`]).toEqual([["a pay > pay"], expect.stringContaining("not understood")]);
  });

  const args = (claim) => ({ claim, decision: "pay", paid: 900 });
  const legacy = (id, value) => ({
    type: "CUSTOM",
    name: "on_interrupt",
    value: JSON.stringify(value),
    rawEvent: { id },
  });
  const command = (resume, interruptEvent) => ({ forwardedProps: { command: { resume, interruptEvent } } });
  const made = ["a", "b", "c"].flatMap((claim) => call(claim, expense.tool, args(claim)));
  const edit = { name: expense.tool, args: { ...args("b"), paid: 400 } };

  it.each(["on_interrupt", "an outcome"])("pairs LangChain's decisions by their order, in %s", async (form) => {
    const { agent, decisions, traces, errors } = await open(sides);
    const raw = {
      actionRequests: [
        { name: "send_mail", args: {} },
        ...["a", "b"].map((claim) => ({ name: expense.tool, args: args(claim) })),
      ],
    };
    const payload = { decisions: [{ type: "reject" }, { type: "approve" }, { type: "edit", editedAction: edit }] };
    const carriedOut = [...call("b", expense.tool, edit.args), result("b", "ok")];
    if (form === "on_interrupt") {
      await agent.play([...made.slice(0, 6), legacy("i", raw)]);
      await agent.play(carriedOut, command(payload));
    } else {
      await agent.play(made.slice(0, 6), interrupting({ id: "i", reason: "x", metadata: { langgraph: { raw } } }));
      await agent.play(carriedOut, resuming("i", payload));
    }
    expect(await decisions()).toEqual(["a 900,pay > 900,pay", "b 900,pay > 400,pay"]);
    expect([(await traces()).length, errors()]).toEqual([2, []]);
  });

  it("keeps every interrupt of a run, and does not guess which one an answer is for", async () => {
    const { agent, decisions, errors } = await open(sides);
    const value = (claim) => ({ type: "tool_approval", tool_call_id: claim, name: expense.tool, args: args(claim) });
    await agent.play([...made, ...["a", "b", "c"].map((claim) => legacy(claim.repeat(32), value(claim)))]);
    await agent.play([], command({ type: "approve" }));
    expect([await decisions(), errors()[0]]).toEqual([[], expect.stringContaining("none of the pending interrupts")]);
    await agent.play(
      [],
      command({ ["a".repeat(32)]: "query", ["b".repeat(32)]: { type: "edit", edited_action: edit } }),
    );
    await agent.play([], command({ type: "approve" }, JSON.stringify(value("c"))));
    expect(await decisions()).toEqual(["a 900,pay > query", "b 900,pay > 400,pay", "c 900,pay > 900,pay"]);
  });

  it("takes a call that is asked about again after a resume for a new proposal", async () => {
    const { agent, decisions } = await open(sides);
    const asking = interrupting({ id: "i", reason: "tool_call", toolCallId: "0" });
    await agent.play(about("a", "pay"), asking);
    await agent.play(about("a", "pay"), { ...resuming("i", "query"), ...asking });
    await agent.play([], resuming("i", true));
    expect(await decisions()).toEqual(["a pay > pay", "a pay > query"]);
  });

  it("pairs an answer with a proposal that release 0.1 stored", async () => {
    const steps = [{ id: "0", by: "agent", type: "proposal", name: "pay" }];
    await app.send({ id: "t:0", kind: "expense", caseId: "a", facts: FACTS, proposed: { decision: "pay" }, steps });
    const { agent, answer, traces } = await open(sides);
    // A replay does not pass through the middleware.
    const middlewares = agent.middlewares.splice(0);
    await agent.play(about("a", "pay"));
    agent.middlewares.push(...middlewares);
    await answer("query");
    expect(await traces()).toMatchObject([{ id: "t:0", decided: { decision: "query" } }]);
  });
});

it.each(["replays its events", "restores its messages"])("keeps one trace where a reload %s", async (how) => {
  const { agent } = await open("server");
  const runs = [about("a", "refuse"), about("b", "pay")];
  for (const [index, events] of runs.entries()) await agent.play(events, { runId: `r${index}` });
  const replays = how === "replays its events";
  const page = await browser.open({
    agent: new ScriptedAgent({ threadId: "t", initialMessages: replays ? [] : agent.messages }),
  });
  if (replays) for (const [index, events] of runs.entries()) await page.agent.play(events, { runId: `r${index}` });
  page.agent.answer("0", "query");
  expect(await page.stored()).toMatchObject([
    { caseId: "a", decided: null },
    { caseId: "b", decided: { decision: "query" } },
  ]);
});

it("reports a fact that cannot be read, from the middleware and over HTTP", async () => {
  const { agent, errors, traces } = await open("server", { ...FACTS, total: "1,234", nights: 5n });
  await agent.play(about("unnamed", "pay"));
  expect((await traces())[0].facts).toEqual({ grade: "senior", nights: 5, hasReceipt: true });
  expect(errors()).toEqual(['A "expense" case could not be read: "total" must be a number.']);
  const { unreadable } = await app.admin("POST /v1/recall", { kind: "expense", facts: { nights: "many" } });
  expect(unreadable).toEqual([{ field: "nights", expected: "a whole number" }]);
  const trace = { id: "x", kind: "expense", facts: { hasReceipt: "maybe" }, decided: { decision: "pay" } };
  await expect(app.send(trace)).rejects.toThrow("hasReceipt");
  expect((await warnings()).map((message) => /"(\w+)"/.exec(message)[1])).toEqual(["hasReceipt", "nights", "total"]);
});

it("takes no override under another key for an acceptance, and reports a missing fact once", async () => {
  const { agent, page, decisions, errors } = await open("page");
  const { total, ...rest } = FACTS;
  await agent.play(about("a", "pay", { paid: 900 }));
  const calls = (id) => page.forCase(expense, { id, ...rest, amount: total });
  calls("a").override({ decision: "pay", amount: 400 });
  expect([await decisions(), errors()]).toEqual([[], [expect.stringContaining('"paid" may be under another key')]]);
  for (const id of ["a", "b"]) calls(id).override({ decision: "pay", paid: 400 });
  expect(errors().slice(1)).toEqual(['A "expense" case could not be read: "total" is missing.']);
});
