import { OverruleError } from "@overrule/core";

/**
 * Loads a package that reads files of its own, which a host's bundler would leave behind. Bundlers follow an imported
 * `createRequire`, but not this one, so Next.js needs no `serverExternalPackages`.
 */
export function requireUnbundled<Module>(name: string): Module {
  const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  try {
    return require(name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    throw new OverruleError(
      503,
      "no_database",
      `The embedded database needs ${name}, which a build that runs without the app's node_modules (such as Next.js's standalone output) leaves out. Set DATABASE_URL to a Postgres database, or run the build beside node_modules.`,
    );
  }
}

/**
 * The function that starts one of the package's threads. Undefined in a build that runs without the package's own
 * files, such as Next.js's standalone output. Nothing here is imported, so that bundlers leave those files alone.
 */
export function threadStarter(name: "distiller" | "maintenance") {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  try {
    const entry = process
      .getBuiltinModule("node:module")
      .createRequire(import.meta.url)
      .resolve(`./${name}-thread.js`);
    return (workerData?: unknown) => new Worker(entry, { workerData, execArgv: [] });
  } catch {
    return undefined;
  }
}
