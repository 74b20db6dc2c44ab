import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { withDatabase } from "./data-folder.ts";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

test("nothing is stored without consent; with it, the desk's buttons, a late reason, reopening and an edit are", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const before = await demo.traces();
  expect(before).toHaveLength(48);
  const manager = await signIn("manager");
  const press = (name) => manager.getByRole("button", { name, exact: true }).click();
  const picture = (name) => manager.screenshot({ path: info.outputPath(`${name}.png`) });

  await test.step("The desk works before consent is given, and after it is withdrawn", async () => {
    const sent = [];
    manager.on("request", (request) => request.url().endsWith("/v1/traces") && sent.push(request.postData()));
    async function overrule(orderId) {
      await approveInstead(await askAgent(manager, orderId));
      await expect(manager.getByText("The desk has carried out your decision.")).toBeVisible();
    }
    await press("Not now");
    await overrule("A-1046");
    await press("Change");
    await allowCapture(manager);
    await press("Withdraw consent");
    await expect(manager.getByText("Your decisions are not captured.")).toBeVisible();
    await overrule("A-1043");
    expect(await demo.traces()).toEqual(before);
    expect(sent).toEqual([]);
    await press("Change");
    await allowCapture(manager);
  });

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
  await card.getByLabel("Why the change?").fill("Tomas Novak asked for it");
  await picture("edit");
  await press("Approve");
  await expect(manager.getByText("as store credit")).toBeVisible();

  const named = (type, name) => expect.objectContaining({ type, ...(name && { name }) });
  await expect
    .poll(async () => (await demo.traces()).filter(({ id }) => !before.some((old) => old.id === id)))
    .toMatchObject([
      {
        proposed: { decision: "deny" },
        decided: { decision: "approve" },
        steps: expect.arrayContaining([named("decision", "escalate"), named("undo"), named("decision", "approve")]),
      },
      { proposed: { payment: "original_card" }, decided: { payment: "store_credit" }, reason: "[name] asked for it" },
    ]);
});

test("the agent proposes only when asked, names the order, and a manager takes an escalation", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const [sam, manager] = [await signIn("support agent"), await signIn("manager")];
  const cards = (page) => page.getByRole("region", { name: "The agent’s proposal" });
  async function say(page, text, answer) {
    await page.getByPlaceholder("Ask about an order").fill(text);
    await expect(page.getByTestId("copilot-send-button")).toBeEnabled();
    await page.keyboard.press("Enter");
    await expect(page.getByText(answer)).toBeVisible();
  }

  await test.step("The focus follows the work", async () => {
    await allowCapture(sam);
    const card = await askAgent(sam, "A-1041");
    const proposal = sam.getByRole("region", { name: "Proposal for A-1041" });
    await expect(proposal).toBeFocused();
    await card.getByRole("button", { name: "Escalate instead" }).click();
    await card.getByLabel("Why escalate?").press("Enter");
    await expect(sam.getByText("A manager decides it next.")).toBeVisible();
    await expect(sam.getByText("The desk has carried out your decision.")).toBeVisible();
    await expect(proposal).toBeFocused();
    await expect(sam.getByRole("button", { name: "Approve refund" })).toHaveCount(0);
  });

  await test.step("The manager decides what was escalated", async () => {
    await allowCapture(manager);
    await manager.goto("/orders/A-1041");
    await expect(manager.getByRole("button", { name: "Review this refund" })).toBeVisible();
    await manager.screenshot({ path: info.outputPath("escalated.png") });
    await manager.getByRole("button", { name: "Approve refund" }).click();
    await expect(manager.getByText("Approved by Maya Lindqvist")).toBeVisible();
    await expect(manager.getByRole("region", { name: "Decision", exact: true })).toBeFocused();
    await expect
      .poll(async () => (await demo.traces()).filter(({ caseId }) => caseId === "A-1041"))
      .toMatchObject([
        { actor: "sam", decided: { decision: "escalate" } },
        { actor: "maya", decided: { decision: "approve" } },
      ]);
  });

  await test.step("The chat", async () => {
    await say(manager, "hello", "I follow fixed rules");
    await say(manager, "why?", "I would deny the refund for A-1041: over the $2,000 limit");
    await say(manager, "review this refund", "Order A-1041 is already approved");
    await say(manager, "review order 9999", "I cannot find the order A-9999");
    await expect(cards(manager)).toHaveCount(0);
    await say(manager, "review order 1043", "A-1043: $4,200 for Hana Sato. This is not the order on the page.");
    await expect(cards(manager)).toHaveCount(1);
    await manager.screenshot({ path: info.outputPath("chat.png") });
  });

  await test.step("A new database starts with an undecided queue", async () => {
    await demo.stop();
    const folder = demo.env.OVERRULE_DATA_DIR;
    for (const name of readdirSync(folder)) {
      if (name !== "demo-refunds.json") rmSync(join(folder, name), { recursive: true });
    }
    await withDatabase(folder);
    await demo.start();
    await manager.reload();
    await expect(manager.getByRole("button", { name: "Approve refund" })).toBeVisible();
  });

  await test.step("A simulated month opens on its results", async () => {
    await manager.getByRole("link", { name: "Simulate a month" }).click();
    await manager.getByRole("button", { name: "Start the month" }).click();
    await expect(manager.getByRole("progressbar", { name: "Days simulated" })).toBeVisible();
    const success = manager.getByRole("region", { name: "First-attempt success" });
    await expect(success).toContainText("of 1,800 decided proposals", { timeout: 200_000 });
    await expect(manager.getByRole("region", { name: "Each lesson’s effect" })).toContainText("Helps");
    await manager.screenshot({ path: info.outputPath("month.png") });
  });
});
