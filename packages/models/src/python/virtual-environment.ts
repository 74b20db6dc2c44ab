import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Environment, setting } from "../environment.ts";
import { modelsFolder } from "../hub/download.ts";

const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 10))";

function systemPython() {
  const found = ["python3", "python"].find((name) => spawnSync(name, ["-c", IS_RECENT]).status === 0);
  if (!found) throw new Error("This needs Python 3.10 or later on the PATH. Install it from https://www.python.org.");
  return found;
}

/** Runs Python with its output on standard error, and says whether it succeeded. */
export async function runPython(python: string, args: readonly string[], env: Environment = process.env) {
  const [code] = await once(spawn(python, args, { env, stdio: ["ignore", 2, 2] }), "exit");
  return code === 0;
}

/**
 * The path of a Python that has these pip requirements. They are installed once, in a virtual environment beside the
 * downloaded models. `OVERRULE_PYTHON` names an interpreter to use as it is instead, such as a container's.
 */
export async function pythonWith(name: string, requirements: readonly string[], env: Environment = process.env) {
  const own = setting(env, "OVERRULE_PYTHON");
  if (own) {
    if (spawnSync(own, ["-c", IS_RECENT]).status === 0) return own;
    throw new Error(`OVERRULE_PYTHON is "${own}", which is not Python 3.10 or later.`);
  }
  const hash = createHash("sha256").update(requirements.join("\n")).digest("hex").slice(0, 12);
  const folder = join(modelsFolder(env), ".python", `${name}-${hash}`);
  const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  // Written last, so that an interrupted install is finished by the next run.
  const installed = join(folder, "installed.txt");
  if (existsSync(installed) && existsSync(python)) return python;

  process.stderr.write(`Installing Python packages in ${folder}. This happens once.\n`);
  if (!(await runPython(systemPython(), ["-m", "venv", folder], env)))
    throw new Error("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.");
  if (!(await runPython(python, ["-m", "pip", "install", "--no-compile", "--no-input", ...requirements], env)))
    throw new Error(`pip could not install ${requirements.join(", ")}. Its message is above.`);
  await writeFile(installed, requirements.join("\n"));
  return python;
}
