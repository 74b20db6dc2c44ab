import { expect } from "@playwright/test";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

const REASON = "loyal customer, third late delivery";
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const cardOn = (page) => page.getByRole("region", { name: "The agent’s proposal" });

/** What the outbox's store holds, with its encrypted values as bytes. */
const stored = (page) =>
  page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await answer(indexedDB.open("overrule"));
    const all = await answer(database.transaction("outbox").objectStore("outbox").getAll());
    return all.map((entry) => JSON.stringify(entry) + new TextDecoder().decode(entry.trace));
  });

test("the desk tells the truth offline, between colleagues, about a muted lesson and on a phone", async ({
  demo,
  signIn,
}, info) => {
  await demo.start();
  const [maya, sam, admin] = [await signIn("manager"), await signIn("support agent"), await signIn("admin")];
  const picture = (page, name) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const tracesOf = (caseId) =>
    expect.poll(async () => {
      const { traces } = await (await admin.request.get("/api/overrule/v1/traces?limit=200")).json();
      return traces.filter((trace) => trace.caseId === caseId).sort((a, b) => a.receivedAt.localeCompare(b.receivedAt));
    });
  const offline = (isOffline) => maya.context().setOffline(isOffline);
  await allowCapture(maya);

  await test.step("Offline, nothing fails in silence, and the typed reason outlasts a reload", async () => {
    await maya.goto("/orders/A-1041");
    const review = maya.getByRole("button", { name: "Review this refund" });
    await review.waitFor();
    await offline(true);
    await review.click();
    await expect(maya.getByText("The agent did not answer.")).toBeVisible();
    await offline(false);
    await press(maya, "Try again");
    const card = cardOn(maya);
    await expect(card).toContainText("Deny");

    const box = maya.getByPlaceholder("Ask about an order");
    await box.fill("why?");
    await box.press("Enter");
    await expect(maya.getByText("Your next message can be sent once")).toBeVisible();
    await expect(box).toHaveValue("why?");

    await offline(true);
    await approveInstead(card, REASON);
    await expect(card.getByRole("alert")).toContainText("The desk cannot be reached.");
    await press(maya, "Approve refund");
    await expect(maya.getByRole("region", { name: "Decision", exact: true })).toContainText("cannot be reached");
    await picture(maya, "offline");
    await expect.poll(() => stored(maya)).toHaveLength(1);
    const elsewhere = await maya.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    expect((await stored(maya)) + elsewhere).not.toContain("loyal");

    await offline(false);
    await maya.reload();
    await expect(card.getByLabel("Why approve?")).toHaveValue(REASON);
    await press(card, "Approve");
    await tracesOf("A-1041").toMatchObject([{ proposed: { decision: "deny" }, reason: REASON }]);
    await expect.poll(() => stored(maya)).toEqual([]);
  });

  await test.step("A page that has lost the proposal still asks why, and keeps what is typed", async () => {
    await expect(await askAgent(maya, "A-1047")).toBeVisible();
    const isDenial = (await cardOn(maya).getByRole("button", { name: "Approve instead" }).count()) > 0;
    await maya.reload();
    await press(maya, isDenial ? "Approve refund" : "Deny refund");
    const field = maya.getByRole("form", { name: "Your reason" }).getByRole("textbox");
    await field.fill("as agreed");
    await maya.getByRole("switch").check();
    await expect.poll(() => stored(maya)).toHaveLength(1);
    await maya.reload();
    await expect(field).toHaveValue("as agreed");
    await press(maya, "Save reason");
    await tracesOf("A-1047").toMatchObject([{ proposed: {}, decided: {}, reason: "as agreed" }]);
  });

  await test.step("Reopening a colleague's decision asks first, and keeps it on record", async () => {
    await allowCapture(sam);
    await sam.goto("/orders/A-1047");
    await press(sam, "Reopen");
    await expect(sam.getByText("Reopen Maya Lindqvist’s decision?")).toBeVisible();
    await picture(sam, "reopen");
    await press(sam, "Reopen it");
    await press(sam, "Escalate refund");
    await expect(sam.getByLabel("Why escalate?")).toBeVisible();
    await tracesOf("A-1047").toMatchObject([
      { actorName: "Maya Lindqvist", reason: "as agreed", notEvidence: "reopened" },
      { actorName: "Sam Okafor", proposed: {}, decided: { decision: "escalate" }, reason: null, notEvidence: null },
    ]);
  });

  await test.step("A tab under an earlier sign-in decides nothing", async () => {
    const card = await askAgent(sam, "A-1042");
    await card.waitFor();
    await sam.context().addCookies([{ name: "demo-staff", value: "maya", url: demo.url }]);
    await press(card, "Accept");
    await expect(card.getByRole("alert")).toContainText("Someone else has signed in");
    await press(sam, "Deny refund");
    await expect(sam.getByText("Maya Lindqvist has signed in on this browser")).toBeVisible();
    await tracesOf("A-1042").toMatchObject([{ decided: null }]);
  });

  await test.step("“Forget this” stops the proposal, reaches the inbox, and can be undone", async () => {
    const api = (path) => `/api/overrule/v1/${path}`;
    const proposed = async () => (await (await admin.request.get(api("lessons?status=proposed"))).json()).lessons;
    await expect.poll(proposed).toHaveLength(1);
    const data = { lessons: await proposed(), lawful: true, acceptThin: true };
    await expect(await admin.request.post(api("lessons/approve"), { data })).toBeOK();

    const card = await askAgent(maya, "A-1043");
    await press(card, "Forget this");
    await expect(card).toContainText("rested on a lesson that is now off");
    await expect(card.getByRole("button", { name: "Accept" })).toHaveCount(0);
    await picture(maya, "forgotten");
    await press(card, "Ask the agent again");
    await expect(card).toContainText("Deny: over the $2,000 limit");
    await press(maya, "Set it aside");
    await expect(maya.getByText("I have set that proposal aside.")).toBeVisible();

    await admin.reload();
    await expect(admin.getByRole("list", { name: "Waiting for review" })).toContainText("Flagged");
    await picture(admin, "inbox");
    await maya.getByRole("link", { name: "Preferences and data" }).click();
    const muted = maya.getByRole("region", { name: "Lessons that you turned off" });
    await expect(muted).toContainText("Approve");
    await picture(maya, "muted");
    await press(muted, "Turn it back on");
    await expect(muted).toBeHidden();
    await expect(await askAgent(maya, "A-1046")).toContainText("following lesson");
  });

  await test.step("The admin can use People and Nudges", async () => {
    await admin.goto("/review#/people");
    await admin.getByLabel("Id or name").fill("Maya");
    await press(admin, "Find");
    await expect(admin.getByText("Maya Lindqvist")).toBeVisible();
    await admin.goto("/review#/nudges");
    await admin.getByLabel("Any name.").fill("elif");
    await admin.getByLabel("Any name.").press("Enter");
    const codeField = admin.getByLabel("The code that was sent there");
    await codeField.waitFor();
    await picture(admin, "nudges");
    await admin.getByRole("link", { name: "Mailbox" }).click();
    const [code] = (await admin.getByRole("article").innerText()).match(/\w{4}-\w{4}-\w{4}/);
    await picture(admin, "mailbox");
    await admin.goto("/review#/nudges");
    await codeField.fill(code);
    await press(admin, "Confirm");
    await expect(admin.getByText("On", { exact: true })).toBeVisible();
  });

  await test.step("On a phone, and at an unknown order", async () => {
    await maya.setViewportSize({ width: 375, height: 760 });
    await picture(maya, "phone");
    await press(maya, "Withdraw consent");
    await press(maya, "Change");
    expect((await maya.getByText("Kept: your name").boundingBox()).width).toBeGreaterThan(320);
    await picture(maya, "phone-consent");
    await maya.goto("/orders/A-1047");
    await expect(maya.getByRole("link", { name: "A-1047" })).toBeInViewport({ ratio: 0.9 });
    for (const link of await maya.getByRole("link").all())
      expect((await link.boundingBox()).height).toBeGreaterThan(43);
    expect(await maya.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await maya.goto("/orders/A-9999");
    await expect(maya.getByRole("heading", { name: "There is no such order" })).toBeVisible();
    await expect(maya.getByRole("navigation", { name: "Queue" })).toBeVisible();
    await picture(maya, "unknown");
  });
});
