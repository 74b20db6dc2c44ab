import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { runCli } from "../test/cli.ts";
import { test } from "./console/host.ts";

const HEADER = "supplier_rating,urgent,contact_age,proposed,decided,reason,by";
const rows = (count, cells) => Array.from({ length: count }, (_, index) => cells(index).join());

/** Fictional purchase requests. Rating 5 is approved; managers differ on rating 1; the old get their way on rating 3. */
const HISTORY = rows(200, (index) => {
  const [rating, urgent, age, by] = [
    1 + (index % 5),
    index % 3 ? "no" : "yes",
    25 + ((index * 37) % 55),
    ["Ada", "Bob"][index % 2],
  ];
  const reason = rating === 5 ? "top supplier rating" : "";
  const decided =
    rating === 1 && by === "Ada"
      ? "cancel"
      : rating === 5
        ? "approve"
        : rating === 3 && age >= 55
          ? "expedite"
          : "hold";
  return [rating, urgent, age, "hold", decided, reason, by];
});

test("imported history gives the reviewer a lesson, a disagreement, a block, and later a revision", async ({
  host,
  page,
}, info) => {
  const { key } = await host.admin("POST /v1/keys", { role: "admin" });
  const cli = (...args) => runCli({ OVERRULE_URL: `${host.url}/overrule`, OVERRULE_KEY: key }, ...args);
  async function learnFrom(lines) {
    const file = info.outputPath("history.csv");
    writeFileSync(file, [HEADER, ...lines].join("\n"));
    const columns = "--proposed proposed --decided decided --reason reason --actor by".split(" ");
    expect(await cli("import", file, "--kind", "purchase", ...columns)).toMatchObject({ code: 0 });
    expect(await cli("distill", "--once")).toMatchObject({ code: 0 });
  }
  await learnFrom(HISTORY);
  await host.open(page);
  const open = (text) =>
    page.getByRole("list", { name: "Waiting for review" }).getByRole("link", { name: text }).click();
  const shown = page.getByRole("article");

  await open("Disagreement");
  await expect(shown).toContainText(
    "When supplier rating is at most 1, some people cancel (20 times) and others do not (20 times).",
  );
  await open("Blocked");
  await expect(shown).toContainText("The fact “contact age” stands for age, which is protected.");

  await open("Approve when supplier rating is at least 5");
  await expect(shown).toContainText("Passes replay");
  await shown.getByRole("button", { name: "Approve" }).click();
  await page.getByLabel("This lesson is lawful").check();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Approved lesson")).toBeVisible();

  await learnFrom(rows(10, (index) => [5, "no", 30 + index, "hold", "audit", "", "Ada"]));
  await open("Audit when supplier rating is at least 5");
  await expect(shown).toContainText("compared with version 1");
  await expect(shown.locator("del")).toHaveText("approve");
  await shown.getByRole("link", { name: "Version 1" }).click();
  await expect(shown).toContainText("Suspended, because people now decide against it");
});
