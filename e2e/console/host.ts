import { once } from "node:events";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { test as base, expect } from "@playwright/test";
import { build } from "esbuild";
import { createOverrule, notifiers } from "overrule/server";
import { startMailServer } from "../../test/mail-server.ts";
import { violationsOn } from "../axe.ts";
import { onePerWorker } from "../data-folder.ts";
import { refund } from "./refund.ts";

const PEOPLE = {
  ravi: { name: "Ravi Menon", roles: ["reviewer"] },
  quinn: { name: "Quinn Adler", roles: ["reviewer"], qualified: ["loan"] },
  ada: { name: "Ada Okafor", roles: ["admin"] },
  maya: { name: "Maya Chen", roles: ["capture"] },
};

const HTML = `<!doctype html><html lang="en" style="color-scheme: light dark"><meta charset="utf-8">
  <meta name="viewport" content="width=device-width"><title>Review</title><link rel="stylesheet" href="/page.css">
  <body style="margin: 0; font-family: Inter, system-ui, sans-serif"><main style="height: 100dvh"></main>
  <script type="module" src="/page.js"></script>`;

/** A page that holds the console alone, and the runtime behind it. No distiller runs. */
async function startHost(folder) {
  const host = { down: false, tenant: "", ahead: 0 };
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const mail = await startMailServer();
  const overrule = createOverrule({
    kinds: [refund],
    database: { folder },
    now: () => new Date(Date.now() + host.ahead),
    nudges: {
      url: `${url}/overrule`,
      consoleUrl: `${url}/`,
      channels: { email: notifiers.email({ url: mail.url, from: "overrule@host.test" }) },
      rolesOf: ({ person }) => PEOPLE[person]?.roles ?? [],
    },
    identify(request) {
      const person = request.headers.get("cookie")?.match(/person=(\w+)/)?.[1];
      return person && { tenant: host.tenant, person, ...PEOPLE[person] };
    },
  });
  const { outputFiles } = await build({
    entryPoints: ["e2e/console/page.tsx"],
    outdir: folder,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    jsx: "automatic",
    logLevel: "error",
  });

  function serve(request) {
    const name = new URL(request.url).pathname.slice(1);
    if (name.startsWith("overrule/"))
      return host.down ? new Response("Bad gateway", { status: 502 }) : overrule.handler(request);
    if (name === "") return new Response(HTML, { headers: { "content-type": "text/html" } });
    const file = outputFiles.find(({ path }) => basename(path) === name);
    const type = name.endsWith(".js") ? "text/javascript" : "text/css";
    return new Response(file?.contents, { status: file ? 200 : 404, headers: { "content-type": type } });
  }

  server.on("request", getRequestListener(serve, { overrideGlobalObjects: false }));
  return Object.assign(host, {
    distill: () => overrule.distill({ tenant: host.tenant }),
    url,
    mails: mail.mails,
    /** Calls a route as the admin of the test's tenant. */
    admin: (...args) => overrule.client(host.tenant)(...args),
    signIn: (context, value) => context.addCookies([{ name: "person", value, url: host.url }]),
    /** `open(page, "lessons/L1/1")`. */
    open: (page, address = "") => page.goto(`${host.url}/#/${address}`),
    close: () => Promise.all([server.close().closeAllConnections(), overrule.close(), mail.close()]),
  });
}

/** Chooses the option with these words in a picker. */
export async function pick(within, label, option) {
  await within.getByRole("button", { name: label }).click();
  await within.getByRole("combobox", { name: "Search" }).fill(option);
  await within.getByRole("listbox").getByRole("option", { name: option, exact: true }).click();
}

async function throttle(page, rate) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
  let count = 0;
  await page.route("**/overrule/v1/**", async (route) => {
    // Unevenly, so that answers overtake each other.
    await setTimeout((count++ % 3) * 100 * rate);
    await route.fallback();
  });
}

export const test = base.extend({
  consoleHost: onePerWorker(startHost),

  /**
   * A tenant of its own, with Ravi, a reviewer, signed in. No page may throw.
   * THROTTLE=4 makes the page four times slower and its readings late, to find steps that race.
   */
  host: async ({ consoleHost: host, context, page }, use) => {
    if (process.env.THROTTLE) await throttle(page, Number(process.env.THROTTLE));
    Object.assign(host, { down: false, ahead: 0, tenant: crypto.randomUUID() });
    await host.admin("GET /v1/kinds", {});
    await host.signIn(context, "ravi");
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    await use(host);
    expect(faults).toEqual([]);
  },
});

/**
 * Checks the screen with axe in light and in dark, and that it fits a phone's width.
 * With SCREENSHOTS set to a folder, it saves the four views there.
 */
export async function look(page, name) {
  // The pause would hide a race.
  if (process.env.THROTTLE) return;
  const desktop = page.viewportSize();
  const save = async (view) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${view}.png`) });

  // A preview is dimmed while it loads, which would count as low contrast.
  const isDimmed = (preview) => preview.querySelector("dd, li") && getComputedStyle(preview).opacity !== "1";
  for (const preview of await page.locator(".ovr-preview").all())
    await expect.poll(() => preview.evaluate(isDimmed)).toBeFalsy();
  expect(await violationsOn(page, { within: ".ovr" })).toEqual([]);
  await save("light");
  await page.emulateMedia({ colorScheme: "dark" });
  // Only colours differ in the dark.
  expect(await violationsOn(page, { within: ".ovr", only: ["color-contrast", "link-in-text-block"] })).toEqual([]);
  await save("dark");

  await page.setViewportSize({ width: 390, height: 800 });
  await expect
    .poll(() => page.locator(".ovr-screen").evaluate((screen) => screen.scrollWidth - screen.clientWidth))
    .toBe(0);
  await save("phone-dark");
  await page.emulateMedia({ colorScheme: "light" });
  await save("phone-light");
  await page.setViewportSize(desktop);
}
