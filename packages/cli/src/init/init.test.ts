import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { addFiles } from "./add-files.ts";
import { nextAppIn } from "./next-app.ts";
import { nextSteps } from "./next-steps.ts";

const NEXT = { "package.json": '{ "dependencies": { "next": "16" } }', "tsconfig.json": "" };
const FILES = ["overrule/stand-ins.ts", "api/overrule/[...path]/route.ts", "overrule/page.tsx"];

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "overrule-init-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
const init = (folder) => addFiles(nextAppIn(folder), "templates/app");
const read = (...path) => readFileSync(join(...path), "utf8");

it.each(["app", "src/app"])("adds the three files to %s, and nothing on a second run", async (router) => {
  const folder = folderWith({ ...NEXT, [`${router}/layout.tsx`]: "" });
  const paths = FILES.map((file) => `${router}/${file}`);
  expect(await init(folder)).toEqual({ added: paths, kept: [] });
  for (const file of FILES) expect(read(folder, router, file)).toBe(read("templates/app", file));
  expect(await init(folder)).toEqual({ added: [], kept: paths });
});

it("keeps a file of the app's own, also where its ending differs", async () => {
  const folder = folderWith({ ...NEXT, "app/overrule/stand-ins.ts": "mine", "app/overrule/page.jsx": "mine" });
  expect(await init(folder)).toEqual({
    added: ["app/api/overrule/[...path]/route.ts"],
    kept: ["app/overrule/stand-ins.ts", "app/overrule/page.jsx"],
  });
  expect(read(folder, "app/overrule/stand-ins.ts")).toBe("mine");
});

it.each([
  ["There is no Next.js app", {}],
  ["There is no Next.js app", { ...NEXT, "package.json": "{}", "app/layout.tsx": "" }],
  ["package.json cannot be read", { "package.json": "{" }],
  ["add src/app/layout.tsx", { ...NEXT, "src/pages/index.tsx": "" }],
  ["no tsconfig.json", { "package.json": NEXT["package.json"], "app/layout.js": "" }],
])("refuses a folder in which the files would not work: %s", (message, files) => {
  expect(() => nextAppIn(folderWith(files))).toThrow(message);
});

it("names only the steps that are left, with the monorepo's own package manager", () => {
  const web = Object.fromEntries(Object.entries(NEXT).map(([path, text]) => [`web/${path}`, text]));
  const root = folderWith({ ...web, "web/app/page.tsx": "", "pnpm-lock.yaml": "", "node_modules/overrule/x": "" });
  expect(nextSteps(nextAppIn(join(root, "web"))).join("\n")).toMatch(
    /pnpm add zod@4 @ag-ui\/client@1\n.*\.gitignore.*\n.*root layout/,
  );

  const installed = ["overrule", "zod", "@ag-ui/client"].map((name) => [`node_modules/${name}/x`, ""]);
  const ready = folderWith({
    ...NEXT,
    ...Object.fromEntries(installed),
    "app/layout.tsx": "",
    ".gitignore": ".overrule/",
  });
  execFileSync("git", ["init", "--quiet"], { cwd: ready });
  expect(nextSteps(nextAppIn(ready))[0]).toContain("next dev");
});
