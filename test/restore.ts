import { afterAll, vi } from "vitest";
import { giveUp, processWrites } from "../packages/agent/src/pending-writes.ts";

// The next file may run in the same process.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs();
  giveUp(processWrites);
});
