import { expect } from "@playwright/test";
import { calls, copilot } from "./copilot.ts";
import { look, pick, test } from "./host.ts";
import { approve } from "./refund.ts";

const RAW = /\(no call\)|#\d|~\d|\?\w{4}\b|\b(?:age|diff|proposed|called)\(/;

test("a reviewer writes an agent's lesson on a derived fact and tries it, and an admin drops its field", async ({
  host,
  page,
  context,
}) => {
  await host.admin("POST /v1/kinds", { spec: copilot.spec });
  await host.admin("POST /v1/traces", { traces: calls() });
  const screen = page.locator(".ovr-screen");
  const region = (name) => page.getByRole("region", { name, exact: true });

  await host.open(page, "lessons/new?kind=copilot");
  await page.getByRole("group", { name: "Tools" }).getByLabel("return_items").check();
  await page.getByRole("button", { name: "Add a condition" }).click();
  await pick(page, "Fact:", "order delivered at");
  await page.getByLabel("Comparison").selectOption("was more than");
  await page.getByLabel("Days since").fill("30");
  await expect(region("It would fix")).toContainText(/Rejected it.*days since order delivered \d\d/);
  await expect(page.locator(".ovr-preview")).toHaveAttribute("aria-busy", "false");
  await look(page, "agent-editor");
  await page.getByRole("button", { name: "Propose" }).click();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(
    "Do not call return_items when order was delivered more than 30 days ago",
  );
  await expect(region("Replay")).toContainText(/Thin evidence.*in a language that Overrule cannot read/);
  await expect(screen).not.toContainText(RAW);
  await approve(host, ...(await host.admin("GET /v1/lessons", {})).lessons);

  await host.open(page, "corrections/copilot/call-1");
  await expect(page.locator(".ovr-sides del, .ovr-sides ins")).toHaveText(["40", "34"]);
  await expect(region("Order › items").getByRole("row")).toHaveCount(3);
  await expect(screen).not.toContainText(RAW);
  await host.open(page, "corrections/copilot/call-2");
  await expect(screen).toContainText("The agent ran it by itself");

  await host.open(page, "try?kind=copilot");
  await page.getByRole("button", { name: "Fill in the latest case" }).click();
  await expect(region("Nearly matched")).toContainText("Days since order delivered is 26");
  await page.getByLabel("order delivered at").fill("2020-01-01");
  await expect(region("Result")).toContainText("The agent is told not to call return_items.");

  await host.signIn(context, "ada");
  await host.open(page, "fields");
  await page.getByRole("button", { name: "Drop the fact order.delivered_at" }).click();
  await expect(page.getByRole("dialog")).toContainText("L1 Do not call return_items");
  await page.getByLabel("I understand").check();
  await page.getByRole("button", { name: "Drop the field" }).click();
  await expect(page.getByRole("row", { name: "order.delivered_at" })).toContainText("An admin dropped it.");
  await look(page, "fields");
  const { traces } = await host.admin("GET /v1/traces", { kind: "copilot" });
  expect(JSON.stringify(traces)).not.toContain("delivered_at");
});
