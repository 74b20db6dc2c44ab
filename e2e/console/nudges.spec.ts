import { join } from "node:path";
import { expect } from "@playwright/test";
import { codeIn } from "../../test/mail-server.ts";
import { violationsOn } from "../axe.ts";
import { look, test } from "./host.ts";
import { GOLD, history } from "./refund.ts";

/** For a page that is not the console. */
async function check(page, name) {
  for (const [colorScheme, width] of [
    ["dark", 390],
    ["light", 900],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect(await violationsOn(page)).toEqual([]);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), fullPage: true });
  }
}

test("a reviewer proves an address, and answers from the e-mail without signing in", async ({
  host,
  page,
  context,
}) => {
  await host.open(page, "nudges");
  await page.getByLabel("Your e-mail address").fill("ravi@host.test");
  await page.getByLabel("A digest at my own time").check();
  await page.getByLabel("Schedule").fill("every other Monday at 8:30");
  await expect(page.getByRole("alert")).toHaveText(/^"every other" was not understood/);
  await expect(page.getByRole("button", { name: "Send me a code" })).toBeDisabled();
  await page.getByLabel("Schedule").fill("Mondays at 8:30");
  await page.getByLabel("Time zone").fill("Paris");
  await expect(page.getByRole("alert")).toHaveText(/^"Paris" is not a time zone/);
  await page.getByLabel("Time zone").fill("Europe/Paris");
  await expect(page.getByLabel("Understood as")).toHaveText(/^At 08:30, only on Monday \(Europe\/Paris\)Next: Mon/);
  await page.getByRole("button", { name: "Send me a code" }).click();
  const status = page.getByRole("region", { name: "Your nudges" });
  await expect(status).toContainText("At 08:30, only on Monday (Europe/Paris)");
  await look(page, "nudges");
  await page.getByLabel("The code that was sent there").fill(codeIn(host.mails.at(-1).text));
  await page.keyboard.press("Enter");
  await expect(status.getByText("On", { exact: true })).toBeVisible();
  await page.getByLabel("Alerts").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(status).toContainText("Alerts to ravi@host.test");
  await page.getByLabel("Your e-mail address").fill("rvai@host.test");
  await page.getByRole("button", { name: "Send a new code" }).click();
  await expect(status).toContainText(/Alerts to ravi@host.test On.*A code was sent to rvai@host.test/);
  await look(page, "nudges-pending");
  await page.getByRole("button", { name: "Keep ravi@host.test" }).click();
  await expect(page.getByLabel("Your e-mail address")).toHaveValue("ravi@host.test");

  const unexplained = { ...history(3)[2], id: "own", caseId: "R-2001", actor: "ravi", reason: undefined };
  await host.admin("POST /v1/traces", { traces: [...history(), unexplained] });
  await host.admin("POST /v1/lessons", { kind: "refund", lesson: GOLD });
  host.ahead = 15 * 60_000;
  await host.admin("POST /v1/schedules/tick", {});
  await context.clearCookies();
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url(), request.headers().referer));
  async function follow(name) {
    await page.goto("about:blank");
    await page.setContent(host.mails.at(-1).html);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "nudge-mail.png") });
    await page.getByRole("link", { name }).click();
  }

  await follow("Approve lesson L1?");
  await expect(page.getByText("Approve refunds of up to $2,000")).toBeVisible();
  await check(page, "nudge-approve");
  await page.getByLabel("This lesson is lawful").check();
  // The first of two taps, whose answer the browser throws away.
  const fields = await page.locator("form").evaluate((form) => Object.fromEntries(new FormData(form)));
  await page.request.post(page.url(), { form: { ...fields, answer: "yes" } });
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("heading", { name: "Lesson L1 is active" })).toBeVisible();
  await follow("Approve lesson L1?");
  await expect(page.getByText("works only once")).toBeVisible();

  await follow("Why did you override this?");
  await page.getByLabel("Your reason").fill("A loyal customer");
  await check(page, "nudge-why");
  await page.getByRole("button", { name: "Save the reason" }).click();
  await expect(page.getByRole("heading", { name: "Your reason is saved" })).toBeVisible();

  await follow("Stop these messages");
  await page.getByRole("button", { name: "Stop the nudges" }).click();
  await expect(page.getByRole("heading", { name: "The nudges have stopped" })).toBeVisible();
  expect(addresses.join()).not.toMatch(/[0-9a-f]{40}/);
});
