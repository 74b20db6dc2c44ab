import { defineConfig } from "@playwright/test";
import { installedChromium } from "./scripts/chromium.mjs";

// No journey downloads a model.
process.env.OVERRULE_EMBEDDINGS = "off";

export default defineConfig({
  testDir: "e2e",
  outputDir: "test-results/e2e",
  workers: 1,
  projects: [
    { name: "journeys", testIgnore: "console/**" },
    { name: "console", testDir: "e2e/console" },
  ],
  timeout: 300_000,
  expect: { timeout: 40_000 },
  reporter: [["list"], ...(process.env.PLAYWRIGHT_JSON_OUTPUT_FILE ? [["json"] as const] : [])],
  use: {
    viewport: { width: 1360, height: 820 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    // Without one, Playwright's own Chromium is used; `npm test` downloads it.
    launchOptions: { executablePath: installedChromium() },
  },
});
