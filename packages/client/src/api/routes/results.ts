import { nameSchema, STATUSES, versionRefSchema } from "@overrule/core";
import { z } from "zod";
import { queryNumber, route, versionPath } from "../route.ts";

/** Each side of a holdout needs this many decided cases before an effect is given. */
export const MIN_COMPARED = 10;

/** Proposals that a person decided on, and how many of them needed no correction. */
const attempts = z.object({ attempts: z.int(), accepted: z.int() });
export type Attempts = z.infer<typeof attempts>;

const period = z.object({ conversations: z.int(), days: z.int() });

const effectSchema = versionRefSchema.extend({
  title: z.string(),
  status: z.enum(STATUSES),
  /** Every case for which the version was recalled. It proves nothing by itself. */
  recalled: attempts,
  /** How often the agent followed it, in the kind's newest traces. Null where no trace can show that. */
  obedience: z
    .object({
      /** First attempts that followed it. Null where obeying means making no call, or one that it does not match. */
      obeyed: z.int().nullable(),
      ignored: z.int(),
      /** Those of `ignored` where the agent followed it after the objection. */
      corrected: z.int(),
      /** What may help where it is often ignored: a higher level, an adapter, or both. */
      suggestions: z.array(z.enum(["verify", "gate", "adapter"])),
    })
    .nullable(),
  /** For an active note: how often people said it before its approval, and have had to since. */
  repeats: z.object({ before: period, since: period, isNotWorking: z.boolean() }).optional(),
  /** The cases decided under the latest holdout share. Null if there never was a holdout. */
  holdout: z
    .object({
      share: z.number(),
      running: z.boolean(),
      given: attempts,
      heldOut: attempts,
      /**
       * The first-attempt success rate with the lesson minus the rate without it, with a 95%
       * confidence interval. Null with too few cases.
       */
      effect: z.object({ difference: z.number(), low: z.number(), high: z.number() }).nullable(),
    })
    .nullable(),
});
export type LessonEffect = z.infer<typeof effectSchema>;

const resultsSchema = z.object({
  /** Each day of the period, in UTC, today last. */
  days: z.array(attempts.extend({ day: z.iso.date(), corrections: z.int() })),
  /** Lessons first approved in each week of the period. A week is named by its Monday. */
  weeks: z.array(z.object({ week: z.iso.date(), learned: z.int() })),
  /** All lessons, by how they stood 30 days after their first approval. */
  validity: z.object({ unchanged: z.int(), revised: z.int(), gone: z.int(), tooYoung: z.int() }),
  /** Active lessons by the time since a person last confirmed them, and the stale ones. */
  freshness: z.object({ week: z.int(), fortnight: z.int(), month: z.int(), older: z.int(), stale: z.int() }),
  /** Versions that are in force, and retired ones that had a holdout. */
  effects: z.array(effectSchema),
});
export type Results = z.infer<typeof resultsSchema>;

export const resultsApi = {
  "GET /v1/results": route(
    "How the agent and its lessons are doing",
    ["reviewer"],
    z.object({ kind: nameSchema.optional(), days: queryNumber.min(1).max(3660).default(30) }),
    resultsSchema,
  ),
  "GET /v1/lessons/{id}/versions/{version}/effect": route(
    "The effect of one version",
    ["reviewer"],
    versionPath,
    effectSchema,
  ),
};
