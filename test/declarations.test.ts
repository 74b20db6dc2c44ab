import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

it("ships declarations that name no library but those of the public API", () => {
  const declarations = readdirSync("dist").filter((file) => file.endsWith(".d.ts"));
  const text = declarations.map((file) => readFileSync(`dist/${file}`, "utf8")).join("\n");
  const imported = [...text.matchAll(/(?:^import [^"]*|import\()"([^."][^"]*)"/gm)].map(([, name]) => name);
  expect([...new Set(imported)].sort(), "As `npm run build` wrote them").toEqual(["@ag-ui/client", "react", "zod"]);
});

it("ships declarations that compile without skipLibCheck", () => {
  const entryPoints = ["index", "server", "agent", "learn", "react", "console"].map((name) => `dist/${name}.d.ts`);
  const options =
    "--ignoreConfig --noEmit --strict --skipLibCheck false --module nodenext --target es2023 --types node";
  const tsc = ["node_modules/typescript-native/bin/tsc", ...options.split(" "), ...entryPoints];
  const { stdout, status } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});
