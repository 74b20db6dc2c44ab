// `npm run check:python`: ruff and mypy --strict on all the Python in the repository. It installs them itself.
// With --write it also formats, and fixes what ruff can.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fail, root } from "./set-up.mjs";

const VENV = `${root}node_modules/.cache/python-checks`;
const python = `${VENV}/${process.platform === "win32" ? "Scripts" : "bin"}/python`;
const REQUIREMENTS = `${root}python/requirements-checks.txt`;

/** @param {string} command @param {string[]} args */
const run = (command, ...args) => spawnSync(command, args, { cwd: root, stdio: "inherit" }).status === 0;

const [wanted, installed] = [readFileSync(REQUIREMENTS, "utf8"), `${VENV}/installed.txt`];
if (!existsSync(installed) || readFileSync(installed, "utf8") !== wanted) {
  if (!run("python3", "-m", "venv", VENV)) fail("This needs Python 3.10 or later, with its venv module.");
  if (!run(python, "-m", "pip", "install", "--quiet", "--no-compile", "-r", REQUIREMENTS))
    fail("ruff and mypy could not be installed.");
  writeFileSync(installed, wanted);
}

const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.py"];
const files = spawnSync("git", listing, { cwd: root, encoding: "utf8" })
  .stdout.split("\0")
  .filter((file) => file && existsSync(root + file));
if (files.length === 0) fail("git lists no Python files. Run this in a checkout.");

/** mypy takes one project at a time, since two may have modules of the same name. @param {string} file */
const projectOf = (file) => file.match(/^python\/[^/]+(?=\/)/)?.[0] ?? dirname(file);

const isWriting = process.argv.includes("--write");
const results = [
  run(python, "-m", "ruff", "format", ...(isWriting ? [] : ["--check"]), ...files),
  run(python, "-m", "ruff", "check", ...(isWriting ? ["--fix"] : []), ...files),
  ...[...new Set(files.map(projectOf))].map((project) =>
    run(
      python,
      ...["-m", "mypy", "--strict", "--config-file", "python/mypy.ini", "--cache-dir", `${VENV}/mypy`],
      ...files.filter((file) => projectOf(file) === project),
    ),
  ),
];
if (results.includes(false)) process.exitCode = 1;
