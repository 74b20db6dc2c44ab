import { fileURLToPath } from "node:url";
import { Command } from "../command.ts";
import { print, printJson } from "../output.ts";
import { addFiles } from "./add-files.ts";
import { nextAppIn } from "./next-app.ts";
import { nextSteps } from "./next-steps.ts";

/** From the built CLI, in dist/. */
const TEMPLATES = fileURLToPath(new URL("../templates/app", import.meta.url));

export const init = new Command("init")
  .description("add a server route, a page and a stand-in agent to a Next.js app, overwriting nothing")
  .argument("[folder]", "the app's folder", ".")
  .shared("json")
  .examples("overrule init", "overrule init apps/web")
  .action(async (folder: string, { json }: { json?: boolean }) => {
    const app = nextAppIn(folder);
    const { added, kept } = await addFiles(app, TEMPLATES);
    const steps = nextSteps(app);
    if (json) return printJson({ added, kept, steps });
    for (const path of added) await print(`Added ${path}`);
    for (const path of kept) await print(`Kept ${path}, which was there already`);
    await print(`\nNext:\n${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}`);
  });
