import { z } from "zod";
import { comparisonSchema } from "../forms/note/comparison.ts";
import { draftSchema, FORMS, ORIGINS, STATUSES } from "../lesson/lesson.ts";
import { agentReplaySchema } from "../replay/agent.ts";
import { replaySchema } from "../replay/summary.ts";

/** One version of a lesson, as reviewers and the CLI see it. */
export const lessonSchema = draftSchema.extend({
  id: z.string(),
  version: z.int(),
  /** Follows from its fields, and is ignored in a lesson that is posted. */
  form: z.enum(FORMS),
  kind: z.string(),
  kindVersion: z.int(),
  status: z.enum(STATUSES),
  /**
   * The state of the whole lesson, like an ETag: it changes when any version is approved, stopped or given a holdout.
   * A change that names it is refused if the lesson has changed since.
   */
  state: z.string(),
  /** A code for why the version has its status. */
  cause: z.string().nullable(),
  /** Who wrote the version. */
  origin: z.enum(ORIGINS),
  /** The reviewer who did. */
  writtenBy: z.string().nullable(),
  proposedAt: z.string(),
  changedAt: z.string(),
  /** The person who gave the version its status. */
  changedBy: z.string().nullable(),
  /** How many people have said "forget this". */
  forgottenBy: z.int(),
  /** The share of matching cases that it is kept from, to measure its effect. */
  holdoutShare: z.number(),
  /** When a person last approved it, or decided as it says. */
  confirmedAt: z.string().nullable(),
  /** From when people decided against it. What it matched before then shows a policy that no longer holds. */
  turnedAt: z.string().nullable(),
  /** When an active version goes stale, unless someone confirms it first. */
  staleAt: z.string().nullable(),
  /** What a reviewer should look into. */
  warnings: z.array(
    z.object({
      code: z.enum([
        "kind_changed",
        "unconfirmed",
        "counterexamples",
        "no_evidence",
        "muted",
        "repeated",
        "new_choice",
      ]),
      message: z.string(),
    }),
  ),
  sentences: z.object({
    title: z.string(),
    when: z.string(),
    do: z.string(),
    notIf: z.array(z.string()),
    /** Its scope: "everyone", a team, or a person's name. */
    for: z.string(),
    symptom: z.string(),
    rootCause: z.string(),
    fix: z.string(),
    /** Where it does not apply, whether or not it has exceptions. */
    notFor: z.string(),
    /** How it differs from the version that it revises. */
    difference: z.array(z.string()),
    why: z.string(),
    replay: z.string(),
  }),
  /** The sentences as one text. */
  text: z.string(),
  replay: replaySchema,
  /** For a note: the ids of the instructions behind it. */
  evidence: z.array(z.string()).optional(),
  /** For a note: the ids of the conversations that it came from. */
  sources: z.array(z.string()).optional(),
  /** For a proposed note: past requests that a language model answered with it and without, and judged. */
  comparisons: z.array(comparisonSchema.extend({ trace: z.string(), request: z.string() })).optional(),
  /** The latest result of `overrule replay --agent`. */
  agentReplay: agentReplaySchema.nullable(),
});
export type Lesson = z.infer<typeof lessonSchema>;
