import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture, test } from "./demo.ts";

test("a correction that is typed twice becomes a note, which changes the next reply", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const page = await signIn("manager");
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const picture = (name) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const chat = page.getByRole("complementary", { name: "Agent" });
  const drafts = chat.locator("blockquote");

  async function draft(ticketId) {
    await expect(page.getByText(`Ticket ${ticketId}`, { exact: true })).toBeVisible();
    await press("Draft a reply");
    await expect(drafts).toContainText("thank you for writing");
  }

  async function correct(ticketId) {
    await draft(ticketId);
    await expect(drafts).toContainText("Friday");
    await chat.getByRole("textbox").fill(await page.locator(".copyable").innerText());
    await expect(page.getByRole("button", { name: "Draft a reply" })).toBeEnabled();
    await chat.getByRole("textbox").press("Enter");
    await expect(drafts.nth(1)).toHaveText(/sorry about this\. We will write again/);
  }

  await allowCapture(page);
  await page.getByRole("link", { name: "what you tell it in the chat" }).click();
  await press("Allow chat capture");
  await expect(page.getByRole("button", { name: "Stop chat capture" })).toBeVisible();
  await correct("T-511");
  await page.getByRole("link", { name: "Open the next ticket" }).click();
  await correct("T-512");

  await page.setViewportSize({ width: 375, height: 760 });
  await chat.getByRole("button", { name: "Teach" }).last().click();
  await page.getByLabel("What should the agent do from now on?").fill("Never apologize, as you did to Omar Haddad");
  expect(await violationsOn(page, { within: ".ovr, .details" })).toEqual([]);
  await expect(page.getByRole("button", { name: "Send for review" })).toBeInViewport();
  await picture("teaching-phone");
  await press("Send for review");
  await expect(chat.getByText("Proposed. A reviewer decides.")).toBeVisible();
  await page.setViewportSize({ width: 1360, height: 820 });

  await press("Approve the lesson as the reviewer");
  await page
    .getByRole("list", { name: "Waiting for review" })
    .getByRole("link", { name: /promise/ })
    .click();
  await press("Approve", page.getByRole("article", { name: /^Lesson/ }));
  for (const box of await page.getByRole("dialog").getByRole("checkbox").all()) await box.check();
  await picture("approval");
  await press("Approve", page.getByRole("dialog"));
  await expect(page.getByText("Approved lesson")).toBeVisible();
  await press("Then try T-513 as the manager");

  await draft("T-513");
  // The note on apologies was not approved.
  await expect(drafts).toHaveText(/sorry about this\. We will write again/);
  await expect(chat).toContainText("following note L");
  await picture("changed");
  await page.getByRole("link", { name: "See what became of your corrections" }).click();
  const told = page.getByRole("region", { name: "What you told the agent" });
  await expect(told).toContainText(/\[name\].*Proposed.*promise.*Approved.*promise.*Approved/);
  await picture("what-became-of-it");
});
