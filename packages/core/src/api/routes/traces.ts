import { z } from "zod";
import { nameSchema } from "../../names.ts";
import { provenanceSchema, sentTraceSchema } from "../../trace/exported.ts";
import { LARGEST_BATCH, LARGEST_PAGE, storedProposalSchema, traceSchema } from "../../trace/trace.ts";
import { numberedCursor, queryNumber, route } from "../route.ts";

export const tracesApi = {
  "POST /v1/traces": route(
    "Store traces or halves of traces, all or none",
    ["capture"],
    z.object({ traces: z.array(sentTraceSchema).max(LARGEST_BATCH) }),
    z.object({
      created: z.int(),
      updated: z.int(),
      unchanged: z.int(),
      /** How many were left out because they are of an erased person, if any were. */
      erased: z.int().optional(),
    }),
  ),
  "POST /v1/traces/find": route(
    "The proposals that an answer may belong to: those with one of the ids, and the newest of the case",
    ["agent"],
    z.object({ kind: nameSchema, ids: z.array(nameSchema).max(100), caseId: nameSchema.optional() }),
    z.object({ proposals: z.array(storedProposalSchema) }),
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
      limit: queryNumber.min(1).max(LARGEST_PAGE).default(100),
    }),
    z.object({
      traces: z.array(traceSchema.extend({ provenance: provenanceSchema.optional() })),
      /** The cursor of the next page, or null on the last. */
      next: z.string().nullable(),
    }),
  ),
};
