import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStore } from "@overrule/runtime";
import { createDatabase, dropDatabase } from "./postgres-server.ts";
import { templateFolder } from "./template.ts";

const openOnce = async (location) => (await openStore(location)).close();

/** Makes the empty databases that tests copy, and a folder for their files. */
export default async function setUp(project) {
  // Workers and the processes that they start inherit this, so no test downloads a model unless it asks to.
  process.env.OVERRULE_EMBEDDINGS = "off";
  const scratch = mkdtempSync(join(tmpdir(), "overrule-test-"));
  const database = process.env.TEST_DATABASE_URL && (await createDatabase());
  if (database) await openOnce({ url: database.url });
  project.provide("scratch", scratch);
  project.provide("templateDatabase", database?.name);
  project.provide("templateFolder", await templateFolder((folder) => openOnce({ folder })));
  // Not `rmSync`: Vitest is timing the last worker's exit meanwhile, and must stay free to see it.
  return () => Promise.all([rm(scratch, { recursive: true, force: true }), database && dropDatabase(database.name)]);
}
