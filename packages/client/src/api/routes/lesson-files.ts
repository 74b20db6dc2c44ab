import { draftSchema, type KindSpec, kindSpecSchema, nameSchema, replaySchema } from "@overrule/core";
import { z } from "zod";
import { as, route } from "../route.ts";

export const MAX_LESSON_FILES = 5000;

/** A file's name without its extension. It becomes the id of a new lesson, if that id is free. */
export const lessonNameSchema = z
  .string()
  .regex(/^(?=.{1,40}$)[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*$/, "Use up to 40 letters, digits and single hyphens");

const lessonFileSchema = z.object({
  name: lessonNameSchema,
  kind: nameSchema,
  /** Its `overrides` are the names of other files. */
  lesson: draftSchema,
  /** The lesson's text is a person's own words, so it is left out. */
  withheld: z.boolean().default(false),
});
export type LessonFile = z.infer<typeof lessonFileSchema>;

/** The lessons of a folder with their kinds, as plain JSON. */
export interface LessonSet {
  kinds: KindSpec[];
  files: LessonFile[];
}

/** What a folder last pulled of one kind from one installation. */
export const pullRecordSchema = z.object({
  kind: nameSchema,
  /** Names an entry of that installation's audit log. Changes after it are not in the folder. */
  mark: z.string().regex(/^\d{1,15}-\d{1,15}$/),
  /** `NAME` for each file, or `NAME:ID` where its lesson has another id there. */
  lessons: z.array(nameSchema).max(MAX_LESSON_FILES),
});
export type PullRecord = z.infer<typeof pullRecordSchema>;

const folder = z.object({
  files: z.array(lessonFileSchema).max(MAX_LESSON_FILES).default([]),
  pulls: z.array(pullRecordSchema).max(10_000).default([]),
});

const pulledFileSchema = z.object({
  name: z.string(),
  /** `kept`: the file has changes that were not pushed here, and stays as it is. */
  change: z.enum(["added", "updated", "removed", "kept", "unchanged"]),
  /** What to write, if it is added or updated. */
  file: lessonFileSchema.optional(),
  /** The file has an edit that is stored nowhere else, and the lesson was changed here too. */
  overwritesEdit: z.boolean(),
  why: z.string().nullable(),
});
export type PulledFile = z.infer<typeof pulledFileSchema>;

const plannedChangeSchema = z.object({
  name: z.string(),
  kind: z.string(),
  /** The lesson's id here. Null if it has none. */
  id: z.string().nullable(),
  /** `renew`: it was stale or suspended. `skip`: its text is withheld, and is not stored here. */
  change: z.enum(["add", "change", "renew", "remove", "skip"]),
  title: z.string(),
  /** How it differs from the version in force, and what a reviewer should know. */
  details: z.array(z.string()),
  /** For a removal: what the lesson did until now. */
  replay: replaySchema.pick({ verdict: true, fixed: true, broken: true }).extend({ text: z.string() }).nullable(),
  /** Why the push is refused. `conflict` means that the lesson was changed here since the folder was pulled. */
  problem: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }).nullable(),
});
export type PlannedChange = z.infer<typeof plannedChangeSchema>;

export const lessonFilesApi = {
  "POST /v1/lesson-files/pull": route(
    "Compare a folder's lessons with the active ones, and say which files to write or delete. It stores nothing",
    ["reviewer"],
    folder.extend({
      /** Defaults to the kinds of the folder and of the active lessons. */
      kind: nameSchema.optional(),
      /** The kinds that the folder has. */
      folderKinds: z.array(nameSchema).max(1000).default([]),
      /** Also give the text of lessons that are in a person's own words. */
      withText: z.boolean().default(false),
    }),
    z.object({
      kinds: z.array(kindSpecSchema),
      files: z.array(pulledFileSchema),
      /** The active lessons that are for one person. They get no file, and a push leaves them alone. */
      personal: z.array(z.string()),
      /** Renames that were applied here and then reversed. A kind's file must not keep them. */
      undoneRenames: z.array(
        z.object({
          kind: z.string(),
          part: z.enum(["facts", "parameters", "tools"]),
          old: z.string(),
          now: z.string(),
        }),
      ),
      pulls: z.array(pullRecordSchema),
    }),
  ),
  "POST /v1/lesson-files/push": route(
    "Make the active lessons of some kinds equal to a folder, all or none, as a person's approval",
    ["reviewer"],
    folder.extend({
      /** One that is not stored yet is registered, which needs an admin, as does a rename. */
      kinds: z.array(kindSpecSchema).min(1).max(1000),
      lawful: z.literal(true, "Confirm that each lesson is lawful and within the kind's written policy"),
      as,
      /** Who wrote the files, if not the approver. A high-impact kind needs two people. */
      author: as,
      qualified: z.boolean().default(false),
      /** Also overwrite the changes that were made here since the pull. */
      force: z.boolean().default(false),
      dryRun: z.boolean().default(false),
    }),
    z.object({
      /** False after a dry run, and if any change has a problem. */
      applied: z.boolean(),
      /** What happens to the kinds, in words. */
      kinds: z.array(z.object({ kind: z.string(), isChanged: z.boolean(), message: z.string() })),
      changes: z.array(plannedChangeSchema),
      unchanged: z.int(),
    }),
  ),
};
