import {
  actionSchema,
  anyObjectSchema,
  baseModelSchema,
  budgetSchema,
  checkSchema,
  MAX_NAME_LENGTH,
  MAX_NAMES,
  MAX_STEPS,
  MAX_TEXT_LENGTH,
  nameSchema,
  recallSchema,
  versionRefSchema,
} from "@overrule/core";
import { z } from "zod";
import { as, grounds, nothing, period, route } from "../route.ts";

const asked = z.object({
  kind: nameSchema,
  /** Without a case's facts, only notes are recalled. */
  facts: anyObjectSchema.optional(),
  /** What the person asked the agent, by which notes are found. It is redacted first, and never stored. */
  request: z.string().max(MAX_TEXT_LENGTH).optional(),
  /** Names to redact from the request. */
  names: z.array(z.string().max(MAX_NAME_LENGTH)).max(MAX_NAMES).optional(),
  /** For a batch job: wait for the embedding model, even for its download, instead of comparing words meanwhile. */
  waitForModel: z.boolean().optional(),
  person: nameSchema.optional(),
  teams: z.array(nameSchema).max(100).optional(),
  budget: budgetSchema.optional(),
  /** The tools that the agent has called for the case so far. */
  called: z.array(nameSchema).max(MAX_STEPS).optional(),
  /** The time from which the ages of dates count, to try a past case. Defaults to now. */
  at: period.from,
});

const killSwitches = z.object({
  /** Those that are on. `kind` is null for the one that stops everything. */
  switches: z.array(z.object({ kind: z.string().nullable(), why: grounds, at: z.string(), by: z.string().nullable() })),
});

export const recallApi = {
  "POST /v1/recall": route(
    "The active lessons that match a case, and the notes that bear on a request",
    ["agent", "reviewer"],
    asked.extend({
      /** Decides whether the case is in a lesson's holdout. Without it, nothing is held out. */
      caseId: nameSchema.optional(),
      /**
       * Lessons already in the model's context. They are omitted from `text`, but otherwise count
       * as recalled.
       */
      known: z.array(versionRefSchema).max(100).optional(),
      /** Only an adapter for this model is named. */
      baseModel: baseModelSchema.optional(),
    }),
    recallSchema,
  ),
  "POST /v1/recall/explain": route(
    "Try a case: what is recalled, the lessons that nearly were, and what the check would do with each proposal",
    ["reviewer"],
    asked.extend({
      /** The one decision to try, or for an agent the tool. Without it, every one is tried. */
      decision: nameSchema.optional(),
      /**
       * The parameters of the proposals to check. An omitted one is assumed to follow the lessons.
       */
      parameters: anyObjectSchema.optional(),
    }),
    z.object({
      recall: recallSchema,
      /** For an agent's call: what its lessons would have instead, which is null where it is not to be made. */
      call: z.object({ proposed: actionSchema, advised: actionSchema.nullable() }).optional(),
      near: z.array(versionRefSchema.extend({ title: z.string(), why: z.string() })),
      /** One for each decision, and for each tool that a lesson forbids. None where every lesson is advice. */
      checks: z.array(checkSchema.extend({ proposed: actionSchema.nullable(), tool: z.string().nullable() })),
    }),
  ),

  "GET /v1/kill-switch": route("The kill switches that are on", ["reviewer"], nothing, killSwitches),
  "POST /v1/kill-switch": route(
    "Stop recall and gates for one kind or for all, or let them run again. Capture and learning go on",
    ["reviewer"],
    z.object({ kind: nameSchema.optional(), on: z.boolean(), why: grounds.default("other"), as }),
    killSwitches,
  ),
};
