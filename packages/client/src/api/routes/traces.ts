import {
  MAX_BATCH_SIZE,
  MAX_PAGE_SIZE,
  nameSchema,
  provenanceSchema,
  sentTraceSchema,
  storedProposalSchema,
  traceSchema,
} from "@overrule/core";
import { z } from "zod";
import { numberedCursor, queryNumber, route } from "../route.ts";

export const MAX_IDS_TO_MATCH = 40_000;

/** Unknown fields reach the runtime, which reports them. The type still refuses them. */
const sentTrace: typeof sentTraceSchema = sentTraceSchema.loose();

export const tracesApi = {
  "POST /v1/traces": route(
    "Store traces or halves of traces, all or none",
    ["capture"],
    z.object({ traces: z.array(sentTrace).max(MAX_BATCH_SIZE) }),
    z.object({
      created: z.int(),
      updated: z.int(),
      unchanged: z.int(),
      /** How many were left out because they are of an erased person, if any were. */
      erased: z.int().optional(),
      /** The names of fields that no trace has and that were not stored, if there were any. At most 20. */
      ignoredFields: z.array(z.string()).optional(),
    }),
  ),
  "POST /v1/traces/find": route(
    "The proposals that an answer may belong to: those with one of the ids, and the newest of the case",
    ["agent"],
    z.object({ kind: nameSchema, ids: z.array(nameSchema).max(100), caseId: nameSchema.optional() }),
    z.object({
      proposals: z.array(storedProposalSchema),
      /** Of the ids, those whose newest call was about an erased subject, and so will never be stored. */
      erased: z.array(nameSchema).optional(),
    }),
  ),
  "POST /v1/traces/batches": route(
    "A kind's decisions, summed up by the request that stored them: each with one of the ids, or of at least a size",
    ["reviewer"],
    z.object({
      kind: nameSchema,
      /** Whole ids, or their parts before the first hyphen. */
      ids: z.array(nameSchema).max(MAX_IDS_TO_MATCH),
      fewest: z.int32().positive().default(1),
    }),
    z.object({
      batches: z.array(
        z.object({
          receivedAt: z.string(),
          /** Whether it has one of the ids. */
          matches: z.boolean(),
          /** The cursors of `GET /v1/traces` between which its traces lie. */
          after: z.int(),
          last: z.int(),
          lowestId: nameSchema,
          /** Whether any of its traces was given the field. */
          has: z.record(z.enum(["decidedAt", "proposed", "reason", "actor", "subject"]), z.boolean()),
        }),
      ),
    }),
  ),
  "POST /v1/traces/reopen": route(
    "Mark a case's latest decision as not evidence, when someone whose work is not captured reopens it",
    ["agent"],
    z.object({ kind: nameSchema, caseId: nameSchema }),
    z.object({ reopened: z.boolean() }),
  ),
  "GET /v1/traces/changes": route(
    "What has been stored, changed or deleted of a kind's traces since a cursor",
    ["distiller"],
    z.object({ kind: nameSchema, cursor: queryNumber.min(0).default(0) }),
    z.object({
      /** `removalMark` of the id of each deleted trace. Forget these before adding `traces`. */
      removed: z.array(z.int()),
      traces: z.array(traceSchema),
      cursor: z.int(),
      more: z.boolean(),
    }),
  ),
  "GET /v1/traces": route(
    "Page through traces in the order of their last change",
    ["distiller", "reviewer"],
    z.object({
      kind: nameSchema.optional(),
      only: z.enum(["decided", "corrections"]).optional(),
      include: z.enum(["provenance"]).optional(),
      order: z.enum(["oldest", "newest"]).default("oldest"),
      cursor: numberedCursor,
      limit: queryNumber.min(1).max(MAX_PAGE_SIZE).default(100),
    }),
    z.object({
      traces: z.array(traceSchema.extend({ provenance: provenanceSchema.optional() })),
      /** The cursor of the next page, or null on the last. */
      next: z.string().nullable(),
    }),
  ),
};
