import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { withDatabase } from "./data-folder.ts";

let folder, server, ended;
let printed = "";

test.beforeAll(async () => {
  folder = await withDatabase();
  server = spawn(process.execPath, ["--wasm-tiering-budget=50000000", "examples/expenses/start.mjs"], {
    env: { PATH: process.env.PATH, PORT: "0", OVERRULE_DATA_DIR: folder },
    stdio: ["ignore", "pipe", "inherit"],
  });
  server.stdout.on("data", (chunk) => (printed += chunk));
  ended = once(server, "close");
});
test.afterAll(async () => {
  server.kill("SIGKILL");
  await ended;
  rmSync(folder, { recursive: true });
});

test("the expenses example learns an override and a cap, as its README says", async ({ page, request }, info) => {
  await expect.poll(() => printed, { timeout: 120_000 }).toMatch(/http\S+\n/);
  const [url] = printed.match(/http\S+/);
  // Opens the database.
  await request.get(`${url}/api/overrule/v1/consent`, { timeout: 120_000 });

  const card = page.getByRole("region", { name: "The agent’s proposal" });
  const press = (name, within = page) => within.getByRole("button", { name }).click();
  async function ask(claim, proposal, timeout) {
    await press(claim);
    await expect(card.locator(".ovr-proposal")).toHaveText(proposal, { timeout });
  }
  // On a slow machine recall can time out, and the agent then runs without lessons.
  const askUntil = (claim, proposal) => expect(() => ask(claim, proposal, 10_000)).toPass({ timeout: 90_000 });
  async function explain(reason) {
    await card.getByLabel(/^Why .*\?/).fill(reason);
    await page.keyboard.press("Enter");
    await expect(card).toContainText("You decided");
  }

  await page.goto(url);
  await press("Allow capture");
  await expect(page.getByText("Capture is on")).toBeVisible();
  await ask("E-1", "Approve, with reimbursement $240");
  await press("Accept");
  await ask("E-2", "Reject");
  await press("Approve instead");
  await explain("a client was present");
  for (const [claim, amount] of Object.entries({ "E-3": 260, "E-4": 310, "E-5": 280 })) {
    await ask(claim, `Approve, with reimbursement $${amount}`);
    await press("Edit", card);
    await card.getByLabel("Reimbursement").fill("200");
    await explain("hotels are capped at $200");
    await expect(page.getByRole("button", { name: claim })).toContainText("Paid $200");
  }
  const stored = async () => (await (await request.get(`${url}/api/overrule/v1/traces`)).json()).traces;
  await expect.poll(async () => (await stored()).filter(({ decided }) => decided).length).toBe(5);
  await expect.poll(async () => (await stored()).filter(({ reason }) => reason).length).toBe(4);

  await page.getByRole("link", { name: "Review lessons" }).click();
  for (const lesson of ["reimbursement at most $200 when category is hotel", "Approve when client present is yes"]) {
    await page.getByRole("link", { name: lesson }).click();
    await expect(page.getByRole("heading", { name: lesson })).toBeVisible();
    await page.screenshot({ path: info.outputPath("review.png") });
    await press("Approve");
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("lawful").check();
    await dialog.getByLabel("evidence is thin").check();
    await press("Approve", dialog);
    await expect(dialog).toBeHidden();
    await expect(page.getByRole("link", { name: lesson })).toBeHidden();
  }

  await page.getByRole("link", { name: "Back to the claims" }).click();
  await expect(page.getByText("Capture is on")).toBeVisible();
  await askUntil("E-6", "Approve, with reimbursement $200");
  await expect(card.getByRole("list", { name: "Why it matched" })).toContainText("category is hotel");
  await page.screenshot({ path: info.outputPath("recalled.png") });
  await askUntil("E-7", "Approve, with reimbursement $90");
  await askUntil("E-8", "Approve, with reimbursement $110");
  await ask("E-9", "Reject");
});
