import { rmSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { runCli, startCli } from "../test/cli.ts";
import { violationsOn } from "./axe.ts";
import { withDatabase } from "./data-folder.ts";

const env = {};
let server;

test.beforeAll(async () => {
  env.OVERRULE_DATA_DIR = await withDatabase();
  server = startCli(env, "serve", "--port", "0");
});
test.afterAll(async () => {
  server.child.kill("SIGKILL");
  await server.done;
  rmSync(env.OVERRULE_DATA_DIR, { recursive: true });
});

test("a new user signs in to `overrule serve` as it says, and is out once the key is revoked", async ({
  page,
  context,
}, info) => {
  await expect.poll(() => server.output.stdout, { timeout: 90_000 }).toContain("keys create");
  const [url] = server.output.stdout.match(/http\S+/);
  const told = server.output.stdout.match(/keys create.*/)[0].match(/"[^"]*"|\S+/g);
  const cli = async (...args) => (await runCli(env, ...args)).stdout.trim();
  const key = await cli(...told.map((word) => word.replace('"Your Name"', "Ada <b>Lovelace")));

  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
  await page.exposeFunction("onViolation", (directive) => trouble.push(directive));
  await page.addInitScript(() =>
    document.addEventListener("securitypolicyviolation", (event) => window.onViolation(event.violatedDirective)),
  );
  async function inspect(name) {
    await page.screenshot({ path: info.outputPath(`${name}.png`), caret: "initial" });
    expect(await violationsOn(page)).toEqual([]);
  }
  async function signIn(label, text) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  }

  expect((await page.goto(url)).headers()["content-security-policy"]).toContain("default-src 'none'");
  await signIn("Key", "ovr_guess");
  await expect(page.getByRole("alert")).toHaveText("That key is unknown, revoked or expired.");
  await inspect("sign-in");

  await signIn("Key", key);
  await expect(page.getByRole("banner").first()).toContainText("Ada <b>Lovelace");
  const [cookie] = await context.cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Strict" });
  expect(cookie.value).not.toContain(key.slice(4));
  const inbox = page.waitForResponse(/\/v1\/inbox$/);
  await page.reload();
  expect((await inbox).status()).toBe(200);
  await expect(page.getByRole("navigation")).toContainText("Inbox");
  await inspect("console");

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByLabel("Key")).toBeVisible();
  expect(await context.cookies()).toEqual([]);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 380, height: 720 });
  const shared = await cli("keys", "create", "--role", "admin");
  await signIn("Key", shared);
  await expect(page.getByLabel("Your name")).toBeFocused();
  await inspect("name");
  await signIn("Your name", "Grace");
  await expect(page.getByRole("banner").first()).toContainText("Grace");

  const line = (await cli("keys", "list")).split("\n").find((one) => one.includes(`…${shared.slice(-4)}`));
  expect(await cli("keys", "revoke", line.split(" ")[0])).toContain("revoked");
  await expect(page.getByText("its key was revoked")).toBeVisible();
  expect(trouble).toEqual([]);
});
