import { expect } from "@playwright/test";
import { build } from "esbuild";
import { test } from "./host.ts";
import { GOLD, seed } from "./refund.ts";

test("links, reload and Back keep the reviewer's place", async ({ host, page }) => {
  await seed(host, GOLD);
  await host.open(page, "lessons/L1/1");
  const lesson = page.getByRole("article", { name: "Lesson L1" });
  await expect(lesson).toContainText("Passes replay");
  await page.getByRole("link", { name: "Try a case" }).click();
  await page.reload();
  await expect(page.locator("[aria-current=page]")).toHaveText("Try a case");
  await page.goBack();
  await expect(lesson).toBeVisible();
  await host.open(page, "lessons/L1/7");
  await expect(page.getByText("Lesson L1 has no version 7.")).toBeVisible();
  await host.open(page, "%E0%A4");
  await expect(page.getByText("There is no such page")).toBeVisible();
});

test("single-key shortcuts can be turned off, and stay off", async ({ host, page }) => {
  await seed(host, GOLD);
  await host.open(page);
  const approve = page.getByRole("button", { name: "Approve" });
  await expect(approve).toHaveAttribute("aria-keyshortcuts", "a");
  await page.keyboard.press("?");
  await page.getByLabel("Use single-key shortcuts").uncheck();
  await page.reload();
  await expect(approve).not.toHaveAttribute("aria-keyshortcuts");
  await page.keyboard.press("a");
  // Behind an approval's dialog this could not be clicked.
  await page.getByRole("button", { name: "Shortcuts" }).click();
  await page.getByLabel("Use single-key shortcuts").check();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("a");
  await expect(page.getByRole("dialog")).toContainText("Approve lesson L1");
});

test("an approval that meets an outage can be sent again", async ({ host, page }) => {
  await seed(host, GOLD);
  await host.open(page);
  await page.getByRole("button", { name: "Approve" }).click();
  await page.keyboard.press("Space");
  host.down = true;
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Overrule did not answer");
  await expect(page.getByText("What you see may be out of date.")).toBeVisible();
  host.down = false;
  await page.keyboard.press("Enter");
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
});

test("the host's own page counts what waits, for reviewers only, and loads no console", async ({
  host,
  page,
  context,
}) => {
  await seed(host, GOLD);
  await page.goto(`${host.url}/?count`);
  await expect(page.getByRole("img", { name: "1 waiting for review" })).toBeVisible();
  await host.signIn(context, "maya");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.locator("main")).toBeEmpty();
  await host.open(page);
  await expect(page.getByText("Only reviewers can open this")).toBeVisible();

  const { metafile } = await build({
    stdin: { contents: `export { ReviewCount, useReviewCount } from "overrule/react";`, resolveDir: "." },
    external: ["react", "zod"],
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(Object.values(metafile.outputs)[0].bytes).toBeLessThan(5000);
});
