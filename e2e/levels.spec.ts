import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture } from "./demo.ts";
import { FACTS } from "./kit/claim.ts";
import { press, test } from "./kit/host.ts";

/** The agent pays every claim, through a tool that CopilotKit runs in the browser. The lesson says to refuse. */
async function disobey(page, host, level) {
  const action = { decision: "refuse" };
  const past = { id: "past", kind: "claim", facts: FACTS, proposed: { decision: "pay" }, decided: action };
  await host.admin("POST /v1/traces", { traces: [past] });
  const draft = { trigger: [{ fact: "nights", op: "atLeast", value: 4 }], action, level };
  const { lesson } = await host.admin("POST /v1/lessons", { kind: "claim", lesson: draft, as: "Reviewer" });
  await host.admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "Reviewer" });

  await page.goto(`${host.url}/copilotkit#acts`);
  await allowCapture(page);
  await page.getByRole("textbox").fill("c1");
  await page.getByRole("textbox").press("Enter");
  const card = page.getByRole("region", { name: "The agent’s proposal" });
  await expect(card).toContainText("It says to refuse.");
  expect(await violationsOn(page, { within: ".ovr-card" })).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${level}.png`) });
  return card;
}

test("verify shows that a proposal goes against a lesson, and lets it run", async ({ page, host }) => {
  await expect(await disobey(page, host, "verify")).toContainText("This goes against a lesson");
  await expect(page.getByText("Carried out: pay")).toBeVisible();
  await expect(page.getByRole("region", { name: "Lessons used" }).getByRole("button")).toHaveText("Forget this");
});

test("a gate keeps the call from the browser's handler, and the person decides", async ({ page, host }) => {
  const card = await disobey(page, host, "gate");
  await expect(card).toContainText("Stopped: a person must decide");
  await expect(page.getByText("Carried out: nothing")).toBeVisible();
  await expect(page.getByRole("region", { name: "Lessons used" })).toContainText("nights is 5");
  await expect(page.getByRole("button", { name: "Forget this" })).toHaveCount(0);
  await press(card, "Accept anyway");
  await expect(page.getByText("Carried out: pay")).toBeVisible();
  await expect
    .poll(async () => (await host.decisions()).at(-1))
    .toMatchObject({ caseId: "c1", actor: "ada", decided: { decision: "pay" }, checked: { outcome: "stopped" } });
});
