import { execFile, spawn } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { root } from "../set-up.mjs";

/** A user has nothing of this checkout: neither its programs, nor its build cache, nor its database. */
const OURS = /^(npm_(?!config_)|npm_config_local_prefix|TURBO_CACHE|OVERRULE_|DATABASE_URL|NODE_ENV)/;

/** @typedef {ReturnType<typeof projectIn>} Project */

/**
 * A user's folder, in which every command runs on one Node.
 * @param {string} folder @param {string} node @param {string} [pnpm] The folder of pnpm's programs, for a user of pnpm.
 */
export function projectIn(folder, node, pnpm) {
  const manager = pnpm ? "pnpm" : "npm";
  const programs = (process.env.PATH ?? "").split(delimiter).filter((path) => !path.startsWith(root));
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
  const env = { ...inherited, PATH: [dirname(node), ...(pnpm ? [pnpm] : []), ...programs].join(delimiter) };

  /** Gives a command's standard output, and throws with all its output if it fails. @param {string} command @param {string[]} args */
  async function run(command, ...args) {
    const running = promisify(execFile)(command, args, { cwd: folder, env, maxBuffer: Infinity });
    running.child.stdin?.end();
    const { stdout } = await running.catch(({ message, stdout }) => Promise.reject(new Error(`${message}\n${stdout}`)));
    return stdout;
  }

  return {
    folder,
    manager,
    run,
    /** @param {string[]} args */
    add: (...args) => run(manager, "add", "--save-exact", ...args),
    /** As the README writes it. @param {string[]} args */
    overrule: (...args) => run("npx", "--no-install", "overrule", ...args),
    /** @param {string} command @param {string[]} args @param {NodeJS.ProcessEnv} settings */
    start: (command, args, settings) =>
      spawn(command, args, { cwd: folder, env: { ...env, ...settings }, stdio: ["ignore", "ignore", "inherit"] }),
  };
}

/**
 * An empty project.
 * @param {string} folder @param {string} node @param {string} [pnpmVersion] @returns {Promise<Project>}
 */
export async function newProject(folder, node, pnpmVersion) {
  await mkdir(folder);
  await writeFile(join(folder, "package.json"), "{}");
  if (!pnpmVersion) return projectIn(folder, node);
  const tools = await newProject(`${folder}-tools`, node);
  await tools.add(`pnpm@${pnpmVersion}`);
  return projectIn(folder, node, join(tools.folder, "node_modules/.bin"));
}
