import { constants } from "node:fs";
import { copyFile, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Client, RouteOutput } from "@overrule/client";
import { withRenames } from "@overrule/core";
import { type Folder, readFolder } from "./folder.ts";
import { KIND_SCHEMA_FILE, KINDS_FOLDER, kindJsonSchema, writeKindFile } from "./kind-file.ts";
import { LESSON_SCHEMA_FILE, lessonJsonSchema, writeLessonFile } from "./lesson-file.ts";
import { LOCK_FILE, writeLockFile } from "./lock-file.ts";

/** Replaces a file in one step, and only if its text changes. */
async function write(path: string, text: string) {
  const before = await readFile(path, "utf8").catch(() => undefined);
  if (before?.replaceAll("\r\n", "\n") === text) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
  await writeFile(draft, text);
  await rename(draft, path);
}

/** Copies a file to the first free name of `L1.yaml.orig`, `L1.yaml.2.orig`, and so on. */
async function backUp(path: string, count = 1): Promise<string> {
  const copy = `${path}${count > 1 ? `.${count}` : ""}.orig`;
  return copyFile(path, copy, constants.COPYFILE_EXCL).then(
    () => copy,
    (error) => (error.code === "EEXIST" ? backUp(path, count + 1) : Promise.reject(error)),
  );
}

type Pulled = RouteOutput<"POST /v1/lesson-files/pull">;

async function writeKinds(root: string, folder: Folder, { kinds, undoneRenames }: Pulled) {
  const taken = new Set(folder.kinds.map(({ path }) => path.toLowerCase()));
  for (const stored of kinds) {
    const own = folder.kinds.find(({ spec }) => spec.name === stored.name);
    const base = join(root, KINDS_FOLDER, stored.name.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 60));
    let path = own?.path ?? `${base}.yaml`;
    for (let count = 2; !own && taken.has(path.toLowerCase()); count++) path = `${base}-${count}.yaml`;
    taken.add(path.toLowerCase());
    // A rename that was not pushed here yet stays in the file.
    const renamed = structuredClone(own?.spec.renamed);
    for (const { kind, part, old, now } of undoneRenames)
      if (kind === stored.name && renamed?.[part]?.[old] === now) delete renamed[part][old];
    await write(path, writeKindFile(withRenames(stored, renamed)));
  }
}

/** What a pull or a push sends of a folder. */
export const asSent = ({ files, pulls }: Folder) => ({
  files: files.map(({ name, kind, lesson, withheld }) => ({ name, kind, lesson, withheld })),
  pulls,
});

/** Brings an installation's active lessons into a folder. An edit that was not pushed is never lost. */
export async function pullLessons(client: Client, root: string, options: { kind?: string; withText?: boolean } = {}) {
  const folder = await readFolder(root, { forPull: true });
  const folderKinds = folder.kinds.map(({ spec }) => spec.name);
  const pulled = await client("POST /v1/lesson-files/pull", { ...asSent(folder), ...options, folderKinds });
  if (pulled.kinds.length === 0) throw new Error("No kind is declared here yet, so there is nothing to pull.");

  await writeKinds(root, folder, pulled);
  const before = new Map(folder.files.map((file) => [file.name, file]));
  const files = [];
  for (const { name, change, file, why, overwritesEdit } of pulled.files) {
    const path = before.get(name)?.path ?? join(root, `${name}.yaml`);
    const backup = overwritesEdit ? await backUp(path) : null;
    if (file) await write(path, writeLessonFile(file, relative(root, path).split(sep).length - 1));
    if (change === "removed") await rm(path);
    files.push({ name, path, change, why, backup, withheld: !!(file ?? before.get(name))?.withheld });
  }
  await write(join(root, LESSON_SCHEMA_FILE), `${JSON.stringify(lessonJsonSchema, null, 2)}\n`);
  await write(join(root, KIND_SCHEMA_FILE), `${JSON.stringify(kindJsonSchema, null, 2)}\n`);
  // Last, so that a pull that is interrupted does not count as one.
  await write(join(root, LOCK_FILE), writeLockFile(pulled.pulls));
  return { files, kinds: pulled.kinds.map(({ name }) => name), personal: pulled.personal };
}
