import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { look, test } from "./host.ts";
import { GOLD, history } from "./refund.ts";

test("an admin finds a person, downloads what is held, and erases them", async ({ host, page, context }) => {
  const byMaya = { actor: "u-17", actorName: "Maya Chen" };
  const traces = history(24).map((trace) => ({ ...trace, ...(trace.reason ? byMaya : { subject: "menu-170" }) }));
  await host.admin("POST /v1/traces", { traces });
  const { lesson } = await host.admin("POST /v1/lessons", { kind: "refund", lesson: GOLD });
  await host.admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "u-17" });
  async function find() {
    await page.getByRole("searchbox", { name: "Id or name" }).fill("u-17");
    await page.keyboard.press("Enter");
  }
  await host.open(page, "people");
  await find();
  await expect(page.getByText("Only admins can open this")).toBeVisible();

  await host.signIn(context, "ada");
  await page.reload();
  await find();
  const maya = page.getByRole("listitem", { name: "Actor u-17" });
  await expect(maya).toContainText("6 Their decisions");
  await look(page, "people");
  const [file] = await Promise.all([page.waitForEvent("download"), maya.getByText("Download").click()]);
  expect(JSON.parse(readFileSync(await file.path(), "utf8")).traces).toHaveLength(6);

  await maya.getByText("Erase…").click();
  const dialog = page.getByRole("dialog");
  await page.keyboard.type("u-1");
  await expect(dialog.getByRole("button", { name: "Erase" })).toBeDisabled();
  await look(page, "people-erase");
  await page.keyboard.type("7\n");
  await expect(dialog).toContainText(/Deleted 6 traces.*Suspended.*L1/);
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(maya).toContainText("Erased on");
  await expect(page.getByText("Maya Chen")).toHaveCount(0);
  expect((await host.admin("GET /v1/traces", {})).traces).toHaveLength(18);
});
