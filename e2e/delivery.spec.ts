import { expect } from "@playwright/test";
import { allowCapture } from "./demo.ts";
import { openClaim, press, test } from "./kit/host.ts";

const cases = (host) => expect.poll(async () => (await host.decisions()).map(({ caseId }) => caseId));
const waiting = (page, count) => expect(page.getByRole("button", { name: `${count} change` })).toBeVisible();

async function decide(page, host, id) {
  await openClaim(page, host, id);
  await press(page, "Query it myself");
}

test.beforeEach(async ({ page, host }) => {
  await openClaim(page, host, "c1");
  await allowCapture(page);
});

test("a decision made offline is sent when the network is back", async ({ page, context, host }) => {
  await context.setOffline(true);
  await press(page, "Query it myself");
  await waiting(page, 1);
  await context.setOffline(false);
  await cases(host).toEqual(["c1"]);
  await expect(page.getByRole("button", { name: "Capture is on" })).toBeVisible();
});

test("with the runtime down, decisions survive a reload and a closed tab, and go as one batch", async ({
  page,
  context,
  host,
}) => {
  host.down = true;
  await decide(page, host, "c1");
  await waiting(page, 1);
  await page.reload();
  await decide(page, host, "c2");
  await waiting(page, 2);
  await page.close();

  const tomorrow = await context.newPage();
  await openClaim(tomorrow, host, "c3");
  await waiting(tomorrow, 2);
  host.down = false;
  await cases(host).toEqual(["c1", "c2"]);
  expect(host.posted).toHaveLength(1);
});

test("decisions made just before the tab closes are sent, as many as keepalive allows", async ({
  page,
  context,
  host,
}) => {
  // With its timers stopped, the page can only send as it closes.
  await page.evaluate(() => Object.assign(window, { setTimeout() {} }));
  const reason = "遅".repeat(10_000);
  for (const id of ["c1", "c2", "c3"]) {
    await decide(page, host, id);
    await page.evaluate((reason) => window.decision.explain({ reason }), reason);
  }
  expect(host.posted).toEqual([]);
  await page.close();
  const reasons = async () => (await host.decisions()).map((trace) => [trace.caseId, trace.reason === reason]).sort();
  await expect.poll(reasons).toEqual([
    ["c1", false],
    ["c2", false],
    ["c3", true],
  ]);

  await openClaim(await context.newPage(), host, "c4");
  await expect.poll(reasons).toEqual([
    ["c1", true],
    ["c2", true],
    ["c3", true],
  ]);
});

test("an IndexedDB that another tab blocks does not stop delivery, and is reported", async ({
  page,
  context,
  host,
}) => {
  await page.evaluate(async () => {
    // This connection ignores `versionchange`, so the upgrade waits for ever, and every `open` behind it.
    window.held = indexedDB.open("overrule");
    await new Promise((resolve) => window.held.addEventListener("success", resolve));
    indexedDB.open("overrule", 2);
  });
  const other = await context.newPage();
  const reported = other.waitForEvent("console", (message) => message.text().includes("IndexedDB"));
  await decide(other, host, "c2");
  await cases(host).toEqual(["c2"]);
  await reported;
});

test("a refused trace does not block the rest", async ({ page, host }) => {
  host.down = true;
  for (const id of ["c1", "x".repeat(300), "c2"]) await decide(page, host, id);
  await waiting(page, 3);
  host.down = false;
  await cases(host).toEqual(["c1", "c2"]);
  await press(page, "Capture is on");
  await expect(page.getByText("The server refused 1 change.")).toBeVisible();
});

test("withdrawing consent empties the outbox, in every tab", async ({ page, context, host }) => {
  host.down = true;
  await decide(page, host, "withdrawn");
  const other = await context.newPage();
  await openClaim(other, host, "c2");
  await waiting(other, 1);
  await press(page, "Withdraw consent");
  await expect(other.getByRole("button", { name: "Capture is off" })).toBeVisible();

  host.down = false;
  await press(other, "Change");
  await allowCapture(other);
  await press(other, "Query it myself");
  await cases(host).toEqual(["c2"]);
});

test("waiting traces outlast an expired session, and never go under another person's", async ({
  page,
  context,
  host,
}) => {
  await context.clearCookies();
  await press(page, "Query it myself");
  await press(page, "1 change waiting");
  await expect(page.getByText("Sign in again to send them.")).toBeVisible();

  await host.signIn(context, "bo");
  const other = await context.newPage();
  await openClaim(other, host, "bos");
  await allowCapture(other);
  await press(other, "Query it myself");
  await cases(host).toEqual(["bos"]);
  await expect(page.getByText("Someone else has signed in.")).toBeVisible();

  await host.signIn(context, "ada");
  await page.reload();
  await cases(host).toEqual(["bos", "c1"]);
  expect(host.posted.map(({ by, traces }) => [by, traces[0].caseId])).toEqual([
    ["bo", "bos"],
    ["ada", "c1"],
  ]);
});
