import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asObject, type Draft, describeIssues, draftSchema, lookupKeyOf, nameSchema, parsed } from "@overrule/core";
import { z } from "zod";
import { ATTACHMENTS, exporterOf } from "../forms/index.ts";

const [SKILL_FILE, RECORD_FILE] = ["SKILL.md", "lesson.json"];
const FILES = [SKILL_FILE, RECORD_FILE, ...ATTACHMENTS];
const FORMAT = "overrule-lesson/1";

/** The lesson as data, which is all that an import reads. */
const recordSchema = z.object({
  name: z.string(),
  kind: nameSchema,
  id: nameSchema,
  version: z.int(),
  /**
   * With `kind`, `id` and `version`, this distinguishes our version from another installation's
   * with the same id.
   */
  proposedAt: z.string(),
  /**
   * The `lessonFingerprint` of each earlier version, by which an import finds the lesson to revise.
   */
  earlier: z.array(z.string()),
  lesson: draftSchema,
});
export type SkillRecord = z.infer<typeof recordSchema>;

/** A hash of a value that ignores key order. */
function digest(value: unknown) {
  const sorted = (_: string, part: unknown) =>
    asObject(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part as object).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, 32);
}

/**
 * Identifies a lesson across installations. It excludes the ids of other lessons, and any
 * attachment.
 */
export function lessonFingerprint(lesson: Draft) {
  const { trigger, exceptions, action, steps, avoid, scope, level } = lesson;
  const text = exporterOf(lesson).textOf?.(lesson);
  return digest([trigger, exceptions, action, steps, avoid, text, scope, level, lookupKeyOf(lesson)]);
}

export async function writeSkill(folder: string, instructions: string, { lesson, ...about }: SkillRecord) {
  const { attachment } = exporterOf(lesson);
  const { text: attached, rest = lesson } = attachment?.detach(lesson) ?? {};
  const record = { format: FORMAT, ...about, lesson: rest };
  const json = JSON.stringify({ ...record, checksum: digest([record, instructions, attached]) }, null, 2);
  const texts = {
    [SKILL_FILE]: instructions,
    ...Object.fromEntries(ATTACHMENTS.map((name) => [name, name === attachment?.name ? attached : undefined])),
    [RECORD_FILE]: `${json}\n`,
  };
  await mkdir(folder, { recursive: true });
  const draftOf = (file: string) => join(folder, `.${file}.${process.pid}`);
  for (const [file, text] of Object.entries(texts)) if (text !== undefined) await writeFile(draftOf(file), text);
  for (const [file, text] of Object.entries(texts))
    await (text === undefined ? rm(join(folder, file), { force: true }) : rename(draftOf(file), join(folder, file)));
}

export type Found =
  | { state: "none" | "foreign" }
  | { state: "unreadable"; problem: string }
  | { state: "intact" | "edited"; record: SkillRecord };

/** What a folder holds: no skill, a skill that Overrule did not write, or one that it did. */
export async function readSkill(folder: string): Promise<Found> {
  const [instructions, json, ...attached] = await Promise.all(
    FILES.map((file) =>
      readFile(join(folder, file), "utf8").then(
        // Git may have changed the line endings.
        (text) => text.replaceAll("\r\n", "\n"),
        (error) => (["ENOENT", "ENOTDIR"].includes(error.code) ? undefined : Promise.reject(error)),
      ),
    ),
  );
  const text = attached.some((one) => one !== undefined) ? attached.join("") : undefined;
  if ((instructions ?? text ?? json) === undefined) return { state: "none" };
  const { checksum, ...written } = asObject(parsed(json)) ?? {};
  if (typeof written.format !== "string" || !written.format.startsWith("overrule-lesson/")) {
    const wasOurs = instructions?.includes("\n  overrule-lesson: ");
    return wasOurs
      ? { state: "unreadable", problem: `its ${RECORD_FILE} is missing or damaged` }
      : { state: "foreign" };
  }
  if (written.format !== FORMAT) return { state: "unreadable", problem: "a newer Overrule wrote it" };

  const isIntact = checksum === digest([written, instructions, text]);
  const rest = asObject(written.lesson);
  const whole = rest && exporterOf(rest).attachment?.attach(rest, isIntact ? text : undefined);
  const record = recordSchema.safeParse({ ...written, lesson: whole ?? rest });
  if (record.success) return { state: isIntact ? "intact" : "edited", record: record.data };
  return { state: "unreadable", problem: `its ${RECORD_FILE} was changed (${describeIssues(record.error)})` };
}

/** Files that someone added are kept, and so is their folder. */
export async function removeSkill(folder: string) {
  for (const file of FILES) await rm(join(folder, file), { force: true });
  if ((await readdir(folder)).length === 0) await rmdir(folder);
}
