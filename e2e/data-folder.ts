import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { expect } from "@playwright/test";
import { runCli } from "../test/cli.ts";
import { templateFolder } from "../test/template.ts";

// For the hosts that open it in this process. V8 would spend seconds optimizing the embedded database's start-up code.
setFlagsFromString("--wasm-tiering-budget=50000000");

/** Puts an empty database into a folder, which spares the seconds of a first start. */
export async function withDatabase(folder = mkdtempSync(join(tmpdir(), "overrule-e2e-"))) {
  const template = await templateFolder(async (OVERRULE_DATA_DIR) =>
    expect(await runCli({ OVERRULE_DATA_DIR }, "keys", "list")).toMatchObject({ code: 0 }),
  );
  cpSync(template, folder, { recursive: true });
  return folder;
}

/** A Playwright fixture that starts a host on a data folder of its own, once for each worker. */
export const onePerWorker = (startHost) => [
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async ({}, use) => {
    const folder = await withDatabase();
    const host = await startHost(folder);
    await use(host);
    await host.close();
    rmSync(folder, { recursive: true, force: true });
  },
  { scope: "worker" },
];
