import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStore } from "@overrule/runtime";

/** An embedded database takes seconds to create and a moment to copy, so tests copy this one. */
export default async function setUp(project) {
  const scratch = mkdtempSync(join(tmpdir(), "overrule-test-"));
  await (await openStore({ folder: join(scratch, "template") })).close();
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
