import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { spellingsOf } from "./add-files.ts";
import { type NextApp, upwards } from "./next-app.ts";

/** What the three files and Overrule import, each with what to ask for. Under Overrule's name a registry has someone else's package, if any. */
const PACKAGES = { overrule: "<Overrule's tarball or git URL>", zod: "zod@4", "@ag-ui/client": "@ag-ui/client@1" };

const INSTALLERS = { "pnpm-lock.yaml": "pnpm add", "yarn.lock": "yarn add", "bun.lock": "bun add" };

/** What is left for the person to do, in order. */
export function nextSteps({ folder, router }: NextApp) {
  const isNear = (path: string) => upwards(folder).some((above) => existsSync(join(above, path)));
  const missing = Object.entries(PACKAGES).flatMap(([name, wanted]) => (isNear(`node_modules/${name}`) ? [] : wanted));
  const installer = Object.entries(INSTALLERS).find(([lock]) => isNear(lock))?.[1] ?? "npm install";
  const isIgnored = spawnSync("git", ["check-ignore", "--quiet", ".overrule/"], { cwd: folder }).status === 0;
  const hasLayout = spellingsOf(`${router}/layout`).some((name) => existsSync(join(folder, name)));
  return [
    missing.length > 0 && `Install what the files need: ${installer} ${missing.join(" ")}`,
    !isIgnored && "Add .overrule/ to .gitignore. It is the embedded database's folder.",
    !hasLayout && `Give the page a root layout: add ${router}/overrule/layout.tsx.`,
    'Start `next dev`, open /overrule, allow capture, ask the agent, and reject its refund with the reason "delivered more than 30 days ago".',
    "Run `npx --no-install overrule distill --once` and `npx --no-install overrule review`, approve the lesson, and ask the agent again.",
    "Put your own session, agent and tools in place of the stand-ins. Until then, a production build captures nothing.",
  ].filter((step) => step !== false);
}
