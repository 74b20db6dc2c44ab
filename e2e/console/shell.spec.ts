import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { GOLD, history } from "./refund.ts";

test("links, reload and Back keep the reviewer's place", async ({ host, page }) => {
  await host.admin("POST /v1/traces", { traces: history() });
  await host.admin("POST /v1/lessons", { kind: "refund", lesson: GOLD });
  await host.open(page, "lessons/L1/1");
  const lesson = page.getByRole("article", { name: "Lesson L1" });
  await expect(lesson).toContainText("Passes replay");
  await look(page, "lesson");
  await page.getByRole("link", { name: "Corrections", exact: true }).first().click();
  await page.reload();
  await expect(page.locator("[aria-current=page]")).toHaveText("Corrections");
  await page.goBack();
  await expect(lesson).toBeVisible();
  await host.open(page, "%E0%A4");
  await expect(page.getByText("There is no such page")).toBeVisible();
});
