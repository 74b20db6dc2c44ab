import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const FOLDERS = ["packages", "db", "test", "apps/demo-refunds/simulation"];

function testsIn(folder: string): string[] {
  return readdirSync(`${import.meta.dirname}/${folder}`, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testsIn(path);
    return /\.test\.tsx?$/.test(path) ? path : [];
  });
}
const allFiles = FOLDERS.flatMap(testsIn);

/** These need Python, a downloaded model or another framework. `npm run test:slow` runs them. */
const isSlow = (file: string) => file.includes(".slow.test.");
const files = allFiles.filter((file) => !isSlow(file));

/**
 * Replacing a module, the environment or OpenTelemetry's providers cannot be undone for the files that follow. Nor can
 * importing drizzle-kit, which adds to `Array.prototype`.
 */
const needsOwnProcess = (file: string) =>
  /vi\.(mock|doMock|resetModules)\(|@vitest-environment|\.setGlobal\w+\(|"drizzle-kit\//.test(
    readFileSync(`${import.meta.dirname}/${file}`, "utf8"),
  );

const common = {
  setupFiles: "test/restore.ts",
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 60_000 } },
  maxWorkers: 2,
  // The embedded database is WebAssembly, whose start-up code V8 would optimize again in every worker.
  execArgv: ["--wasm-tiering-budget=50000000"],
};

export default defineConfig({
  test: {
    globalSetup: "test/global-setup.ts",
    projects: [
      { test: { ...common, name: "alone", include: files.filter(needsOwnProcess) } },
      // Loading the libraries takes longer than most files' tests, so these share their processes.
      { test: { ...common, name: "shared", include: files.filter((file) => !needsOwnProcess(file)), isolate: false } },
      { test: { ...common, name: "slow", include: allFiles.filter(isSlow) } },
    ],
  },
});
