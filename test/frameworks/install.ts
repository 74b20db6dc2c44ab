import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const FOLDER = import.meta.dirname;

/** The AI SDK 7 and Mastra need Node 22. */
export const NODE_22 = join(FOLDER, "node_modules/node/bin/node");

/** Installs this folder's packages, unless they are as its lock file says. */
export function installFrameworks() {
  const [lock, installed] = [
    readFileSync(join(FOLDER, "package-lock.json"), "utf8"),
    join(FOLDER, "node_modules/.installed"),
  ];
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  execFileSync("npm", ["ci", "--prefer-offline"], { cwd: FOLDER, shell: process.platform === "win32" });
  writeFileSync(installed, lock);
}

/** Imports a package of this folder. Vite would resolve a literal name before it is installed. */
export const importFramework = (name) => import(/* @vite-ignore */ name);
