import { withoutTexts } from "@overrule/core";
import { expect, it } from "vitest";
import { call } from "../../../../test/agents.ts";
import { useDatabase } from "../../../../test/databases.ts";
import { useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { draftWith, ticket } from "../../../../test/tickets.ts";

const app = useRuntime(useDatabase(), [ticket]);
const browser = useBrowser(app);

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

it("keeps the case's words out of a later reason, once the customer has written again", async () => {
  const page = await browser.open({ kinds: [ticket] });
  const onCase = (text) => page.forCase(ticket, { id: "c1", facts: { topic: "delivery" }, text });
  await page.agent.play(call("p", "answer_ticket", { ticket: "c1", decision: "send", reply: draftWith() }));
  onCase("Where is my zebra?").override({ decision: "send", reply: draftWith("Where is my zebra, you ask.") });
  onCase("Thanks.").explain({ reason: "answer the question" });

  expect(await page.stored()).toMatchObject([{ edit: { changes: [{ added: "[quoted] you ask." }] } }]);
  expect(JSON.stringify(browser.posted)).not.toContain("zebra");
});

it.each(["before", "after"])("leaves the edit of a case it never saw to the server, which comes %s", async (when) => {
  const page = await browser.open({ kinds: [ticket] });
  const [editedFrom, decided] = [draftWith(), { decision: "send", reply: draftWith("Where is my zebra, you ask.") }];
  await page.agent.play(call("p", "answer_ticket", { ticket: "c1", decision: "send", reply: editedFrom }));
  const half = { id: page.cases.ofCase("ticket", "c1").id, kind: "ticket", actor: "ada", decided, editedFrom };
  const storeHalf = () => app.send(withoutTexts("reply", half, "Where is my zebra?"));
  if (when === "before") await storeHalf();
  page.agent.answer("p", decided);
  await page.stored();
  if (when === "after") await storeHalf();

  expect(await page.stored()).toMatchObject([{ edit: { changes: [{ added: "[quoted] you ask." }] } }]);
  expect(JSON.stringify(browser.posted)).not.toContain("zebra");
});
