import { once } from "node:events";
import { createServer } from "node:http";
import { basename } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { test as base, expect } from "@playwright/test";
import { build } from "esbuild";
import { createOverrule } from "overrule/server";
import { lastValueFrom, toArray } from "rxjs";
import { onePerWorker } from "../data-folder.ts";
import { ClaimsAgent, caseOf, claim } from "./claim.ts";
import { ShopAgent, shop } from "./shop.ts";

/** A small product on the public entry points: its pages, two agents behind the middleware, and the runtime. */
async function startHost(folder) {
  const host = { down: false, tenant: "", posted: [], shopRuns: [], agentDown: false };
  const personOf = (request) => request.headers.get("cookie")?.match(/person=(\w+)/)?.[1];
  const overrule = createOverrule({
    kinds: [claim],
    agents: [shop],
    database: { folder },
    transcription: async (recording) =>
      process.env.WHISPER
        ? (await import("../../test/whisper.ts")).whisper(recording)
        : "Never promise a delivery date.",
    identify(request) {
      const person = personOf(request);
      return (
        person && {
          tenant: host.tenant,
          person,
          staff: person === "staffer",
          roles: ["capture", ...(person === "reviewer" ? [person] : [])],
        }
      );
    },
  });

  async function runAgent(request, agent, options) {
    const input = await request.json();
    if (options.agent) host.shopRuns.push(input);
    const events = await lastValueFrom(
      overrule
        .middleware({ request, ...options })(input, agent)
        .pipe(toArray()),
    );
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }

  const files = new Map();
  async function page(name, person) {
    host[name] ??= build({
      entryPoints: [`e2e/kit/${name}.tsx`],
      outdir: "unused",
      write: false,
      bundle: true,
      splitting: true,
      format: "esm",
      jsx: "automatic",
      external: ["*.woff", "*.woff2", "*.ttf"],
      logLevel: "error",
    });
    for (const { path, contents } of (await host[name]).outputFiles) files.set(basename(path), contents);
    const html = `<!doctype html><html lang="en" style="color-scheme: light dark"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Claims</title>
      <link rel="stylesheet" href="/${name}.css"><body data-person="${person}"><div id="root"></div>
      <script type="module" src="/${name}.js"></script>`;
    return new Response(html, { headers: { "content-type": "text/html" } });
  }

  async function serve(request) {
    const [, name] = new URL(request.url).pathname.split("/");
    if (name === "agent")
      return runAgent(request, new ClaimsAgent(), {
        kind: claim,
        case: ({ messages }) => caseOf(messages.at(-1).content),
      });
    if (name === "shop")
      return host.agentDown
        ? new Response("Bad gateway", { status: 502 })
        : runAgent(request, new ShopAgent(), { agent: shop, staffChat: true });
    if (name === "overrule") {
      if (host.down) return new Response("Bad gateway", { status: 502 });
      if (request.url.endsWith("/traces"))
        host.posted.push({ by: personOf(request), ...(await request.clone().json()) });
      return overrule.handler(request);
    }
    if (["approvals", "approvals-copilotkit", "bare", "chat", "copilotkit", "mine"].includes(name))
      return page(name, personOf(request));
    const type = name.endsWith(".js") ? "text/javascript" : "text/css";
    return new Response(files.get(name), { status: files.has(name) ? 200 : 404, headers: { "content-type": type } });
  }

  const server = createServer(getRequestListener(serve, { overrideGlobalObjects: false })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const admin = (...args) => overrule.client(host.tenant)(...args);
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}`,
    admin,
    distill: () => overrule.distill({ tenant: host.tenant }),
    decisions: async () => (await admin("GET /v1/traces", { only: "decided" })).traces,
    signIn: (context, value) => context.addCookies([{ name: "person", value, url: host.url }]),
    close: () => Promise.all([server.close().closeAllConnections(), overrule.close()]),
  });
}

export const test = base.extend({
  sharedHost: onePerWorker(startHost),

  /** A tenant of its own, with Ada signed in. No page may throw. */
  host: async ({ sharedHost: host, context }, use) => {
    Object.assign(host, { down: false, tenant: crypto.randomUUID(), posted: [], shopRuns: [], agentDown: false });
    await host.admin("GET /v1/kinds", {});
    await host.signIn(context, "ada");
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    await context.route(
      (url) => url.origin !== host.url,
      (route) => route.abort(),
    );
    await use(host);
    expect(faults).toEqual([]);
  },
});

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

export async function openClaim(page, host, id) {
  await page.goto(`${host.url}/bare#${id}`);
  await expect(page.getByRole("heading", { name: `Claim ${id}` })).toBeVisible();
}
