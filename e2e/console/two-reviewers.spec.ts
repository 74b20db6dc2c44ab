import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { approve, GOLD, history, seed } from "./refund.ts";

const VERSION = "POST /v1/lessons/{id}/versions/{version}";
const QUINN = { id: "L1", as: "Quinn Adler" };

const click = (within, name) => within.getByRole("button", { name, exact: true }).click();
const versions = async (host, status) => (await host.admin("GET /v1/lessons", { status })).lessons;
const revise = async (host, level) =>
  (await host.admin("POST /v1/lessons", { ...QUINN, kind: "refund", revises: "L1", lesson: { ...GOLD, level } }))
    .lesson;

test("a dialog applies nothing once a colleague has changed the lesson or the flag", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  for (const level of ["gate", "verify"]) await approve(host, await revise(host, level));
  const dialog = page.getByRole("dialog");

  await host.open(page, "lessons/L1/1");
  await click(page, "Roll back to this");
  await expect(dialog).toContainText("This lowers the level from Verify to Advise.");
  await page.getByLabel("This lesson is lawful").check();
  await approve(host, (await versions(host))[1]);
  // The page behind the dialog has caught up, which is not the reviewer having seen it.
  await expect(page.locator("section[aria-label=Differences]")).toContainText("Version 2 is active");
  await click(dialog, "Roll back");
  await expect(dialog).toContainText(/version 2 is now active.*Version 2: Restored by Quinn Adler/);
  await look(page, "overtaken");
  expect(await versions(host, "active")).toMatchObject([{ level: "gate" }]);

  await approve(host, (await versions(host))[0]);
  await host.open(page, "lessons/L1");
  await click(page, "Measure its effect");
  await host.admin(`${VERSION}/holdout`, { ...QUINN, version: 1, share: 0.5 });
  await click(dialog, "Set the holdout");
  await expect(dialog).toContainText("with a holdout of 50%");
  expect(await versions(host, "active")).toMatchObject([{ holdoutShare: 0.5 }]);

  const raise = (count) =>
    host.admin("POST /v1/flags", {
      kind: "refund",
      flags: [{ type: "ambiguous", count, traceIds: [history()[2].id] }],
    });
  await raise(2);
  await host.open(page, "inbox");
  await click(page, "Dismiss");
  await raise(9);
  await click(dialog, "Dismiss");
  await expect(dialog).toContainText("it had 2 decisions behind it, now 9");
  await click(dialog, "Show it as it is now");
  await expect(page.getByRole("article")).toContainText("9 decisions");
  await click(page, "Dismiss");
  await click(dialog, "Dismiss");
  await expect(dialog).toBeHidden();
  await host.open(page, "audit");
  await expect(page.getByRole("region", { name: "Entries" }).getByRole("listitem").first()).toContainText(
    /Ravi Menon dismissed the flag \w{8} \(Unexplained\).*No lesson explains 9 corrections/,
  );
  await look(page, "audit-flag");
});

test("an editor is told of a colleague's waiting version, its rejection, and a withdrawal", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  await revise(host, "gate");
  await host.open(page, "lessons/L1/1/edit");
  await page.getByRole("textbox", { name: "amount" }).fill("5500");
  const alert = page.getByRole("alert");
  await click(page, "Propose");
  await expect(alert).toContainText("Nothing was proposed. Yours would replace version 2, which Quinn Adler proposed");
  await look(page, "editor-waiting");

  for (const [how, version, told] of [
    ["reject", 2, "version 2 changed. Rejected by Quinn Adler"],
    ["withdraw", 1, "version 1 changed. Withdrawn by Quinn Adler"],
  ]) {
    await click(page, "Go on with mine");
    await host.admin(`${VERSION}/${how}`, { ...QUINN, version });
    await click(page, "Propose");
    await expect(alert).toContainText(told);
  }
  expect(await versions(host)).toHaveLength(2);
  await click(page, "Go on with mine");
  await click(page, "Propose");
  await expect(page.getByRole("article")).toContainText(/version 3.*at most \$5,500/);
});
