import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { jsonLines, runCli } from "../test/cli.ts";
import { freePort } from "../test/free-port.ts";
import { withDatabase } from "./data-folder.ts";

/** Runs what `npm start` runs, in a process group of its own, as a terminal would. */
export function npmStart(env) {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(DATABASE_URL$|OVERRULE_MODEL)/.test(name)),
  );
  const child = spawn(process.execPath, ["scripts/start.mjs"], { env: { ...inherited, ...env }, detached: true });
  const run = { child, output: "", closed: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      run.output += text;
    });
  }
  return run;
}

export const test = base.extend({
  /** The production build with an empty database, not yet started. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => {
    const env = { OVERRULE_DATA_DIR: await withDatabase(), PORT: String(await freePort()) };
    let run;
    const demo = {
      env,
      url: `http://127.0.0.1:${env.PORT}`,
      async start(moreEnv = {}) {
        run = npmStart({ ...env, ...moreEnv });
        const isUp = () => run.output.includes(`The demo is at ${demo.url}`);
        await expect
          .poll(() => isUp() || run.child.exitCode !== null, { timeout: 150_000, intervals: [100] })
          .toBe(true);
        expect(isUp(), run.output).toBe(true);
      },
      /** Ctrl-C. It returns once every process that shares the output has ended. */
      async stop() {
        if (run?.child.exitCode === null) process.kill(-run.child.pid, "SIGINT");
        return (await run?.closed)?.[0];
      },
      traces: async (kind = "refund") => jsonLines((await runCli(env, "traces", "export", "--kind", kind)).stdout),
    };
    await use(demo);
    await demo.stop();
    rmSync(env.OVERRULE_DATA_DIR, { recursive: true, force: true });
  },

  /** Signs someone in, in a browser of their own. No page may throw, or make a request beyond the demo's host. */
  signIn: async ({ browser, demo, viewport }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (job) => {
      const context = await browser.newContext({ baseURL: demo.url, viewport });
      contexts.push(context);
      context.on("request", (request) => request.url().startsWith(demo.url) || faults.push(request.url()));
      context.on("weberror", (error) => faults.push(error.error().message));
      const page = await context.newPage();
      await page.goto("/");
      await page.getByRole("button", { name: `, ${job}` }).click();
      await expect(page.getByRole("link", { name: "Switch person" })).toBeVisible();
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

/** Opens an order from the queue and asks the agent. Returns the card with its proposal. */
export async function askAgent(page, orderId) {
  await page.getByRole("navigation", { name: "Queue" }).getByRole("link", { name: orderId }).click();
  await expect(page.getByText(`Order ${orderId}`, { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Review this refund" }).click();
  return page.getByRole("region", { name: "The agent’s proposal" });
}

export async function approveInstead(card, reason) {
  await card.getByRole("button", { name: "Approve instead" }).click();
  if (reason) await card.getByLabel("Why approve?").fill(reason);
  await card.getByRole("button", { name: "Approve", exact: true }).click();
}

export async function allowCapture(page) {
  await page.getByRole("button", { name: "Allow capture" }).click();
  await expect(page.getByRole("button", { name: "Withdraw consent" })).toBeVisible();
}
