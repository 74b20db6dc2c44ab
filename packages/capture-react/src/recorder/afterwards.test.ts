import { expect, it } from "vitest";
import { proposal } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS } from "../../../../test/expense.ts";
import { useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const browser = useBrowser(useRuntime(useDatabase()));
const claim = { id: "c1", facts: FACTS };

async function overridden(why) {
  const page = await browser.open();
  await page.agent.play(proposal("p", "refuse"));
  page.forCase(expense, claim).override({ decision: "pay" }, why);
  await page.stored();
  return page;
}

async function afterReload(act, person = "ada", given = claim) {
  browser.session.person = person;
  const page = await browser.open({ person });
  act(page.forCase(expense, given));
  return page.stored();
}

it("takes the reason from the answer to the agent, where the page reported only the decision", async () => {
  const page = await overridden();
  page.agent.answer("p", { decision: "pay", reason: "long trip" });
  expect(await page.stored()).toMatchObject([{ reason: "long trip" }]);
});

it("redacts names that were loaded after the decision", async () => {
  const page = await overridden();
  page.forCase(expense, { ...claim, names: ["Grace Hopper"] }).explain({ reason: "Grace was ill" });
  expect(await page.stored()).toMatchObject([{ reason: "[name] was ill" }]);
});

it("redacts names that only the server gave", async () => {
  const page = await browser.open();
  const value = { kind: "expense", caseId: "c1", lessons: [], names: ["Grace Hopper"] };
  await page.agent.play([{ type: "CUSTOM", name: "overrule", value }, ...proposal("p", "refuse")]);
  page.agent.answer("p", { decision: "pay", reason: "Grace was ill" });
  expect(await page.stored()).toMatchObject([{ reason: "[name] was ill" }]);
});

it("keeps a reason and a 'just this once' that are given on different pages", async () => {
  await overridden({ reason: "goodwill" });
  expect(await afterReload((desk) => desk.explain({ oneOff: true }))).toMatchObject([
    { reason: "goodwill", oneOff: true },
  ]);
  expect(await afterReload((desk) => desk.explain({ reason: "a gift" }))).toMatchObject([
    { reason: "a gift", oneOff: true },
  ]);
});

it("keeps one trace when a person decides again after a reload, and the reason if the decision is the same", async () => {
  await overridden({ reason: "long trip" });
  expect(await afterReload((desk) => desk.override({ decision: "pay" }))).toMatchObject([{ reason: "long trip" }]);
  expect(await afterReload((desk) => desk.override({ decision: "query" }))).toMatchObject([
    { proposed: { decision: "refuse" }, decided: { decision: "query" }, reason: null },
  ]);
});

it.each([
  ["another person", "bob", claim],
  ["other facts", "ada", { ...claim, facts: { ...FACTS, total: 1 } }],
])("makes a second trace of a decision with %s", async (_, person, given) => {
  await overridden();
  expect(await afterReload((desk) => desk.override({ decision: "query" }), person, given)).toHaveLength(2);
});
