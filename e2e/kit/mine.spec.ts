import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { violationsOn } from "../axe.ts";
import { FACTS } from "./claim.ts";
import { press, test } from "./host.ts";

test("a person confirms, edits, downloads and deletes what is held on them", async ({ page, host }) => {
  async function looksRight(name) {
    expect(await violationsOn(page)).toEqual([]);
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  }
  const traces = Array.from({ length: 24 }, (_, n) => ({
    id: `t${n}`,
    kind: "claim",
    actor: ["ada", "bob", "cy"][n % 3],
    facts: FACTS,
    proposed: { decision: "pay", paid: 900 },
    decided: { decision: "pay", paid: n % 3 === 0 ? 450 : 900 },
  }));
  await host.admin("POST /v1/traces", { traces });
  const habit = { trigger: [], action: { decision: null, paid: { share: 0.5, of: "total" } } };
  await host.admin("POST /v1/preferences", { kind: "claim", actor: "ada", habit });

  await page.goto(`${host.url}/mine`);
  const card = page.getByRole("article");
  await expect(card).toContainText("8 of 8 cases. 2 colleagues left 16 like cases");
  await looksRight("proposed");
  await press(card, "Yes, always");
  await expect(card.getByRole("status")).toHaveText("In use, for you only");
  await expect(card).toBeFocused();

  await press(card, "Edit");
  await card.getByLabel("Add a condition").selectOption("Nights is at least");
  await card.getByRole("spinbutton", { name: "Nights is at least" }).fill("3");
  await card.getByLabel("Paid, in % of total").fill("");
  await press(card, "Save");
  await expect(card.getByRole("alert")).toContainText("needs something to do");
  await card.getByLabel("Paid, in % of total").fill("40");
  await looksRight("editing");
  await press(card, "Save");
  await expect(card).toContainText("40% of total when nights is at least 3");
  const recalled = await host.admin("POST /v1/recall", { kind: "claim", facts: FACTS, person: "ada" });
  expect(recalled.text).toContain("paid 40% of total");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download all of it")]);
  const held = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect([held.traces.length, held.records.preferences.length]).toEqual([8, 1]);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 760 });
  await press(page, "Delete all of it");
  await looksRight("deleting");
  await press(page, "Delete for good");
  await expect(page.getByText("All of it is deleted.")).toBeVisible();
  await expect(card).toHaveCount(0);
  expect(new Set((await host.decisions()).map(({ actor }) => actor))).toEqual(new Set(["bob", "cy"]));
});
