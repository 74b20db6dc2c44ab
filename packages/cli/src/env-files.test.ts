import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, expect, it } from "vitest";
import { scratchPath } from "../../../test/databases.ts";

// The loader keeps the first environment that it sees, so each case needs a process. A small bundle starts quickly.
const folder = scratchPath();
beforeAll(() => {
  mkdirSync(folder);
  const files = {
    ".env": 'DB_HOST=db.test\nDATABASE_URL="postgres://shared@db.test/shop"\nOVERRULE_MODEL=shared',
    ".env.local": 'HOST=local.test\nexport DATABASE_URL="postgres://me@$HOST/shop?schema=public" # mine',
    ".env.development": "OVERRULE_MODEL=development",
    ".env.production": "OVERRULE_MODEL=production",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const contents = `import { loadEnvFiles } from "./env-files.ts";
    console.log(JSON.stringify({ notice: loadEnvFiles(process.cwd()), ...process.env }));`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  buildSync({ stdin, bundle: true, platform: "node", outfile: join(folder, "load.cjs") });
});
const loaded = (env) => JSON.parse(execFileSync(process.execPath, ["load.cjs"], { cwd: folder, env }));

it("reads the files in Next.js's order, and expands variables", () => {
  expect(loaded({})).toMatchObject({
    notice: "Using DATABASE_URL from .env.local.",
    DATABASE_URL: "postgres://me@local.test/shop?schema=public",
    OVERRULE_MODEL: "development",
  });
  expect(loaded({ NODE_ENV: "production" }).OVERRULE_MODEL).toBe("production");
});

it("lets the environment choose the data, whichever variable a file sets", () => {
  const env = loaded({ OVERRULE_DATA_DIR: "scratch", OVERRULE_MODEL: "mine" });
  expect(env).toMatchObject({ OVERRULE_DATA_DIR: "scratch", OVERRULE_MODEL: "mine", DB_HOST: "db.test" });
  expect([env.DATABASE_URL, env.notice, env.__NEXT_PROCESSED_ENV]).toEqual([undefined, undefined, undefined]);
});
