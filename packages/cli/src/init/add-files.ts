import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { NextApp } from "./next-app.ts";

const FILES = ["overrule/stand-ins.ts", "api/overrule/[...path]/route.ts", "overrule/page.tsx"];

/** Next.js takes a page or a route with any of these endings, and refuses two at one address. */
export const spellingsOf = (stem: string) => ["ts", "tsx", "js", "jsx"].map((ending) => `${stem}.${ending}`);

/** Copies each of the three files from `templates` into the app, unless it has one of that name. */
export async function addFiles({ folder, router }: NextApp, templates: string) {
  const added: string[] = [];
  const kept: string[] = [];
  for (const file of FILES) {
    const path = `${router}/${file}`;
    const theirs = spellingsOf(path.replace(/\.\w+$/, "")).find((name) => existsSync(join(folder, name)));
    if (theirs) {
      kept.push(theirs);
      continue;
    }
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), await readFile(join(templates, file)), { flag: "wx" });
    added.push(path);
  }
  return { added, kept };
}
