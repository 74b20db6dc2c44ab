import { execFile, spawn } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { promisify } from "node:util";
import { root } from "../set-up.mjs";

/** A user has nothing of this checkout: neither its programs, nor its build cache, nor its database. */
const OURS = /^(npm_(?!config_)|npm_config_local_prefix|TURBO_CACHE|OVERRULE_|DATABASE_URL|NODE_ENV)/;

/** @typedef {ReturnType<typeof projectIn>} Project */

/** A user's folder, in which `node`, `npm` and `npx` are those of one Node. @param {string} folder @param {string} node */
export function projectIn(folder, node) {
  const programs = (process.env.PATH ?? "").split(delimiter).filter((path) => !path.startsWith(root));
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
  const env = { ...inherited, PATH: [dirname(node), ...programs].join(delimiter) };

  /** Gives a command's standard output, and throws with all its output if it fails. @param {string} command @param {string[]} args */
  async function run(command, ...args) {
    const running = promisify(execFile)(command, args, { cwd: folder, env, maxBuffer: Infinity });
    running.child.stdin?.end();
    const { stdout } = await running.catch(({ message, stdout }) => Promise.reject(new Error(`${message}\n${stdout}`)));
    return stdout;
  }

  return {
    folder,
    run,
    /** @param {string[]} args */
    overrule: (...args) => run("node_modules/.bin/overrule", ...args),
    /** @param {string} command @param {string[]} args @param {NodeJS.ProcessEnv} settings */
    start: (command, args, settings) =>
      spawn(command, args, { cwd: folder, env: { ...env, ...settings }, stdio: ["ignore", "ignore", "inherit"] }),
  };
}
