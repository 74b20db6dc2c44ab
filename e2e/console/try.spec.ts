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

test("a note is reviewed beside the one that it contradicts, narrowed, tried and flagged", async ({ host, page }) => {
  const note = { text: "Don't promise delivery dates", when: "a customer asks where their parcel is" };
  const propose = (lesson, rest) =>
    host.admin("POST /v1/lessons", {
      kind: "refund",
      lesson: { trigger: [], action: { decision: null }, ...lesson },
      ...rest,
    });
  async function say(text, ...actors) {
    const traces = actors.map((actor) => ({
      id: crypto.randomUUID(),
      kind: "refund",
      actor,
      instruction: { text, request: "Tell them when the parcel comes" },
      decidedAt: new Date(Date.now() + host.ahead).toISOString(),
    }));
    await host.admin("POST /v1/traces", { traces });
    return traces.map(({ id }) => id);
  }
  const evidence = await say(note.text, "maya", "sam", "maya");
  const { lesson } = await propose({ note }, { evidence });
  const answers = {
    without: "It will be with you on Friday.",
    with: "It is on its way, and you can follow it online.",
  };
  const comparisons = [{ trace: evidence[0], ...answers, judged: "better" }];
  await host.admin("POST /v1/lessons/{id}/versions/{version}/comparisons", { id: lesson.id, version: 1, comparisons });
  const section = (name) => page.getByRole("region", { name });
  await host.open(page, "inbox");
  await expect(section("Verdict")).toContainText("Said often");
  await expect(section("With and without the note")).toContainText("Model-judged: better with the note");
  await look(page, "note");
  await approve(host, lesson);

  await propose({ note: { text: "Always give a delivery date" } }, { as: "Ada" });
  await host.open(page, "lessons/L2/1");
  await expect(section("Contradiction with L1")).toContainText(note.text);
  await page
    .getByRole("link", { name: "Edit" })
    .or(page.getByRole("button", { name: "Edit" }))
    .click();
  await page.getByLabel("When not").fill("they ask where a parcel is");
  await expect(section("Verdict")).toContainText("Said rarely");
  await page.getByRole("button", { name: "Propose" }).click();
  await expect(page.getByText("Proposed lesson L2, version 2")).toBeVisible();

  await host.open(page, "try");
  await page.getByLabel("Message").fill("Tell them when the parcel comes");
  await expect(section("Recalled")).toContainText(note.text);

  host.ahead = 60_000;
  await propose({ note }, { revises: "L1", evidence: await say(note.text, "maya", "sam", "sam") });
  await host.open(page, "results");
  await expect(section("Each lesson’s effect")).toContainText("Said again in 3 conversations. Not working");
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
