import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

it("ships declarations that name no library but those of the public API", () => {
  const declarations = readdirSync("dist").filter((file) => file.endsWith(".d.ts"));
  const text = declarations.map((file) => readFileSync(`dist/${file}`, "utf8")).join("\n");
  const imported = [...text.matchAll(/(?:^import [^"]*|import\()"([^."][^"]*)"/gm)].map(([, name]) => name);
  expect([...new Set(imported)].sort(), "As `npm run build` wrote them").toEqual(["@ag-ui/client", "react", "zod"]);
});
