import { expect } from "@playwright/test";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

test("nothing is kept from a time without consent, or after erasure", async ({ demo, signIn }, info) => {
  await demo.start();
  const page = await signIn("manager");
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const carriedOut = () => expect(page.getByText("The desk has carried out your decision.")).toBeVisible();
  // The demo starts with past decisions, of orders below A-1000.
  const inQueue = ({ caseId }) => /^A-\d{4}$/.test(caseId);
  async function hers() {
    const response = await page.request.post("/api/overrule/v1/me/export", { data: {} });
    return (await response.json()).traces.filter(inQueue);
  }
  const story = ({ caseId, steps }) =>
    [caseId, ...steps.flatMap(({ by, type, name }) => (by === "person" ? (name ?? type) : []))].join(" ");
  const exported = () => expect.poll(async () => (await hers()).map(story));
  async function allowAgain() {
    await press("Change");
    await allowCapture(page);
  }
  async function approveWithNoReason(card) {
    await card.getByRole("button", { name: "Approve instead" }).click();
    await expect(card.getByRole("button", { name: "Back" })).toBeVisible();
    await expect(card.getByRole("textbox")).toHaveCount(0);
    await page.screenshot({ path: info.outputPath("capture-off.png") });
    await press("Approve");
    await carriedOut();
  }
  await allowCapture(page);

  await test.step("A withdrawal that arrives late erases what the middleware stored meanwhile", async () => {
    const card = await askAgent(page, "A-1043");
    await expect(card).toBeVisible();
    await page.route("**/v1/consent*", (route) => route.abort());
    await press("Withdraw consent");
    await approveWithNoReason(card);
    await exported().toEqual(["A-1043 approve"]);
    await page.unroute("**/v1/consent*");
    await allowAgain();
    expect(await hers()).toEqual([]);
  });

  await test.step("Allowing capture again does not send what was done without it", async () => {
    const card = await askAgent(page, "A-1047");
    await expect(card).toBeVisible();
    await press("Withdraw consent");
    await page.getByText("Carrier’s record").click();
    await card.getByRole("button", { name: "Escalate instead" }).click();
    await press("Escalate");
    await carriedOut();
    await allowAgain();
    await press("Reopen");
    await press("Deny refund");
    await exported().toEqual(["A-1047 undo deny"]);
  });

  await test.step("An undone decision is exported and erased, and jams nothing afterwards", async () => {
    await press("Reopen");
    await approveInstead(await askAgent(page, "A-1041"), "third late delivery");
    await exported().toEqual(["A-1047 undo deny undo", "A-1041 approve"]);
    await page.getByRole("link", { name: "Preferences and data" }).click();
    await press("Delete all of it");
    await press("Delete for good");
    await expect(page.getByText("All of it is deleted.")).toBeVisible();
    expect((await demo.traces()).filter(inQueue)).toEqual([]);

    await allowAgain();
    await page.goBack();
    await press("Reopen");
    await press("Deny refund");
    await exported().toEqual(["A-1041 undo deny"]);
    await expect(page.getByRole("button", { name: "Capture is on" })).toBeVisible();
  });

  await test.step("Two tabs neither double a decision nor lose one, and a reopening needs no consent", async () => {
    const other = await page.context().newPage();
    const pressThere = (name) => other.getByRole("button", { name, exact: true }).click();
    const stored = () => expect.poll(async () => (await hers()).filter(({ caseId }) => caseId === "A-1045"));
    const open = (orderId) => page.getByRole("link", { name: orderId }).click();
    await other.goto("/orders/A-1045");
    await open("A-1045");
    await press("Approve refund");
    await stored().toMatchObject([{ decided: { decision: "approve" } }]);
    await pressThere("Approve refund");
    await expect(other.getByText("has already decided this refund")).toBeVisible();

    await pressThere("Reopen");
    await stored().toMatchObject([{ decided: null }]);
    await open("A-1041");
    await expect(page.getByText("Denied by")).toBeVisible();
    await open("A-1045");
    await press("Approve refund");
    await stored().toMatchObject([{ decided: { decision: "approve" }, notEvidence: null }]);

    await press("Withdraw consent");
    await press("Reopen");
    await stored().toMatchObject([{ notEvidence: "reopened" }]);
  });
});
