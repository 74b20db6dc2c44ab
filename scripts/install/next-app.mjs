import assert from "node:assert/strict";
import { once } from "node:events";
import { cp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { chromium, expect as expectAtOnce } from "@playwright/test";
import { installedChromium } from "../chromium.mjs";

/** @typedef {import("./project.mjs").Project} Project */

const PATIENCE_MS = 120_000;
const expect = expectAtOnce.configure({ timeout: PATIENCE_MS });
const REASON = "delivered more than 30 days ago";

/** Makes the project a new Next.js app with the three files. @param {Project} project @param {string[]} toAdd */
export async function makeNextApp({ folder, manager, run, add, overrule }, toAdd) {
  const choices = ["--ts", "--app", "--empty", "--no-tailwind", "--no-linter", "--skip-install", "--disable-git"];
  await rm(join(folder, "package.json"));
  await run("npx", "--yes", "create-next-app@latest", ".", "--yes", `--use-${manager}`, ...choices);
  await add(...toAdd);
  await overrule("init");
  await cp(new URL("extra", import.meta.url), folder, { recursive: true });
}

/** @param {Project} project @param {NodeJS.ProcessEnv} settings @param {(address: string) => Promise<unknown>} work */
async function whileServing({ start }, settings, work) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  const server = start("node_modules/.bin/next", ["start", "--hostname", "127.0.0.1", "--port", `${port}`], settings);
  const exited = once(server, "exit");
  const address = `http://127.0.0.1:${port}`;
  try {
    await expect(async () => assert((await fetch(`${address}/api/overrule/healthz`)).ok)).toPass({
      timeout: PATIENCE_MS,
    });
    await work(address);
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}

/** A correction is captured, becomes a lesson, and changes the next proposal. @param {Project} project @param {string} address */
async function goRoundTheLoop({ overrule }, address) {
  await inChromium(async (page) => {
    const click = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).click();
    await page.goto(`${address}/overrule`);
    await click("Allow capture");
    await expect(page.getByRole("button", { name: "Withdraw consent" })).toBeVisible();
    await click("Ask the agent");
    await expect(page.locator(".ovr-card")).toHaveCSS("background-color", "rgb(255, 255, 255)");
    await click("Reject");
    await page.getByLabel("Why reject it?").fill(REASON);
    const stored = page.waitForResponse(/\/v1\/reviews$/);
    await click("Reject");
    await stored;
    const { proposed, decided, reason } = JSON.parse(await overrule("traces", "export"));
    assert.deepEqual([proposed.decision, decided, reason], ["refund_order", { decision: "(no call)" }, REASON]);

    await overrule("distill", "--once");
    const [lesson] = JSON.parse(await overrule("lessons", "list", "--json"));
    await overrule("lessons", "approve", lesson.id, "--as", "Ada", "--accept-thin");

    await page.goto(`${address}/installed-react`);
    await page.getByRole("link", { name: "Results" }).click();
    await expect(page.locator(".recharts-surface").first()).toBeVisible();
    await click("Ask the agent");
    await expect(page.getByText("A lesson tells me not to refund it.")).toBeVisible();
  });
}

/** The local embedding model runs from inside the app's bundle. It is downloaded once. @param {string} address */
async function recallByMeaning(address) {
  /** @param {string} path @param {object} input @returns {Promise<any>} */
  async function post(path, input) {
    const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify(input)];
    const response = await fetch(`${address}/api/overrule/v1/${path}`, { method: "POST", headers, body });
    if (!response.ok) assert.fail(await response.text());
    return response.json();
  }
  const kind = "support";
  const note = { text: "Never promise a delivery date.", when: "a customer asks when their parcel will arrive" };
  const { lesson } = await post("lessons", { kind, lesson: { trigger: [], action: { decision: null }, note } });
  await post("lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true });
  const recall = await post("recall", { kind, request: "How long until my package gets here?", waitForModel: true });
  assert.deepEqual([recall.notesComparedBy, recall.lessons[0]?.id], ["meaning", lesson.id]);
}

/** Fails on an error in the page too. @param {(page: import("@playwright/test").Page) => Promise<void>} work */
async function inChromium(work) {
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await work(page);
    assert.deepEqual(await page.pageErrors(), []);
  } finally {
    await browser.close();
  }
}

/** The app builds with its type check, lets nobody in as deployed, and learns when it is tried. @param {Project} project */
export async function checkNextApp(project) {
  await project.run(project.manager, "run", "build");
  await whileServing(project, {}, async (address) => {
    assert.equal((await fetch(`${address}/api/overrule/v1/traces`)).status, 401);
    assert.equal((await fetch(`${address}/api/overrule/agent`, { method: "POST" })).status, 401);
  });
  await whileServing(project, { TRY_OVERRULE: "1" }, async (address) => {
    await goRoundTheLoop(project, address);
    await recallByMeaning(address);
  });
}
