import { expect, it } from "vitest";
import { proposal } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS } from "../../../../test/expense.ts";
import { useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase());
const browser = useBrowser(app);
const claim = { id: "c1", facts: FACTS };

/** A page that stays open, with a proposal of its own for the claim. */
async function pageOf(person, call = person) {
  browser.session.person = person;
  const page = await browser.open({ person });
  await page.agent.play(proposal(call, "refuse"));
  return async (act) => {
    browser.session.person = person;
    act(page.forCase(expense, claim));
    const decided = (await page.stored()).filter((trace) => trace.decided);
    return decided
      .map(({ actor, reason, notEvidence }) => `${actor}: ${reason}${notEvidence ? " (reopened)" : ""}`)
      .sort();
  };
}
const pay = (reason) => (desk) => desk.override({ decision: "pay" }, { reason });
const undo = (desk) => desk.undo();

it("reopens a colleague's decision from a page with its own proposal, each time", async () => {
  const [ada, bob] = [await pageOf("ada"), await pageOf("bob")];
  await ada(pay("first"));
  expect(await bob(undo)).toEqual(["ada: first (reopened)"]);
  await ada(undo);
  expect(await ada(pay("second"))).toEqual(["ada: first (reopened)", "ada: second"]);
  expect(await bob(undo)).toEqual(["ada: first (reopened)", "ada: second (reopened)"]);
});

it("reopens the colleague's decision that followed one's own", async () => {
  const [ada, bob] = [await pageOf("ada"), await pageOf("bob")];
  await bob((desk) => desk.override({ decision: "query" }, { reason: "unsure" }));
  await ada(pay("sure"));
  expect(await bob(undo)).toEqual(["ada: sure (reopened)", "bob: unsure"]);
});

it("learns from a change of mind on a page whose decision was reopened", async () => {
  const [ada, bob] = [await pageOf("ada"), await pageOf("bob")];
  await ada(pay("first"));
  await bob(undo);
  expect(await ada((desk) => desk.override({ decision: "query" }, { reason: "second" }))).toEqual([
    "ada: first (reopened)",
    "ada: second",
  ]);
});

it("takes back a decision that the person made in another tab", async () => {
  const [one, other] = [await pageOf("ada", "p"), await pageOf("ada", "q")];
  await one(pay("a slip"));
  expect(await other(undo)).toEqual([]);
});

it("leaves an earlier decision on the case alone when an undo is repeated", async () => {
  await (await pageOf("ada", "p"))(pay("earlier"));
  const later = await pageOf("ada", "q");
  await later(pay("later"));
  await later(undo);
  expect(await later(undo)).toEqual(["ada: earlier"]);
});
