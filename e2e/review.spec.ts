import { writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { runCli } from "../test/cli.ts";
import { test } from "./demo.ts";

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
  demo,
  signIn,
}, info) => {
  await demo.start();
  async function importRows(lines) {
    const file = join(demo.env.OVERRULE_DATA_DIR, "history.csv");
    writeFileSync(file, [HEADER, ...lines].join("\n"));
    const columns = "--proposed proposed --decided decided --reason reason --actor by".split(" ");
    expect(await runCli(demo.env, "import", file, "--kind", "purchase", ...columns)).toMatchObject({ code: 0 });
  }
  await importRows(HISTORY);
  const page = await signIn("reviewer");
  const open = (text) =>
    page.getByRole("list", { name: "Lessons and flags" }).getByRole("button", { name: text }).click();
  const shown = page.getByRole("article");
  async function look(name) {
    await page.screenshot({ path: info.outputPath(`${name}.png`) });
    expect((await new AxeBuilder({ page }).include(".ovr").analyze()).violations).toEqual([]);
  }

  await open("Disagreement");
  await expect(shown).toContainText(
    "When supplier rating is at most 1, some people cancel (20 times) and others do not (20 times).",
  );
  await look("disagreement");

  await open("Blocked");
  await expect(shown).toContainText("The fact “contact age” stands for age, which is protected.");
  await shown.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("button", { name: "Blocked" })).toBeHidden();

  await open("Approve when supplier rating is at least 5");
  await expect(shown).toContainText("Passes replay");
  await shown.getByRole("button", { name: "Approve" }).click();
  await expect(shown).toContainText("Approved by Ravi Menon");

  await importRows(rows(10, (index) => [5, "no", 30 + index, "hold", "audit", "", "Ada"]));
  await open("Audit when supplier rating is at least 5");
  await expect(shown).toContainText("compared with version 1");
  await expect(shown).toContainText("Removed: approve");
  await look("revision");
  await page.getByRole("button", { name: "Closed" }).click();
  await expect(shown).toContainText("Suspended by counterexamples");
});
