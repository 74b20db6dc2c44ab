import { fileURLToPath } from "node:url";
import type { LessonSet } from "@overrule/client";

/**
 * Reads a folder that `overrule lessons pull` wrote, for `connectOverrule({ lessons })`. The result is plain JSON.
 * Throws, naming each file and line, if a lesson is not valid.
 */
export async function readLessons(folder: string | URL): Promise<LessonSet> {
  // Loaded only here, so that an agent with a server does not load a YAML parser.
  const { readFolder } = await import("./folder.ts");
  const { kinds, files } = await readFolder(typeof folder === "string" ? folder : fileURLToPath(folder));
  return {
    kinds: kinds.map(({ spec }) => spec),
    files: files.map(({ name, kind, lesson, withheld }) => ({ name, kind, lesson, withheld })),
  };
}
