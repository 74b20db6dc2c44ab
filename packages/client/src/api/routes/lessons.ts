import {
  type Draft,
  draftSchema,
  kindSpecSchema,
  lessonSchema,
  MAX_PAGE_SIZE,
  nameSchema,
  replaySchema,
  STATUSES,
  signedInSchema,
  traceSchema,
  versionRefSchema,
  wordingSchema,
} from "@overrule/core";
import { z } from "zod";
import { MAX_LESSONS_PER_PAGE } from "../page-limits.ts";
import { as, grounds, ifState, nothing, queryNumber, route, versionPath } from "../route.ts";
import { comparisonsApi } from "./comparisons.ts";

const pastDecision = traceSchema.extend({
  /** By name, the derived facts that the lesson reads, as they stood at the proposal. One that is absent was unknown. */
  computed: traceSchema.shape.facts.unwrap().optional(),
});

const lessons = z.object({ lessons: z.array(lessonSchema) });

/**
 * Unknown fields are rejected, so that a misspelled `exceptions` cannot widen a lesson. A version's
 * read-only fields are accepted and dropped.
 */
const content: typeof draftSchema = draftSchema
  .loose()
  .superRefine((lesson, context) => {
    for (const field of Object.keys(lesson).filter((name) => !(name in lessonSchema.shape)))
      context.addIssue({ code: "custom", path: [field], message: "A lesson has no such field" });
  })
  .overwrite(
    (lesson) => Object.fromEntries(Object.entries(lesson).filter(([name]) => name in draftSchema.shape)) as Draft,
  );

const draft = z.object({
  kind: nameSchema,
  /** A person's scope takes the host's id for them, or the id that a stored version shows. */
  lesson: content,
  /** The lesson of which this is the next version. */
  revises: nameSchema.optional(),
  /** For a note: the ids of the instructions behind it. A revision keeps those of the version before, and a known note gains these. */
  evidence: z.array(nameSchema).max(MAX_PAGE_SIZE).optional(),
});

/** A problem in a lesson's own conditions or advice. It does not block the lesson. */
const cautionSchema = z.object({
  code: z.enum(["never_matches", "contradicts_gate", "contradicts_note"]),
  /** The lesson that it contradicts. One of the two is a gate or a note. */
  lesson: versionRefSchema.nullable(),
  message: z.string(),
});

/** What the reviewer saw. A lesson from the API can be passed as it is. */
const seen = versionRefSchema.extend({
  status: z.enum(STATUSES).default("proposed"),
  state: ifState,
  replay: replaySchema.pick({ verdict: true, fixed: true, broken: true }),
});

export const lessonsApi = {
  ...comparisonsApi,
  "GET /v1/lessons": route(
    "Lessons, a row for each version. With `limit` or `cursor`, a page of them",
    ["distiller", "reviewer"],
    z.object({
      id: nameSchema.optional(),
      kind: nameSchema.optional(),
      status: z.enum(STATUSES).optional(),
      cursor: nameSchema.optional(),
      /** The most lessons on the page, each with all of its versions. */
      limit: queryNumber.min(1).max(MAX_LESSONS_PER_PAGE).optional(),
    }),
    lessons.extend({
      /** On a page: the cursor of the next, or null on the last. */
      next: z.string().nullable().optional(),
    }),
  ),
  "GET /v1/lessons/{id}/versions/{version}": route(
    "A version on a fresh replay, with the newest corrections behind it and the decisions that it would break",
    ["reviewer"],
    versionPath,
    z.object({
      lesson: lessonSchema,
      /** All of the lesson's versions, oldest first, as they were at the same moment. */
      versions: z.array(lessonSchema),
      cautions: z.array(cautionSchema),
      kind: kindSpecSchema,
      evidence: z.array(pastDecision),
      broken: z.array(pastDecision),
    }),
  ),
  "GET /v1/lessons/{id}/versions/{version}/decisions": route(
    "Page through the past decisions that a version fixes or breaks, newest first",
    ["reviewer"],
    versionPath.extend({
      outcome: z.enum(["evidence", "fixed", "broken"]),
      offset: queryNumber.min(0).default(0),
      limit: queryNumber.min(1).max(100).default(20),
    }),
    z.object({ traces: z.array(pastDecision), total: z.int() }),
  ),
  "POST /v1/lessons": route(
    "Propose a lesson, or a new version of one. The runtime guards and replays it",
    ["distiller", "reviewer"],
    draft.extend({
      wording: wordingSchema.optional(),
      /** The newest version that the writer knew of. If there is a newer one, the edit is refused. */
      latest: z.int32().positive().optional(),
      /**
       * The pending version that this replaces, or null for none. The request is refused if that is
       * out of date.
       */
      replaces: z.int32().positive().nullish(),
      ifState,
      /**
       * The writer's cursor in the kind's change feed. If someone was erased since, the lesson is
       * refused.
       */
      cursor: z.int().min(0).optional(),
      as,
    }),
    z.object({ outcome: z.enum(["proposed", "known"]), lesson: lessonSchema }),
  ),
  "POST /v1/lessons/replay": route(
    "Guard and replay a draft, and store nothing",
    ["reviewer"],
    draft.extend({
      /** How many of the newest fixed and broken decisions to send. */
      examples: z.int().min(0).max(20).default(0),
    }),
    z.object({
      sentences: lessonSchema.shape.sentences.pick({ title: true, when: true, do: true, notIf: true, replay: true }),
      replay: replaySchema,
      /** Why it could not be proposed. */
      blocked: z.string().nullable(),
      cautions: z.array(cautionSchema),
      fixed: z.array(pastDecision),
      broken: z.array(pastDecision),
    }),
  ),
  "POST /v1/lessons/approve": route(
    "Make versions active, all or none: approve proposed ones, renew stale or suspended ones, or roll back to retired ones",
    ["reviewer"],
    z.object({
      lessons: z.array(seen).min(1).max(1000),
      lawful: z.literal(true, "Confirm that each lesson is lawful and within the kind's written policy"),
      acceptThin: z.boolean().default(false),
      as,
      /** With an admin key, asserts that the person in `as` is qualified for high-impact kinds. */
      qualified: z.boolean().default(false),
    }),
    lessons,
  ),
  "POST /v1/lessons/{id}/versions/{version}/reject": route(
    "Reject a proposed version",
    ["reviewer"],
    versionPath.extend({ as, ifState, why: grounds.optional() }),
    lessonSchema,
  ),
  "POST /v1/lessons/{id}/versions/{version}/withdraw": route(
    "Retire a version that is active, stale or suspended",
    ["reviewer"],
    versionPath.extend({ as, ifState, why: grounds.optional() }),
    lessonSchema,
  ),
  "POST /v1/lessons/{id}/versions/{version}/holdout": route(
    "Keep an active `advise` version from a share of matching cases, to measure its effect. 0 ends that",
    ["reviewer"],
    versionPath.extend({ as, ifState, share: z.number().min(0).max(0.5) }),
    lessonSchema,
  ),
  "POST /v1/lessons/{id}/versions/{version}/forget": route(
    "A reviewer suspends an active version. Anyone else stops it for themselves, which flags it for review",
    ["capture", "reviewer"],
    versionPath.extend(signedInSchema.partial().shape),
    z.object({ outcome: z.enum(["suspended", "muted"]) }),
  ),
  "POST /v1/lessons/{id}/versions/{version}/unmute": route(
    "Get a version again that one had stopped for oneself",
    ["capture", "reviewer"],
    versionPath.extend(signedInSchema.partial().shape),
    nothing,
  ),
};
