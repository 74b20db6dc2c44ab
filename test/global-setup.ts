import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStore } from "@overrule/runtime";

/** An embedded database takes seconds to create and a moment to copy, so tests copy this one. */
export default async function setUp(project) {
  const scratch = mkdtempSync(join(tmpdir(), "overrule-test-"));
  await (await openStore({ folder: join(scratch, "template") })).close();
  project.provide("scratch", scratch);
  // Not `rmSync`: Vitest is timing the last worker's exit meanwhile, and must stay free to see it.
  return () => rm(scratch, { recursive: true, force: true });
}
