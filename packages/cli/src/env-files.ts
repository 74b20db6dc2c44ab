import nextEnv from "@next/env";

/** Each of these says where the data is, and the first that is set wins. */
const LOCATIONS = ["OVERRULE_URL", "DATABASE_URL", "OVERRULE_DATA_DIR"];

/**
 * Loads the folder's `.env` files with Next.js's own loader, so that a command reaches the same data as the host. The
 * environment wins over the files. Gives a line that says which file chose the data, if one did.
 */
export function loadEnvFiles(folder: string) {
  const { env } = process;
  const own = LOCATIONS.filter((name) => env[name]);
  const problems = { info() {}, error: (what: string) => process.stderr.write(`${what}.\n`) };
  const { loadedEnvFiles } = nextEnv.loadEnvConfig(folder, env.NODE_ENV !== "production", problems, true);
  // The loader's marker would keep a Next.js that we start from reading its own files.
  delete env.__NEXT_PROCESSED_ENV;
  if (own.length > 0) {
    // Otherwise `OVERRULE_DATA_DIR=scratch overrule import …` would write to the Postgres that a file names.
    for (const name of LOCATIONS) if (!own.includes(name)) delete env[name];
    return undefined;
  }
  const chosen = LOCATIONS.find((name) => env[name]);
  const file = chosen && loadedEnvFiles.find((loaded) => chosen in loaded.env);
  return file ? `Using ${chosen} from ${file.path}.` : undefined;
}
