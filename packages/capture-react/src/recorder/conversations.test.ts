import { describe, expect, it } from "vitest";
import { hasConversations, playConversation, proposal } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS } from "../../../../test/expense.ts";
import { recorded } from "../../../../test/kinds.ts";
import { story, useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const kinds = [expense, ...recorded];
const browser = useBrowser(useRuntime(useDatabase(), kinds));

async function overhear(name) {
  const page = await browser.open({ kinds });
  await playConversation(page.agent, name);
  expect(page.errors).toEqual([]);
  return page;
}

describe.skipIf(!hasConversations)("the recorded conversations (needs ../shared/agui)", () => {
  it.each([
    ["approval-by-interrupt", "report-draft.txt", "delete"],
    ["approval-by-tool-message", "EXP-2024-001", "approve"],
  ])("%s is one accepted proposal, although the call is announced twice", async (name, caseId, decision) => {
    const traces = await (await overhear(name)).stored();
    expect(traces).toMatchObject([{ caseId, proposed: { decision }, decided: { decision } }]);
    expect(story(traces[0])).toEqual([`agent proposal ${decision}`, `person decision ${decision}`]);
  });

  it("question-by-interrupt is no decision, and its answer goes nowhere", async () => {
    expect([await (await overhear("question-by-interrupt")).stored(), browser.posted]).toEqual([[], []]);
  });

  it.each([
    ["client-and-server-tools", ["get_user_location", "get_weather"]],
    ["parallel-tool-calls", ["get_weather", "get_current_time"]],
    ["server-tool", ["SearchRestaurants"]],
  ])("%s is no decision, and leaves only its tools' names and status to a later one", async (name, tools) => {
    const page = await overhear(name);
    expect(await page.stored()).toEqual([]);
    await page.agent.play(proposal("p", "pay"));
    page.forCase(expense, { id: "c1", facts: FACTS }).accept();
    const [{ steps }] = await page.stored();
    const id = expect.any(String);
    expect(steps.slice(0, -2)).toEqual(tools.map((name) => ({ id, by: "agent", type: "tool", name, status: "done" })));
    expect(JSON.stringify(browser.posted)).not.toMatch(/Paris|Tokyo|Seattle/);
  });

  it("state-snapshot is a proposal, which becomes a trace when the person edits it", async () => {
    const page = await overhear("state-snapshot");
    expect(await page.stored()).toEqual([]);
    page.agent.setState({ recipe: { ...page.agent.state.recipe, cuisine: "Roman" } });
    expect(await page.stored()).toMatchObject([{ proposed: { cuisine: "Italian" }, decided: { cuisine: "Roman" } }]);
    expect(JSON.stringify(browser.posted)).not.toMatch(/spaghetti/i);
  });
});
