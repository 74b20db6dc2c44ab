import { expect, it } from "vitest";
import { call } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { draftWith, ticket } from "../../../../test/tickets.ts";

const browser = useBrowser(useRuntime(useDatabase(), [ticket]));

it("lets neither text, nor the case's, nor a judged answer into the outbox or the request", async () => {
  const page = await browser.open({ kinds: [ticket] });
  await page.agent.play(
    call("p", "answer_ticket", {
      ticket: "c1",
      decision: "send",
      reply: draftWith("Where is my zebra, you ask. It comes on Friday."),
    }),
  );
  const itsCase = { id: "c1", facts: { topic: "delivery", threatensToLeave: true }, text: "Where is my zebra?" };
  page.forCase(ticket, itsCase).override({ decision: "send", reply: draftWith() });

  const [trace] = await page.stored();
  expect(trace.edit.changes).toMatchObject([{ removed: "[quoted] you ask. It comes on Friday.", added: "" }]);
  expect(browser.posted).toHaveLength(1);
  expect(JSON.stringify(browser.posted)).not.toMatch(/Thank you|Kind regards|zebra|threatens/);
});

it.each(["before", "after"])(
  "keeps the case's words out of an answer, where it was shown %s the proposals",
  async (when) => {
    const page = await browser.open({ kinds: [ticket] });
    const show = (text) => page.cases.show("ticket", { caseId: "c1", facts: { topic: "delivery" } }, text);
    if (when === "before") show("Where is my zebra?");
    const reply = draftWith("Where is my zebra, you ask. It comes on Friday.");
    for (const id of ["p", "q"])
      await page.agent.play(call(id, "answer_ticket", { ticket: "c1", decision: "send", reply }));
    if (when === "after") show("Where is my zebra?");
    // A second hook on the case, which is given no text.
    show(undefined);
    page.agent.answer("p", { decision: "send", reply: draftWith() });

    const [trace] = await page.stored();
    expect(trace.edit.changes).toMatchObject([{ removed: "[quoted] you ask. It comes on Friday." }]);
  },
);
