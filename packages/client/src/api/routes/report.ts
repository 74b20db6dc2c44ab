import { draftSchema, nameSchema, replaySchema, STATUSES, traceSchema, versionRefSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";
import { preflightSchema } from "./preflight.ts";

/** What became of one correction. It claims only what happened. */
const reportSchema = z.object({
  trace: traceSchema,
  /** False where the database did not take the trace. */
  stored: z.boolean(),
  /** With no distiller to propose one, it is worked out for this report alone, and has no id. */
  lesson: draftSchema
    .pick({ trigger: true, exceptions: true, action: true })
    .extend({ id: z.string().nullable(), version: z.int().nullable(), text: z.string() })
    .nullable(),
  preflight: preflightSchema,
  replay: replaySchema.nullable(),
  /** The version's status, and who set it. Null if nothing was submitted for approval. */
  approval: z.object({ status: z.enum(STATUSES), by: z.string().nullable(), at: z.string() }).nullable(),
  installed: z.union([versionRefSchema, z.literal("proposal-only")]),
  /** The outcome in a sentence or two. */
  summary: z.string(),
});
export type CorrectionReport = z.infer<typeof reportSchema>;

export const reportApi = {
  "GET /v1/report": route(
    "A correction's report: its trace, lesson, preflight, replay and approval, and what is installed",
    ["reviewer"],
    z.object({ kind: nameSchema, id: nameSchema }),
    reportSchema,
  ),
};
