import { expect } from "@playwright/test";
import { trainNext } from "../../test/trainer.mjs";
import { look, test } from "./host.ts";
import { approve, GOLD, seed } from "./refund.ts";

test("a reviewer queues an adapter, reads its figures, approves it and retires it", async ({ host, page }) => {
  await approve(host, ...(await seed(host, GOLD)));
  await host.open(page, "adapters");
  await page.getByRole("button", { name: "Train an adapter" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("checkbox", { name: "L1" }).check();
  await dialog.getByLabel("Base model").fill("acme/tiny");
  await look(page, "adapter-train");
  await dialog.getByRole("button", { name: "Queue it" }).click();
  const adapter = page.getByRole("article");
  await expect(adapter).toContainText("Waits for a trainer");

  await trainNext(host.admin, { decide: (messages) => (messages[1].content.includes("gold") ? "approve" : "refuse") });
  await page.reload();
  await expect(adapter).toContainText(
    /Waits for review.*Obeys it 30 of 30.*Base model alone 0 of 30.*Spills onto \d+ of 20/,
  );
  await look(page, "adapters");
  await adapter.getByRole("button", { name: "Approve" }).click();
  await expect(dialog).toContainText("Obeys it 30 of 30");
  if (process.env.SCREENSHOTS) await look(page, "adapter-approve");
  await dialog.getByRole("button", { name: "Approve" }).click();
  await expect(adapter).toContainText(/In use.*by Ravi Menon/);

  await adapter.getByRole("button", { name: "Retire" }).click();
  await dialog.getByRole("radio").first().check();
  await dialog.getByRole("button", { name: "Retire" }).click();
  await expect(adapter).toContainText("Retired");
});
