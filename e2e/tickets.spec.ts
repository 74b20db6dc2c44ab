import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture, test } from "./demo.ts";

test("an edited argument, a swapped tool and an undo each become a lesson that the agent follows", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const page = await signIn("manager");
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const picture = (name) => page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
  const call = (name) => page.getByRole("region", { name: "Approvals" }).getByRole("article", { name });
  const outcome = page.getByRole("region", { name: "Outcome" });
  const guide = page.getByRole("region", { name: "Guide" });
  const suggestedReason = () => guide.locator(".copyable").innerText();

  async function handle(ticketId, link?: string) {
    if (link) await page.getByRole("link", { name: link }).click();
    await expect(page.getByText(`Ticket ${ticketId}`, { exact: true })).toBeVisible();
    await press("Handle this ticket");
  }

  /** The guide leads to the console, and from there to the ticket that the lesson changes. */
  async function approveLesson(title, ticketId) {
    await press("Approve the lesson as the reviewer");
    await page.getByRole("list", { name: "Waiting for review" }).getByRole("link", { name: title }).click();
    await press("Approve", page.getByRole("article", { name: /^Lesson/ }));
    const approval = page.getByRole("dialog");
    await approval.getByLabel("This lesson is lawful and within the policy").check();
    await approval.getByLabel("I accept that the evidence is thin").check();
    await picture(`lesson-${ticketId}`);
    await press("Approve", approval);
    await expect(page.getByText("Approved lesson")).toBeVisible();
    await press(`Then try ${ticketId} as the manager`);
    await handle(ticketId);
  }

  await allowCapture(page);
  await page.getByRole("link", { name: "correct its tool calls" }).click();

  await test.step("An edited argument", async () => {
    await handle("T-501", "Edit an argument");
    await press("Edit", call("Refund order"));
    await call("Refund order").getByLabel("Amount").fill("3400");
    await page.getByLabel("Why the change?").fill(await suggestedReason());
    await press("Approve with changes");
    await expect(call("Refund order").getByRole("alert")).toHaveText("The order's total is only $400.");
    await call("Refund order").getByLabel("Amount").fill("340");
    await picture("edit");
    expect(await violationsOn(page, { within: ".ovr, .details" })).toEqual([]);
    await press("Approve with changes");
    await expect(outcome).toContainText("Refunded $340, approved by Maya Lindqvist");

    await approveLesson(/85% of order total in refund_order when .*opened/, "T-502");
    await expect(call("Refund order")).toContainText("646");
    await page.reload();
    await expect(call("Refund order")).toContainText("Lesson L1");
    await picture("edited-by-lesson");
    await press("Approve", call("Refund order"));
    await expect(outcome).toContainText("Refunded $646");
    await handle("T-503", "See a ticket that the lesson leaves alone");
    await expect(call("Refund order")).toContainText("140");
  });

  await test.step("A swapped tool, on a phone", async () => {
    await page.setViewportSize({ width: 375, height: 760 });
    await handle("T-504", "Next: swap the tool");
    await press("Use another tool");
    await page.getByLabel("Tool to use instead").selectOption("Exchange item");
    await page.getByLabel("Why the change?").fill(await suggestedReason());
    await picture("swap-phone");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await press("Exchange item instead");
    await expect(outcome).toContainText("Sent a replacement");

    await approveLesson("Call exchange_item instead of refund_order", "T-505");
    await expect(page.getByText("Following lesson L2")).toBeVisible();
    await press("Approve", call("Exchange item"));
    await expect(outcome).toContainText("Sent a replacement");
    await page.setViewportSize({ width: 1360, height: 820 });
  });

  await test.step("An undo", async () => {
    await handle("T-507", "Next: undo an action");
    await expect(outcome).toContainText("Credited $25, by the agent itself");
    await press("Undo");
    await page.getByLabel("Why undo it?").fill(`Victor Hale: ${await suggestedReason()}`);
    await picture("undo");
    await press("Undo it");
    await expect(outcome).toContainText("Undone: Credited $25");

    await approveLesson(/Do not call issue_credit when .*credits this year is at least 3/, "T-508");
    await expect(page.getByText("So I have changed nothing")).toBeVisible();
    await expect(outcome).toContainText("Nothing has been done yet");
    await picture("not-credited");
    await handle("T-509", "See a ticket that the lesson leaves alone");
    await expect(outcome).toContainText("Credited $25, by the agent itself");
  });

  const stored = JSON.stringify(await demo.traces("support"));
  expect(stored).toContain("[name]: already 3 credits");
  expect(stored).not.toMatch(/Victor|Clara|example\.com|Espresso|B-25\d\d/);
});
