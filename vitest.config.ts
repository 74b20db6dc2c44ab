import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,db,test}/**/*.test.{ts,tsx}", "apps/*/simulation/*.test.ts"],
    globalSetup: "test/global-setup.ts",
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // The embedded database is WebAssembly, whose start-up code V8 would optimize again in every worker.
    execArgv: ["--wasm-tiering-budget=50000000"],
  },
});
