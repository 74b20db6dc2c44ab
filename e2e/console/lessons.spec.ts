import { expect } from "@playwright/test";
import { look, pick, test } from "./host.ts";
import { approve, GOLD, history, seed } from "./refund.ts";

const click = (within, name) => within.getByRole("button", { name, exact: true }).click();
const recalled = (host, amount) =>
  host.admin("POST /v1/recall", { kind: "refund", facts: { ...history()[2].facts, amount } });

async function confirmApproval(page, verb) {
  await page.getByLabel("This lesson is lawful and within the policy").check();
  await click(page.getByRole("dialog"), verb);
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("an edit is replayed as it is typed, approved as a new version, and rolled back", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  await host.open(page, "lessons/L1");
  const [lesson, preview] = [page.getByRole("article"), page.getByRole("region", { name: "Preview" })];
  await expect(lesson).toContainText("goes stale on");
  await click(page, "Edit");

  const amount = page.getByRole("textbox", { name: "amount" });
  await amount.fill("four");
  await expect(preview).toContainText("For “amount”: enter a number");
  await amount.fill("$60k");
  await expect(preview.getByRole("alert")).toContainText("$50,000");
  await expect(page.getByRole("button", { name: "Propose" })).toBeDisabled();
  await amount.fill("4,000");
  await expect(preview).toContainText("amount is at most $4,000");
  await expect(preview).toContainText(
    `Fixes ${history().filter(({ reason, facts }) => reason && facts.amount <= 4000).length} `,
  );

  await click(page, "Add an exception");
  const exception = page.getByRole("group", { name: "Exception 1" });
  await pick(exception, "Fact:", "ordered on");
  await exception.getByLabel("ordered on", { exact: true }).fill("2025-04-01");
  await page.getByLabel("Level").selectOption("Gate");
  await expect(page.getByText("This raises the level to Gate.")).toBeVisible();
  await expect(preview).toContainText("ordered date is on or after 2025-04-01");
  await look(page, "editor");
  await click(page, "Propose");

  const differences = page.getByRole("region", { name: "Differences" });
  await expect(differences.locator("del").first()).toHaveText("$6,000");
  await expect(differences.locator("ins").first()).toHaveText("$4,000");
  expect(await recalled(host, 3000)).toMatchObject({ lessons: [{ version: 1, level: "advise" }] });
  await click(page, "Approve");
  await expect(page.getByRole("dialog")).toContainText("This raises the level to Gate.");
  await confirmApproval(page, "Approve");
  expect(await recalled(host, 3000)).toMatchObject({ lessons: [{ version: 2, level: "gate" }] });

  await click(page, "Versions 2");
  await look(page, "versions");
  await page.getByRole("link", { name: "Version 1", exact: true }).click();
  await click(page, "Roll back to this");
  await confirmApproval(page, "Roll back");
  expect(await recalled(host, 5000)).toMatchObject({ lessons: [{ version: 1 }] });

  await click(page, "Measure its effect");
  await page.getByLabel("Share held out").selectOption("20% of matching cases");
  await click(page, "Set the holdout");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(lesson).toContainText("20% of matching cases");
  await click(page, "Withdraw");
  await page.getByLabel("Not needed").check();
  await click(page.getByRole("dialog"), "Withdraw");
  await expect(lesson).toContainText("Withdrawn by Ravi Menon");
  expect(await recalled(host, 3000)).toMatchObject({ lessons: [] });
});

test("overlapping lessons are counted alike in the editor, and the distiller leaves an edit alone", async ({
  host,
  page,
}) => {
  const overlapping = { ...GOLD, trigger: [...GOLD.trigger, { fact: "lateDeliveries", op: "atLeast", value: 4 }] };
  await approve(host, ...(await seed(host, GOLD, overlapping)));
  // No job has replayed the lessons on this one.
  await host.admin("POST /v1/traces", { traces: history(123).slice(-1) });
  await host.open(page, "lessons/L1/1/edit");
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("Fixes 31 ");
  await expect(preview).not.toContainText("Without them");
  await page.getByRole("textbox", { name: "amount" }).fill("3,000");
  await expect(preview).toContainText("Without them it fixed 31 and broke 0.");
  await click(page, "Propose");
  await click(page, "Approve");
  await confirmApproval(page, "Approve");

  await host.distill();
  await host.open(page, "inbox");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
});

test("what is typed survives another screen and another's version", async ({ host, page }) => {
  await seed(host, GOLD);
  await host.open(page, "lessons/L1/1/edit");
  const amount = page.getByRole("textbox", { name: "amount" });
  await amount.fill("5500");
  await host.admin("POST /v1/lessons", {
    kind: "refund",
    revises: "L1",
    as: "Quinn Adler",
    lesson: { ...GOLD, level: "verify" },
  });
  await expect(page.getByRole("alert")).toContainText("While you were editing, Quinn Adler proposed version 2");
  await page.getByRole("link", { name: "version 2" }).click();
  await expect(page.getByRole("article")).toContainText("Verify");
  await page.goBack();
  await expect(amount).toHaveValue("5500");
  await click(page, "Go on with mine");
  await click(page, "Propose");
  await expect(page.getByRole("article")).toContainText("version 3");
  await expect(page.getByRole("article")).toContainText("at most $5,500");
});

test("a reviewer writes a lesson with steps, a parameter, an override and a scope", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  await host.open(page, "lessons");
  await click(page, "Write a lesson");
  await click(page, "Add a condition");
  await pick(page, "Fact:", "opened");
  await page.getByRole("combobox", { name: "opened" }).selectOption("yes");
  await page.getByRole("combobox", { name: "Decision" }).selectOption("escalate");
  await page.getByLabel("Rule for credit").selectOption("a percentage");
  await page.getByRole("textbox", { name: "credit", exact: true }).fill("7%");
  await pick(page, "What credit comes from", "amount");
  await page.getByLabel("look at the photos").check();
  await page.getByLabel("open the carrier's record").check();
  await page.getByLabel("L1: Approve").check();
  await page.getByLabel("For", { exact: true }).selectOption("one person");
  await page.getByLabel("Person").fill("Nobody");
  await expect(page.getByRole("alert")).toHaveText("Nobody with that id has decided anything yet.");
  await page.getByLabel("Person").fill("Maya");
  await click(page, "Propose");
  await expect(page.getByRole("article")).toContainText("ForMaya");
  expect((await host.admin("GET /v1/lessons", { id: "L2" })).lessons).toMatchObject([
    {
      trigger: [{ fact: "opened", op: "is", value: true }],
      action: { decision: "escalate", credit: { share: 0.07, of: "amount" } },
      steps: ["photos", "carrier"],
      overrides: ["L1"],
    },
  ]);

  await click(page, "Edit");
  await expect(page.getByLabel("Person")).toHaveValue("Maya");
  await click(page, "Propose");
  await expect(page.getByRole("alert")).toContainText("Lesson L2, version 1 says exactly this");
});

test("the list is searched and filtered, and a lesson's decisions are paged", async ({ host, page }) => {
  const wide = { trigger: [{ fact: "lateDeliveries", op: "atLeast", value: 3 }], action: { decision: "escalate" } };
  const [gold] = await seed(host, GOLD, wide);
  await approve(host, gold);
  await host.open(page, "lessons");
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(2);
  await look(page, "lessons");
  await page.keyboard.press("/");
  await page.keyboard.type("6000 loyal");
  await page.reload();
  await expect(rows).toHaveText([/L1/]);
  await page.getByLabel("Status").selectOption("Proposed");
  await page.getByRole("link", { name: "show all lessons" }).click();

  await page.getByRole("link", { name: "Escalate when" }).click();
  await click(page, "Breaks 48");
  await click(page, "Next");
  await expect(page.getByText("11–20 of 48")).toBeVisible();
  const { traces } = await host.admin("GET /v1/lessons/{id}/versions/{version}/decisions", {
    id: "L2",
    version: 1,
    outcome: "broken",
    offset: 10,
  });
  await expect(page.locator(".ovr-decisions a").first()).toHaveAttribute(
    "href",
    `#/corrections/refund/${traces[0].id}`,
  );
});

test("captured text stays text, however long its words", async ({ host, page }) => {
  const text = `<script>throw 1</script><img src=x onerror="throw 2"> ${"W".repeat(150)}`;
  await host.admin("POST /v1/traces", {
    traces: [{ ...history()[2], id: "a/b?c#d%", caseId: text, actor: text, reason: text }],
  });
  const lesson = { ...GOLD, scope: { type: "team", id: text } };
  await host.admin("POST /v1/lessons", { kind: "refund", lesson: GOLD });
  await host.admin("POST /v1/lessons", { kind: "refund", lesson });
  await host.open(page, "inbox/L1/1");
  await expect(page.locator(".ovr-decisions q")).toContainText("<script>throw 1</script><img src=x");
  await expect(page.locator(".ovr-decisions a")).toHaveAttribute("href", "#/corrections/refund/a%2Fb%3Fc%23d%25");
  await look(page, "long-words");
  await host.open(page, "lessons");
  await expect(page.getByRole("table")).toContainText(text);
  await expect(page.locator(".ovr script, .ovr img")).toHaveCount(0);
});

test("a lesson's page shows what the team's own agent did with it", async ({ host, page }) => {
  await seed(host, GOLD);
  const runs = {
    agent: "agent.test:8000",
    lessonsIn: "context",
    cases: 20,
    obeyed: { with: 15, without: 1 },
    right: { with: 14, without: 1 },
    near: { cases: 10, answered: 9, spilled: 1 },
    failed: 2,
    thresholds: { minObeyed: 0.9, maxSpilled: 0.2, maxFailed: 0.1 },
  };
  await host.admin("POST /v1/lessons/{id}/versions/{version}/agent-replay", { id: "L1", version: 1, runs });
  await host.open(page, "lessons/L1/1");
  const section = page.getByRole("region", { name: "The agent’s runs" });
  await expect(section).toContainText("Obeys it 15 of 20 1 without the lesson");
  await expect(section).toContainText("on 75% of its cases, and 90% are needed");
  await section.scrollIntoViewIfNeeded();
  await look(page, "agent-replay");
});
