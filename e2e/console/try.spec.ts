import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { approve, GOLD, seed } from "./refund.ts";

test("a case shows what is recalled, withheld and nearly matched, until the kill switch is on", async ({
  host,
  page,
}) => {
  const exceptions = [[{ fact: "lateDeliveries", op: "atLeast", value: 9 }]];
  const big = { trigger: [{ fact: "amount", op: "above", value: 20_000 }], action: { decision: "escalate" } };
  await approve(host, ...(await seed(host, { ...GOLD, exceptions }, big)));
  await host.open(page, "try");
  const section = (name) => page.getByRole("region", { name });
  await page.getByLabel("amount").fill("$5,000");
  await page.getByLabel("customer tier").selectOption("gold");
  await expect(section("Nearly matched")).toContainText("Amount is $5,000, and would have to be above $20,000.");
  await expect(section("Withheld")).toContainText("no usable value for late deliveries");

  await page.getByLabel("late deliveries").fill("2");
  await expect(section("Result")).toContainText("The agent is told to approve");
  await expect(section("Recalled")).toContainText("amount is $5,000 (at most $6,000)");
  const { text } = await host.admin("POST /v1/recall", {
    kind: "refund",
    facts: { amount: 5000, customerTier: "gold", lateDeliveries: 2 },
  });
  expect(await page.locator("pre").textContent()).toBe(text);
  await look(page, "try");

  await page.getByRole("link", { name: "Kill switch" }).click();
  await page.getByRole("button", { name: "Stop refund" }).click();
  await page.getByRole("button", { name: "Stop lessons" }).click();
  await expect(page.getByRole("row", { name: "refund" })).toContainText("Stopped by Ravi Menon");
  await look(page, "kill-switch");
  await page.goBack();
  const banner = page.getByText("The kill switch is on for “refund”.");
  await expect(section("Nearly matched")).toContainText("It matches, but the kill switch is on.");
  await expect(banner).toBeVisible();

  await page.getByRole("link", { name: "Manage" }).click();
  await page.getByRole("button", { name: "Resume refund" }).click();
  await page.keyboard.press("Enter");
  await expect(banner).toBeHidden();
});

test("a case shows what a gate stops, and the editor warns of a lesson that contradicts it", async ({ host, page }) => {
  await approve(host, ...(await seed(host, { ...GOLD, level: "gate" })));
  await host.open(page, "try");
  const verdict = page.getByRole("region", { name: "Result" }).getByRole("status");
  await page.getByLabel("amount").fill("5000");
  await expect(verdict).toContainText("No lesson is recalled, but a gate stops a proposal to deny or escalate");
  await expect(page.getByRole("region", { name: "What the check does" }).getByRole("listitem")).toHaveText([
    "Goes through Approve",
    /Stopped Deny or escalate.*no usable value for customer tier \(customerTier\)\./,
  ]);
  await look(page, "try-gate");
  await page.getByLabel("customer tier").selectOption("silver");
  await expect(verdict).toContainText("the agent decides on its own");

  await host.open(page, "lessons/new");
  await page.getByRole("combobox", { name: "Decision" }).selectOption("escalate");
  await expect(page.getByRole("note")).toContainText("This lesson contradicts the gate L1");
  await expect(page.getByLabel("L1: Approve")).toBeHidden();
  await expect(page.locator(".ovr-preview")).toHaveAttribute("aria-busy", "false");
  await look(page, "editor-gate");
  await page.getByRole("button", { name: "Add a condition" }).click();
  await page.getByRole("textbox", { name: "amount" }).fill("7000");
  await page.getByRole("button", { name: "Add an exception" }).click();
  await page.getByRole("group", { name: "Exception 1" }).getByRole("textbox", { name: "amount" }).fill("7000");
  await expect(page.getByRole("note")).toContainText("This lesson can never match");
});
