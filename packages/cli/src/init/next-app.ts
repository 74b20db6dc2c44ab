import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export interface NextApp {
  folder: string;
  /** The App Router's folder, from `folder`. */
  router: string;
}

/** The folder and each one above it, where a monorepo keeps its packages and its lock file. */
export const upwards = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...upwards(dirname(folder))];

function dependsOnNext(manifest: string) {
  try {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(manifest, "utf8"));
    return "next" in { ...dependencies, ...devDependencies };
  } catch (error) {
    throw new Error(`${manifest} cannot be read: ${(error as Error).message}. Fix it and run this again.`);
  }
}

/** The Next.js app in a folder. Throws where the three files would not work in it. */
export function nextAppIn(given: string): NextApp {
  const folder = resolve(given);
  const has = (path: string) => existsSync(join(folder, path));
  if (!has("package.json") || !dependsOnNext(join(folder, "package.json")))
    throw new Error(
      `There is no Next.js app in ${folder}. Run this in the folder whose package.json depends on next, or make an app with \`npx create-next-app\`.`,
    );
  // Next.js reads them in this order.
  const router = ["app", "src/app"].find(has);
  const pages = ["pages", "src/pages"].find(has);
  if (!router)
    throw new Error(
      pages
        ? `This app uses only the Pages Router, and the files need the App Router. The two can run side by side: add ${pages.replace("pages", "app")}/layout.tsx and run this again.`
        : "This app has neither app/ nor src/app/. Add app/layout.tsx and run this again.",
    );
  if (!has("tsconfig.json"))
    throw new Error(
      "This app has no tsconfig.json, and the files are TypeScript. It can run beside your JavaScript: copy jsconfig.json to tsconfig.json, or make an empty one for Next.js to fill in, and run this again.",
    );
  return { folder, router };
}
