import { nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, numberedCursor, period, queryNumber, route } from "../route.ts";

const auditEntrySchema = z.object({
  id: z.int(),
  at: z.string(),
  event: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
  /** A person's name, else the key that was used, else Overrule itself. */
  who: z.string(),
  /** Completes a sentence that starts with `who`. */
  what: z.string(),
  why: z.string().nullable(),
  /**
   * The id of the correction that the entry is about, while it is stored and marked as not
   * evidence.
   */
  traceId: z.string().nullable(),
  /** The current message of the flag in `details.flag`, until newer decisions settle it. */
  flagMessage: z.string().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const auditApi = {
  "GET /v1/audit": route(
    "Page through the audit log, newest first",
    ["reviewer"],
    z.object({
      event: nameSchema.optional(),
      /** The host's id for the person who acted. */
      person: nameSchema.optional(),
      lesson: nameSchema.optional(),
      ...period,
      cursor: numberedCursor,
      limit: queryNumber.min(1).max(500).default(50),
    }),
    z.object({ entries: z.array(auditEntrySchema), next: z.string().nullable() }),
  ),
  "GET /v1/audit/filters": route(
    "The events, lessons and people that the audit log holds, up to 500 of each",
    ["reviewer"],
    nothing,
    z.object({
      events: z.array(z.string()),
      lessons: z.array(z.string()),
      people: z.array(z.object({ id: z.string(), name: z.string().nullable() })),
    }),
  ),
};
