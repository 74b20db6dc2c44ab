import { expect } from "@playwright/test";
import { defineKind } from "overrule";
import { proposeLessons } from "overrule/learn";
import { z } from "zod";
import { look, test } from "./host.ts";

const invoice = defineKind({
  name: "invoice",
  facts: z.object({ vendor: z.string(), amount: z.number().meta({ currency: "USD" }) }),
  keys: ["vendor"],
  action: z.object({ decision: z.string() }),
});

const NAMES = ["Alder", "Birch", "Cedar", "Dune", "Elm", "Fjord", "Grove", "Heath"];
const VENDORS = ["Freight", "Paper", "Software", "Catering"].flatMap((trade) =>
  NAMES.map((name) => `${name} ${trade}`),
);
const coded = (vendor, decision) => ({
  id: crypto.randomUUID(),
  kind: "invoice",
  actor: "Maya",
  facts: { vendor, amount: 240 },
  proposed: { decision: "6999" },
  decided: { decision },
});

test("a reviewer searches a table, strikes a row, approves the rest, and later sees only what changed", async ({
  host,
  page,
}) => {
  const traces = [0, 1, 2].flatMap(() => VENDORS.map((vendor, n) => coded(vendor, String(6000 + 10 * (n % 12)))));
  await host.admin("POST /v1/kinds", { spec: invoice.spec });
  async function distil(sent, revises) {
    await host.admin("POST /v1/traces", { traces: sent });
    const [lesson] = await proposeLessons(invoice, [...traces, ...sent]);
    await host.admin("POST /v1/lessons", { kind: "invoice", lesson, revises });
  }
  const account = async (vendor) =>
    (await host.admin("POST /v1/recall", { kind: "invoice", facts: { vendor } })).decision;
  await distil(traces);

  await host.open(page);
  const rows = page.getByRole("region", { name: "Rows" }).locator("tbody tr");
  const approve = page.getByRole("button", { name: "Approve" });
  await expect(rows).toHaveCount(20);
  await page.getByRole("searchbox", { name: "Search the rows" }).fill("heath");
  await expect(rows).toHaveCount(4);
  await page.getByRole("button", { name: "Heath Paper" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await page.getByRole("checkbox", { name: "Strike Heath Paper" }).check();
  await expect(approve).toBeDisabled();
  await page.getByRole("button", { name: "Strike 1 row" }).click();
  await expect(page.getByRole("heading", { name: "from a table of 31 rows" })).toBeVisible();
  await approve.click();
  await page.getByRole("checkbox", { name: "lawful" }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Approve" }).click();
  await expect.poll(() => account("Heath Freight")).toBe("6070");
  expect(await account("Heath Paper")).toBeNull();

  await distil([coded("Ivy Print", "6200"), coded("Elm Paper", "6300"), coded("Elm Paper", "6300")], "L1");
  await host.open(page, "lessons/L1/3");
  await expect(rows).toHaveText([/Elm Paper6000 6300 Changed/, /Ivy Print6200 Added/]);
  await page.getByRole("checkbox", { name: "Strike Ivy Print" }).check();
  await page.getByRole("button", { name: "Strike 1 row" }).scrollIntoViewIfNeeded();
  await look(page, "table");
});
