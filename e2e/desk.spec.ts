import { expect } from "@playwright/test";
import { allowCapture, askAgent, test } from "./demo.ts";

test("the desk's own buttons, a late reason, reopening and an edit are all captured", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const manager = await signIn("manager");
  const press = (name) => manager.getByRole("button", { name, exact: true }).click();
  const picture = (name) => manager.screenshot({ path: info.outputPath(`${name}.png`) });
  await allowCapture(manager);

  await expect(await askAgent(manager, "A-1041")).toContainText("Deny");
  await press("Escalate refund");
  await manager.getByLabel("Why escalate?").fill("not sure");
  await picture("reason");
  await press("Save reason");
  await press("Capture is on");
  await expect(manager.getByRole("region", { name: "What is sent" })).toContainText(/Last sent.*not sure/);
  await picture("indicator");
  await manager.reload();
  await press("Reopen");
  await press("Approve refund");
  await expect(manager.getByText("Approved by Maya Lindqvist")).toBeVisible();

  const card = await askAgent(manager, "A-1042");
  await press("Edit");
  await card.getByLabel("Payment by").selectOption("Store credit");
  await card.getByLabel("Why approve?").fill("Tomas Novak asked for it");
  await picture("edit");
  await press("Approve");
  await expect(manager.getByText("as store credit")).toBeVisible();

  const named = (type, name) => expect.objectContaining({ type, ...(name && { name }) });
  await expect
    .poll(async () => (await demo.traces()).filter(({ caseId }) => ["A-1041", "A-1042"].includes(caseId)))
    .toMatchObject([
      {
        proposed: { decision: "deny" },
        decided: { decision: "approve" },
        steps: expect.arrayContaining([named("decision", "escalate"), named("undo"), named("decision", "approve")]),
      },
      { proposed: { payment: "original_card" }, decided: { payment: "store_credit" }, reason: "[name] asked for it" },
    ]);
});
