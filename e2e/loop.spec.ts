import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

const REFUSAL = "Deny: over the $2,000 limit";
const REASON = "loyal customer, third late delivery";

const violations = (page) => violationsOn(page, { within: ".ovr" });

test("a refused refund, an override, an approved lesson, and the next refund right", async ({ demo, signIn }, info) => {
  // A real first start, with no data folder.
  rmSync(demo.env.OVERRULE_DATA_DIR, { recursive: true });
  await demo.start();
  const manager = await signIn("manager");
  const reviewer = await signIn("reviewer");
  const lesson = reviewer.getByRole("article", { name: "Lesson L1" });
  const picture = (page, name) => page.screenshot({ path: info.outputPath(`${name}.png`) });

  await test.step("1. The desk asks for consent", async () => {
    await expect(manager.getByText("fictional data")).toBeVisible();
    await expect(reviewer.getByText("Nothing waits for you")).toBeVisible();
    await expect(manager.getByText("This does not cover chat messages")).toBeVisible();
    await picture(manager, "consent");
    await allowCapture(manager);
  });

  await test.step("2. The agent refuses, and the manager approves", async () => {
    const card = await askAgent(manager, "A-1041");
    await expect(card).toContainText(REFUSAL);
    await expect(manager.getByText("Rule-based")).toBeVisible();
    await manager.getByText("Carrier’s record").click();
    expect(await violations(manager)).toEqual([]);
    await approveInstead(card, REASON);
    await expect(manager.getByText("Approved by Maya Lindqvist")).toBeVisible();
    await expect(manager.getByText("The desk has carried out your decision.")).toBeVisible();
  });

  await test.step("3. One minimized trace holds both sides", async () => {
    const stored = async () => (await demo.traces()).filter(({ caseId }) => caseId === "A-1041");
    await expect.poll(stored).toMatchObject([
      {
        facts: { amount: 5000, customerTier: "gold", lateDeliveries: 3 },
        proposed: { decision: "deny" },
        decided: { decision: "approve" },
        reason: REASON,
        actor: "maya",
        steps: [
          { by: "agent", type: "state", values: { stage: "looking up" } },
          { by: "agent", type: "tool", name: "look_up_order", status: "done" },
          { by: "agent", type: "state", values: { stage: "awaiting a decision" } },
          { by: "agent", type: "proposal", name: "deny" },
          { by: "person", type: "step", name: "carrier" },
          { by: "person", type: "decision", name: "approve" },
        ],
      },
    ]);
    expect(JSON.stringify(await stored())).not.toMatch(/Ines|example\.com|Walnut|Review the refund/);
  });

  await test.step("4. The distiller proposes a thin lesson", async () => {
    await reviewer.getByRole("list", { name: "Waiting for review" }).getByRole("link", { name: "Proposed" }).click();
    await expect(lesson).toContainText(
      "customer tier is gold or platinum, late deliveries is at least 3, and amount is at most $10,000",
    );
    await expect(lesson).toContainText("Thin evidence");
    await expect(lesson).toContainText("Replayed on 49 past decisions");
    await expect(lesson).toContainText("Fixes 1");
    await expect(lesson).toContainText("Breaks 0");
  });

  await test.step("5. Until the reviewer approves, the agent behaves as before", async () => {
    await expect(await askAgent(manager, "A-1046")).toContainText(REFUSAL);
    await expect(lesson.getByRole("listitem").filter({ hasText: "A-1041" })).toContainText(REASON);
    const count = reviewer.getByRole("img", { name: "1 waiting for review" });
    await expect(count).toBeVisible();
    await picture(reviewer, "review");
    expect(await violations(reviewer)).toEqual([]);
    await lesson.getByRole("button", { name: "Approve" }).click();
    const approval = reviewer.getByRole("dialog");
    await approval.getByLabel("This lesson is lawful and within the policy").check();
    await expect(approval.getByRole("button", { name: "Approve" })).toBeDisabled();
    await approval.getByLabel("I accept that the evidence is thin").check();
    await approval.getByRole("button", { name: "Approve" }).click();
    await expect(reviewer.getByText("Approved lesson L1")).toBeVisible();
    await expect(count).toBeHidden();
  });

  await test.step("6. The agent approves the next such refund, and only such a one", async () => {
    const card = await askAgent(manager, "A-1043");
    await expect(card).toContainText("Approve: following lesson L1");
    await expect(card.getByRole("region", { name: "Lessons used" })).toContainText("late deliveries is 4 (at least 3)");
    await picture(manager, "desk");
    await card.getByRole("button", { name: "Accept" }).click();
    await expect(manager.getByText("Approved by Maya Lindqvist")).toBeVisible();
    await expect(await askAgent(manager, "A-1044")).toContainText(REFUSAL);
    await expect(await askAgent(manager, "A-1048")).toContainText(REFUSAL);
  });

  await test.step("Ctrl-C stops everything, and the data is there after a restart", async () => {
    expect(await demo.stop()).toBe(0);
    await expect(fetch(demo.url)).rejects.toThrow();
    await demo.start();
    await manager.reload();
    await expect(await askAgent(manager, "A-1046")).toContainText("Approve: following lesson L1");
  });

  await test.step("7. Once the lesson is withdrawn, the agent refuses again", async () => {
    await reviewer.reload();
    await reviewer.getByRole("link", { name: "Lessons", exact: true }).click();
    await reviewer.getByRole("link", { name: "Approve when" }).click();
    await expect(lesson).toContainText("Approved by Ravi Menon");
    await expect(lesson).toContainText("1 correction by 1 person");
    await lesson.getByRole("button", { name: "Withdraw" }).click();
    await reviewer.getByLabel("Not needed").check();
    await reviewer.keyboard.press("Enter");
    await expect(lesson).toContainText("Withdrawn by Ravi Menon");
    await manager.reload();
    await expect(await askAgent(manager, "A-1046")).toContainText(REFUSAL);
  });
});

test("a one-off, unrecorded runs and reopened orders teach nothing", async ({ demo, signIn }) => {
  await demo.start();
  const [manager, reviewer] = [await signIn("manager"), await signIn("reviewer")];
  const waiting = reviewer.getByRole("list", { name: "Waiting for review" });
  const lesson = reviewer.getByRole("article", { name: "Lesson L1" });
  await allowCapture(manager);
  async function overrule(orderId, reason, { once } = {}) {
    const card = await askAgent(manager, orderId);
    await card.getByRole("button", { name: "Approve instead" }).click();
    await card.getByLabel("Why approve?").fill(reason);
    if (once) await card.getByRole("switch", { name: "Just this once" }).check();
    await card.getByRole("button", { name: "Approve", exact: true }).click();
    await expect(manager.getByText("The desk has carried out your decision.")).toBeVisible();
  }
  async function reopen(orderId) {
    await manager.getByRole("navigation", { name: "Queue" }).getByRole("link", { name: orderId }).click();
    await expect(manager.getByText(`Order ${orderId}`, { exact: true })).toBeVisible();
    await manager.getByRole("button", { name: "Reopen" }).click();
    await expect(manager.getByRole("button", { name: "Approve refund" })).toBeVisible();
  }

  await test.step("The middleware hears of a one-off, also before the page's trace arrives", async () => {
    await overrule("A-1041", "");
    await manager.route("**/v1/traces", (route) => route.abort());
    await overrule("A-1046", "", { once: true });
    await expect
      .poll(async () => (await demo.traces()).filter(({ caseId }) => caseId === "A-1046"))
      .toMatchObject([{ decided: { decision: "approve" }, oneOff: true, revision: 0 }]);
    await manager.unroute("**/v1/traces");
    await overrule("A-1043", "");
    await expect(waiting.getByRole("link")).toHaveText([/No lesson explains 2 corrections/]);
  });

  await test.step("A lesson whose orders are all reopened is flagged", async () => {
    await reopen("A-1043");
    await overrule("A-1043", REASON);
    await waiting.getByRole("link", { name: "Proposed" }).click();
    await expect(lesson).toContainText("Fixes 2");
    await lesson.getByRole("button", { name: "Approve" }).click();
    const approval = reviewer.getByRole("dialog");
    await approval.getByLabel("This lesson is lawful and within the policy").check();
    await approval.getByLabel("I accept that the evidence is thin").check();
    await approval.getByRole("button", { name: "Approve" }).click();
    await expect(reviewer.getByText("Approved lesson L1")).toBeVisible();
    await reopen("A-1041");
    await reopen("A-1043");
    await waiting.getByRole("link", { name: "Flagged" }).click();
    await expect(lesson).toContainText("No correction supports this lesson any more");
  });

  await test.step("The tool that every run calls is not blamed for unrelated overrides", async () => {
    await lesson.getByRole("button", { name: "Withdraw" }).click();
    await reviewer.getByLabel("Not needed").check();
    await reviewer.keyboard.press("Enter");
    await expect(reviewer.getByRole("dialog")).toBeHidden();
    for (const orderId of ["A-1041", "A-1043", "A-1044"]) await overrule(orderId, "");
    await expect(waiting).toContainText("No lesson explains 3 corrections");
    await expect(waiting).not.toContainText("look_up_order");
  });
});
