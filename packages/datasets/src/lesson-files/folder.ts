import { isUtf8 } from "node:buffer";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { lessonNameSchema, MAX_LESSON_FILES, type PullRecord } from "@overrule/client";
import type { KindSpec } from "@overrule/core";
import { counted } from "@overrule/language";
import { quoted } from "../import/findings.ts";
import { KINDS_FOLDER, readKindFile } from "./kind-file.ts";
import { type ReadLesson, readLessonFile } from "./lesson-file.ts";
import { LOCK_FILE, readLockFile } from "./lock-file.ts";
import { FileError } from "./yaml.ts";

const YAML = /\.ya?ml$/i;
/** Copies that editors, merge tools and a pull leave behind, and files that only describe a lesson. */
const NOT_A_LESSON = /(?:\.(?:orig|bak|swp|md|\d+)|~)$/i;
const MAX_FILE_MB = 8;
const MAX_DEPTH = 4;
const MAX_PROBLEMS = 20;

export interface Folder {
  kinds: { path: string; spec: KindSpec }[];
  files: ReadLesson[];
  pulls: PullRecord[];
}

/** Follows links, which is how Kubernetes mounts a ConfigMap. */
async function* filesIn(folder: string, depth = 0): AsyncGenerator<string> {
  for (const name of (await readdir(folder)).sort()) {
    if (name.startsWith(".") || name === "node_modules") continue;
    const path = join(folder, name);
    if (!(await stat(path)).isDirectory()) yield path;
    else if (depth < MAX_DEPTH) yield* filesIn(path, depth + 1);
    else throw new Error(`${path} is more than ${MAX_DEPTH} folders deep. Name the folder that holds the lessons.`);
  }
}

async function readText(path: string) {
  if ((await stat(path)).size > MAX_FILE_MB * 2 ** 20) throw new FileError(path, 1, `It is over ${MAX_FILE_MB} MB`);
  const bytes = await readFile(path);
  const text = legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n");
  const problems = {
    "The file is not UTF-8 text. Save it as UTF-8": isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/,
    "This is a merge conflict marker. Resolve the conflict": /^(?:<{7}|={7}|>{7})(?: |$)/m,
    "This line has a non-breaking space where YAML needs a plain one": /^(?: *|[^"'#\n]*:)\u00a0/m,
  };
  for (const [problem, pattern] of Object.entries(problems)) {
    const at = text.search(pattern);
    if (at !== -1) throw new FileError(path, text.slice(0, at).split("\n").length, problem);
  }
  return text;
}

const nameOf = (path: string) => basename(path).replace(YAML, "");

/** The problems that no single file shows. `others` are the files that are not YAML. */
function problemsAcross({ kinds, files, pulls }: Folder, unreadable: string[], others: string[]) {
  const pulled = new Set(pulls.flatMap(({ lessons }) => lessons.map((entry) => entry.split(":")[0])));
  const byName = new Map(files.map((file) => [file.name, file]));

  function problemOf(file: ReadLesson) {
    const spec = kinds.find((kind) => kind.spec.name === file.kind)?.spec;
    const noKind = `There is no file for the kind ${quoted(file.kind)} in ${KINDS_FOLDER}/. Check its name, or pull it with --kind`;
    if (!spec) return new FileError(file.path, file.lineOf("kind"), noKind);
    // A lesson that was pulled and then deleted needs no overriding.
    const isKnown = (name: string) =>
      byName.has(name) ? byName.get(name)?.kind === file.kind : pulled.has(name) || unreadable.includes(name);
    const unknown = file.lesson.overrides.find((name) => name === file.name || !isKnown(name));
    if (unknown === undefined) return file.problemUnder(spec);
    return new FileError(file.path, file.lineOf("overrides"), `${quoted(unknown)} is no other lesson of this kind`);
  }

  // Passing over `L3.yaml.txt` would remove L3.
  const misnamed = others.filter((path) => {
    const [name = ""] = basename(path).split(".");
    return !NOT_A_LESSON.test(path) && !byName.has(name) && (pulled.has(name) || /\.ya?ml\./i.test(basename(path)));
  });
  return [
    ...files.flatMap((file) => problemOf(file) ?? []),
    ...misnamed.map((path) => new FileError(path, 1, "This looks like a lesson, but does not end in .yaml. Rename it")),
  ];
}

/**
 * Reads a folder of lessons, and throws with every file's problem. `forPull` allows a folder with no kinds, and lessons
 * that do not fit theirs, since a pull may be what mends them.
 */
export async function readFolder(root: string, { forPull = false } = {}): Promise<Folder> {
  const top = await readdir(root).catch((error) => {
    if (error.code === "ENOENT" && forPull) return [] as string[];
    if (error.code === "ENOENT") throw new Error(`There is no folder ${root}.`);
    throw error.code === "ENOTDIR" ? new Error(`${root} is a file. Name the folder that holds the lessons.`) : error;
  });
  const noKinds = new Error(
    `${root} has no file in ${KINDS_FOLDER}/, so it is not a folder of lessons. Name one that \`overrule lessons pull\` wrote.`,
  );
  if (!forPull && !top.includes(KINDS_FOLDER)) throw noKinds;
  const paths: string[] = [];
  if (top.length > 0)
    for await (const path of filesIn(root))
      if (paths.push(path) > 2 * MAX_LESSON_FILES)
        throw new Error(`${root} has too many files to be a folder of lessons.`);

  const folder: Folder = { kinds: [], files: [], pulls: [] };
  const problems: string[] = [];
  const reading = (path: string, read: (text: string) => void) =>
    readText(path)
      .then(read)
      .catch((error) => (error instanceof FileError ? problems.push(error.message) : Promise.reject(error)));
  const isKind = (path: string) => relative(root, path).startsWith(KINDS_FOLDER + sep);
  const yaml = paths.filter((path) => YAML.test(path));

  const lock = join(root, LOCK_FILE);
  if (top.includes(LOCK_FILE)) await reading(lock, (text) => folder.pulls.push(...readLockFile(lock, text)));
  for (const path of yaml.filter(isKind))
    await reading(path, (text) => {
      const spec = readKindFile(path, text);
      const twin = folder.kinds.find((kind) => kind.spec.name === spec.name);
      if (twin) throw new FileError(path, 1, `${twin.path} also declares ${quoted(spec.name)}. Delete one of them`);
      folder.kinds.push({ path, spec });
    });
  if (!forPull && problems.length === 0 && folder.kinds.length === 0) throw noKinds;
  const isKindBroken = problems.length > 0;

  const specs = folder.kinds.map(({ spec }) => spec);
  const seen = new Map<string, string>();
  for (const path of yaml.filter((one) => !isKind(one)))
    await reading(path, (text) => {
      const name = nameOf(path);
      const [issue] = lessonNameSchema.safeParse(name).error?.issues ?? [];
      if (issue) throw new FileError(path, 1, `The file's name is the lesson's id. ${issue.message}`);
      const twin = seen.get(name.toLowerCase());
      if (twin) throw new FileError(path, 1, `${twin} has the same name. Rename or delete one of them`);
      seen.set(name.toLowerCase(), path);
      folder.files.push(readLessonFile(name, path, text, specs));
    });
  if (!forPull && !isKindBroken) {
    const read = new Set(folder.files.map(({ name }) => name));
    const unreadable = [...seen.values()].map(nameOf).filter((name) => !read.has(name));
    const others = paths.filter((path) => !YAML.test(path));
    problems.push(...problemsAcross(folder, unreadable, others).map(({ message }) => message));
  }
  if (problems.length === 0) return folder;
  const more =
    problems.length > MAX_PROBLEMS ? [`And ${counted(problems.length - MAX_PROBLEMS, "more problem")}.`] : [];
  throw new Error([...problems.slice(0, MAX_PROBLEMS), ...more].join("\n"));
}
