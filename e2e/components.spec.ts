import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture } from "./demo.ts";
import { FACTS } from "./kit/claim.ts";
import { openClaim, press, test } from "./kit/host.ts";

async function looksRight(page, name) {
  expect(await violationsOn(page)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

async function ask(page, host, id) {
  await openClaim(page, host, id);
  await press(page, "Ask the agent");
  const card = page.getByRole("region", { name: "The agent’s proposal" });
  await expect(card).toContainText("Pay, with paid 900: within the allowance");
  return card;
}

test("“not now” is remembered, and nothing is captured", async ({ page, host }) => {
  await openClaim(page, host, "c1");
  await expect(page.getByText("the case’s id, total, and nights")).toBeVisible();
  await looksRight(page, "consent");
  await press(page, "Not now");
  await page.reload();
  await expect(page.getByText("Your decisions are not captured.")).toBeVisible();
  await press(await ask(page, host, "c1"), "Accept");
  await press(page, "Change");
  await allowCapture(page);
  await press(await ask(page, host, "c2"), "Accept");
  await expect
    .poll(async () => (await host.admin("GET /v1/traces", {})).traces)
    .toMatchObject([{ caseId: "c2", actor: "ada" }]);
});

test("an edit, an undo and a missed step, from the keyboard alone", async ({ page, host }) => {
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await openClaim(page, host, "c1");
  await allowCapture(page);
  const card = await ask(page, host, "c1");

  await keys("Tab", "Tab", "Enter");
  await expect(card.getByLabel("Paid")).toBeFocused();
  await keys("ControlOrMeta+A", "9", "9", "9", "Enter");
  await expect(card.getByRole("alert")).toContainText("Paid: Too big");
  await looksRight(page, "edit");
  await keys("ControlOrMeta+A", "4", "5", "0", "Tab");
  await page.keyboard.type("Grace Hopper shared the room");
  await keys("Enter");
  await expect(card.getByRole("status")).toHaveText("You decided: pay, with paid 450");
  await expect
    .poll(host.decisions)
    .toMatchObject([{ facts: FACTS, decided: { paid: 450 }, reason: "[name] shared the room" }]);

  await keys("Tab", "Enter");
  await expect.poll(host.decisions).toEqual([]);
  await keys("Tab", "Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Space");
  await looksRight(page, "check-first");
  await keys("Tab", "Enter");
  await expect.poll(host.decisions).toMatchObject([{ decided: { paid: 900 }, missedSteps: ["ledger"], reason: null }]);
  await expect(card).toBeFocused();
});

test("a reason is typed, picked with one click, or skipped, and the indicator shows what goes", async ({
  page,
  host,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 820 });
  await openClaim(page, host, "c1");
  await allowCapture(page);
  const prompt = page.getByRole("form", { name: "Your reason" });
  async function query(id) {
    await ask(page, host, id);
    await press(page, "Query it myself");
  }

  await query("c1");
  await prompt.getByLabel("Why query?").fill("no receipt");
  await press(prompt, "Save reason");
  await query("c2");
  await prompt.getByRole("switch", { name: "Just this once" }).check();
  await looksRight(page, "reason");
  await press(prompt, "no receipt");
  await query("c3");
  await prompt.getByRole("switch", { name: "Just this once" }).check();
  await press(prompt, "Skip");
  await expect(prompt).toBeHidden();
  await expect.poll(host.decisions).toMatchObject([
    { caseId: "c1", proposed: { decision: "pay" }, reason: "no receipt", oneOff: false },
    { caseId: "c2", reason: "no receipt", oneOff: true },
    { caseId: "c3", reason: null, oneOff: true },
  ]);

  await ask(page, host, "c4");
  await press(page, "Capture is on");
  const shown = page.getByRole("region", { name: "What is sent" });
  await expect(shown).toContainText(/Sent when you decide.*c4.*total: 900, nights: 5.*Last sent.*c3/);
  await expect(shown).not.toContainText("undeclared");
  await expect(shown.locator("dl").last().locator("dt")).toHaveCount(
    Object.values(host.posted.at(-1).traces.at(-1)).filter((value) => value?.length !== 0).length,
  );
  await looksRight(page, "indicator");
  await page.keyboard.press("Escape");
  await expect(shown).toBeHidden();
});

test("“forget this” stops a lesson for one person, and a reviewer's suspends it", async ({ page, context, host }) => {
  const trace = {
    id: "past",
    kind: "claim",
    facts: FACTS,
    proposed: { decision: "refuse" },
    decided: { decision: "pay" },
  };
  await host.admin("POST /v1/traces", { traces: [trace] });
  const draft = { trigger: [{ fact: "nights", op: "atLeast", value: 4 }], action: { decision: "pay" } };
  const { lesson } = await host.admin("POST /v1/lessons", { kind: "claim", lesson: draft });
  await host.admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "Ravi" });
  const lessons = async () => (await host.admin("GET /v1/lessons", {})).lessons;
  const used = page.getByRole("region", { name: "Lessons used" });

  await ask(page, host, "c1");
  await expect(used).toContainText("nights is 5 (at least 4)");
  await press(used, "Forget this");
  await expect(used).toContainText("Stopped for you");
  await looksRight(page, "lessons");
  expect(await lessons()).toMatchObject([{ status: "active", forgottenBy: 1 }]);
  await ask(page, host, "c2");
  await expect(used).toBeHidden();

  await host.signIn(context, "reviewer");
  await page.reload();
  await ask(page, host, "c3");
  await press(used, "Forget this");
  await expect(used).toContainText("Suspended for everyone");
  expect(await lessons()).toMatchObject([{ status: "suspended" }]);
});

for (const [hook, message, button, decided] of [
  ["human-in-the-loop", "c1", "Reject", { decision: "refuse" }],
  ["interrupt", "c1 interrupt", "Pay half", { decision: "pay", paid: 450 }],
]) {
  test(`CopilotKit's ${hook} hook is captured with its own buttons`, async ({ page, host }) => {
    await host.signIn(page.context(), "staffer");
    await page.goto(`${host.url}/copilotkit#${hook}`);
    await allowCapture(page);
    await page.getByRole("textbox").fill(message);
    await page.keyboard.press("Enter");
    await press(page, button);
    await expect.poll(host.decisions).toMatchObject([{ caseId: "c1", facts: FACTS, proposed: { paid: 900 }, decided }]);

    await page.getByRole("button", { name: "Teach" }).first().click();
    await page.keyboard.type("Ask for the receipt first");
    await page.screenshot({ path: test.info().outputPath("teach.png") });
    await page.keyboard.press("Enter");
    await expect(page.getByText("No lesson is proposed yet.")).toBeVisible();
    const [{ id: about }] = await host.decisions();
    const { corrections } = await host.admin("GET /v1/corrections", { search: "receipt" });
    expect(corrections).toMatchObject([{ trace: { caseId: "c1", instruction: { request: message, about } } }]);
  });
}
