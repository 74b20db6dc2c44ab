import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const CACHE = join(root, "node_modules/.cache/overrule-templates");

const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder)).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));

/**
 * An empty data folder takes seconds to make and a moment to copy, so one is kept for as long as its sources stay the
 * same. `openOnce(folder)` makes it.
 */
export async function templateFolder(openOnce) {
  const hash = createHash("sha256");
  for (const file of [
    "package-lock.json",
    ...filesIn("db/migrations", /\.sql$/),
    ...filesIn("packages/runtime/src/store", /(?<!\.test)\.ts$/),
  ])
    hash.update(readFileSync(join(root, file)));
  const folder = join(CACHE, hash.digest("hex"));
  if (existsSync(folder)) return folder;

  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    await openOnce(draft);
    // Another run may have made it meanwhile.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
