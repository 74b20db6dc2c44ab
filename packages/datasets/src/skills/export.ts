import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Client, isOutgrown, withFullContent } from "@overrule/client";
import { draftSchema, type KindSpec, type Lesson, overriding } from "@overrule/core";
import { exporterOf } from "../forms/index.ts";
import { lessonFingerprint, readSkill, removeSkill, type SkillRecord, writeSkill } from "./folder.ts";
import { instructionsOf } from "./instructions.ts";

/** "refund-l12". Only ASCII, which every reader of skills and every file system takes alike. */
function nameOf({ kind, id }: Lesson) {
  const words = kind
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");
  return `${words.slice(0, Math.min(48, 63 - id.length)).replace(/^-|-$/g, "") || "lesson"}-${id.toLowerCase()}`;
}

/** Returns why an active lesson must not be exported, or undefined if it may be. */
export function whyNotExportable(lesson: Lesson) {
  if (lesson.scope.type === "person") return "it is for one person";
  if (isOutgrown(lesson)) return "its kind has changed, and it no longer fits";
  return exporterOf(lesson).whyNotExportable?.(lesson);
}

/** If two lessons override each other, neither override applies. */
const overrides = (a: Lesson, b: Lesson) => overriding(b, [a]).length > 0;

/**
 * Syncs `out` to contain a skill for each active lesson. `problems` lists the skills that could not
 * be updated or removed.
 */
export async function exportSkills(client: Client, out: string) {
  const all = (await client("GET /v1/lessons", {})).lessons;
  const kinds = new Map((await client("GET /v1/kinds", {})).kinds.map(({ spec }) => [spec.name, spec]));
  const active = all.filter(({ status }) => status === "active");
  const leaving = await withFullContent(
    client,
    active.filter((lesson) => !whyNotExportable(lesson)),
  );
  const leftOut = active
    .filter(whyNotExportable)
    .map((lesson) => `Left out ${lesson.id}: ${whyNotExportable(lesson)}.`);
  const [written, removed, problems]: [string[], string[], string[]] = [[], [], []];

  await mkdir(out, { recursive: true }).catch((error) => {
    throw ["EEXIST", "ENOTDIR"].includes(error.code) ? new Error(`${out} is a file. Give --out a folder.`) : error;
  });
  const entries = new Map((await readdir(out, { withFileTypes: true })).map((entry) => [entry.name, entry]));
  const isOurs = (name: string, { id, version, proposedAt }: SkillRecord) =>
    all.some(
      (one) => one.id === id && one.version === version && one.proposedAt === proposedAt && nameOf(one) === name,
    );
  /** A link, a file, a copy under another name and another installation's skill are all foreign. */
  async function stateOf(name: string) {
    if (entries.get(name)?.isDirectory() === false) return "foreign";
    const found = await readSkill(join(out, name));
    return "record" in found && !isOurs(name, found.record) ? "foreign" : found.state;
  }

  for (const lesson of leaving) {
    const { id, kind, version, proposedAt } = lesson;
    const name = nameOf(lesson);
    const state = await stateOf(name);
    if (state !== "none" && state !== "intact") {
      const why = state === "foreign" ? "is not this installation's skill" : "was edited by hand";
      problems.push(`${id} was not written: ${join(out, name)} ${why}. Move or delete it, and export again.`);
      continue;
    }
    const above = leaving.filter((other) => overrides(other, lesson)).map(nameOf);
    const below = leaving.filter((other) => overrides(lesson, other)).map((other) => other.id);
    const earlier = all.filter(
      (one) => one.id === id && one.confirmedAt && one.version !== version && !whyNotExportable(one),
    );
    await writeSkill(join(out, name), instructionsOf(name, kinds.get(kind) as KindSpec, lesson, above), {
      name,
      kind,
      id,
      version,
      proposedAt,
      earlier: earlier.map(lessonFingerprint),
      lesson: { ...draftSchema.parse(lesson), overrides: below },
    });
    written.push(name);
  }

  const wanted = new Set(leaving.map(nameOf));
  for (const name of new Set(all.map(nameOf))) {
    if (wanted.has(name) || !entries.has(name)) continue;
    const state = await stateOf(name);
    if (state === "edited" || state === "unreadable")
      problems.push(
        `${join(out, name)} is of a lesson that is no longer active, but was edited by hand. Delete it yourself.`,
      );
    if (state !== "intact") continue;
    await removeSkill(join(out, name));
    removed.push(name);
  }
  return { written, removed, leftOut, problems };
}
