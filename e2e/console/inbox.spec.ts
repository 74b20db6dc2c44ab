import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { approve, GOLD, history, refund, seed } from "./refund.ts";

const tier = (name) => ({ fact: "customerTier", op: "in", value: [name] });
const FAILING = { trigger: [tier("silver")], action: { decision: "escalate" } };
const THIN = { trigger: [{ fact: "amount", op: "above", value: 20_000 }], action: { decision: "escalate" } };

const rowsOf = (page) => page.getByRole("list", { name: "Waiting for review" }).getByRole("link");
const lessonOn = (page, id) => page.getByRole("article", { name: `Lesson ${id}` });
const statuses = async (host) => (await host.admin("GET /v1/lessons", {})).lessons.map(({ status }) => status);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a reviewer clears the inbox with the keyboard alone", async ({ host, page }) => {
  await seed(host, FAILING, THIN, GOLD);
  await host.open(page);
  const dialog = page.getByRole("dialog");
  await expect(rowsOf(page)).toHaveText([/fixes 30.*L3/, /Fails replay.*L1/, /Thin evidence.*L2/]);
  await expect(lessonOn(page, "L3")).toContainText("Loyal gold customer");
  await look(page, "inbox");

  await press(page, "?");
  await expect(dialog).toContainText("Next item in the inbox");
  await press(page, "j", "Escape", "a");
  await expect(dialog).toContainText("Approve lesson L3");
  await expect(dialog).toContainText("Approve refunds of up to $2,000. Deny the rest.");
  await expect(dialog.getByRole("button", { name: "Approve" })).toBeDisabled();
  await press(page, "Space");
  await look(page, "approval");
  await press(page, "Enter");

  await expect(lessonOn(page, "L1")).toContainText("cannot be approved");
  await press(page, "a");
  await expect(dialog).toBeHidden();
  await press(page, "j");
  await expect(lessonOn(page, "L2")).toBeVisible();
  await press(page, "a", "Space");
  await expect(dialog.getByRole("button", { name: "Approve" })).toBeDisabled();
  await press(page, "Tab", "Space", "Enter");

  await expect(lessonOn(page, "L1")).toBeVisible();
  await press(page, "r");
  await expect(dialog.getByRole("button", { name: "Reject" })).toBeDisabled();
  await press(page, "ArrowDown");
  const sent = page.waitForRequest(/reject$/);
  await press(page, "Enter");
  expect((await sent).postDataJSON()).toEqual({ why: "too_broad", ifState: expect.any(String) });
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  expect(await statuses(host)).toEqual(["rejected", "active", "active"]);

  await press(page, "g", "l");
  await expect(page.getByRole("heading", { name: "Lessons" })).toBeVisible();
});

test("a quick typist loses no key and decides nothing twice, while the lists are slow to refresh", async ({
  host,
  page,
}) => {
  await seed(host, FAILING, GOLD);
  await host.open(page);
  await expect(lessonOn(page, "L2")).toBeVisible();
  await page.route(/v1\/(inbox|preflight)/, () => {});
  const approvals = [];
  page.on("request", (request) => request.url().endsWith("/approve") && approvals.push(request));
  // Each is sent without waiting for the page to take the last.
  const burst = (...keys) => Promise.all(keys.map((key) => page.keyboard.down(key)));

  await burst("a", "Escape", "a");
  await press(page, "Space");
  await burst("Enter", "Enter");
  await expect(lessonOn(page, "L1")).toBeVisible();
  await expect(rowsOf(page)).toHaveCount(1);
  await press(page, "r", "ArrowDown", "Enter");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(0);
  await press(page, "g", "l");
  await expect(page.getByRole("heading", { name: "Lessons" })).toBeVisible();
  expect(approvals).toHaveLength(1);
});

test("the second of two reviewers is told what the first did", async ({ host, page, browser }) => {
  await seed(host, GOLD);
  const context = await browser.newContext();
  await host.signIn(context, "quinn");
  const first = await context.newPage();
  for (const [one, key] of [
    [page, "r"],
    [first, "a"],
  ]) {
    await host.open(one);
    await expect(lessonOn(one, "L1")).toBeVisible();
    await press(one, key, "Space");
  }
  await press(first, "Enter");
  await expect(first.getByText("Nothing waits for you")).toBeVisible();
  await context.close();

  await press(page, "Enter");
  await expect(page.getByRole("alert")).toContainText("changed while you were reviewing it (it is now active)");
  await expect(page.getByRole("dialog")).toContainText("Approved by Quinn Adler");
  expect(await statuses(host)).toEqual(["active"]);
});

test("an approval sends the replay that the reviewer saw, though the page has refreshed", async ({ host, page }) => {
  await seed(host, GOLD);
  await host.open(page);
  await expect(lessonOn(page, "L1")).toContainText("Breaks 0");
  await press(page, "a", "Space");
  await host.admin("POST /v1/traces", {
    traces: [{ ...history()[2], id: "later", caseId: "later", decided: { decision: "deny" }, reason: undefined }],
  });
  await expect(lessonOn(page, "L1").locator(".ovr-figures")).toContainText("Breaks 1");
  await press(page, "Enter");
  await expect(page.getByRole("alert")).toContainText("its replay broke 0, now 1");
  expect(await statuses(host)).toEqual(["proposed"]);

  await press(page, "Enter", "a", "Space", "Enter");
  await expect.poll(() => statuses(host)).toEqual(["active"]);
});

test("a high-impact lesson says who may approve it", async ({ host, page, context }) => {
  await host.admin("POST /v1/kinds", { spec: { ...refund.spec, name: "loan", impact: "high" } });
  await host.admin("POST /v1/traces", { traces: history().map((trace) => ({ ...trace, kind: "loan" })) });
  await host.admin("POST /v1/lessons", { kind: "loan", lesson: GOLD });
  await host.open(page);
  await expect(lessonOn(page, "L1")).toContainText("High impact");
  await press(page, "a", "Space", "Enter");
  await expect(page.getByRole("dialog")).toContainText("Only a reviewer who is qualified for “loan”");
  await expect(page.getByRole("alert")).toContainText("needs a reviewer who is qualified");
  await host.signIn(context, "quinn");
  await page.getByRole("dialog").getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
});

test("a disagreement becomes the reviewer's own lesson, and a block is dismissed", async ({ host, page }) => {
  const silver = history(240)
    .filter(({ facts, actor }) => facts.customerTier === "silver" && actor !== "Ines")
    .map((trace) => (trace.actor === "Maya" ? { ...trace, decided: { decision: "escalate" } } : trace));
  const huge = { ...history()[2], facts: { amount: 90_000 } };
  await host.admin("POST /v1/traces", { traces: [...silver, huge] });
  const flags = [
    { type: "disagreement", lesson: FAILING, count: 1, traceIds: [silver[0].id] },
    { type: "blocked", count: 1, traceIds: [huge.id] },
  ];
  await host.admin("POST /v1/flags", { kind: "refund", flags });
  await host.open(page);
  await expect(page.getByRole("article")).toContainText("some people escalate (20 times) and others do not (20 times)");
  await look(page, "disagreement");

  await press(page, "j");
  await expect(page.getByRole("article", { name: "Blocked" })).toContainText("$90,000");
  await press(page, "r", "Enter");
  await expect(page.getByRole("article", { name: "Disagreement" })).toBeVisible();
  await expect(rowsOf(page)).toHaveCount(1);

  await press(page, "e");
  await expect(page.getByRole("group", { name: "Condition on customer tier" }).getByLabel("silver")).toBeChecked();
  await page.getByRole("button", { name: "Propose" }).click();
  await expect(lessonOn(page, "L1")).toContainText("Written by Ravi Menon");
  await expect(rowsOf(page)).toHaveCount(2);
});

test("a flag that opened by itself gives way to the lesson that settles it", async ({ host, page }) => {
  await host.admin("POST /v1/traces", { traces: history(3) });
  await host.admin("POST /v1/flags", { kind: "refund", flags: [{ type: "ambiguous", count: 1, traceIds: ["t2"] }] });
  await host.open(page);
  await expect(page.getByRole("article", { name: "Unexplained" })).toBeVisible();
  await seed(host, GOLD);
  await host.admin("POST /v1/flags", { kind: "refund", flags: [] });
  await expect(lessonOn(page, "L1")).toBeVisible();
});

test("a suspended lesson waits in the inbox until it is resumed", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  await host.admin("POST /v1/lessons/{id}/versions/{version}/forget", { id: "L1", version: 1 });
  await host.open(page);
  await expect(rowsOf(page)).toHaveText([/Suspended/]);
  await expect(lessonOn(page, "L1")).toContainText("The agent does not get it.");
  await press(page, "a", "Space", "Enter");
  await expect(page.getByText("Resumed lesson L1")).toBeVisible();
  expect(await statuses(host)).toEqual(["active"]);
});
