import { FLAWS, kindSpecSchema, nameSchema, STATUSES, traceSchema, versionRefSchema } from "@overrule/core";
import { z } from "zod";
import { as, nothing, period, queryNumber, route } from "../route.ts";

/** What became of a correction. Its status is the first that applies. */
export const LEDGER_STATUSES = [
  "not_evidence",
  "one_off",
  "fixed",
  "proposed",
  "lapsed",
  "declined",
  "replaced",
  "open",
] as const;
export type LedgerStatus = (typeof LEDGER_STATUSES)[number];

/** A line of the error ledger. */
const ledgerEntrySchema = z.object({
  trace: traceSchema,
  /** Null for a trace that is no correction. */
  status: z.enum(LEDGER_STATUSES).nullable(),
  symptom: z.string(),
  rootCause: z.string().nullable(),
  fix: z.string().nullable(),
  /** The versions that have it as evidence. The first gives the status, the root cause and the fix. */
  lessons: z.array(versionRefSchema.extend({ status: z.enum(STATUSES), title: z.string() })),
});
export type LedgerEntry = z.infer<typeof ledgerEntrySchema>;

// Not a path parameter: a sender's id may be "..", which URL normalization removes.
const oneTrace = z.object({ kind: nameSchema, id: nameSchema });

export const correctionsApi = {
  "GET /v1/corrections": route(
    "The error ledger: page through corrections, the last decided first",
    ["reviewer"],
    z.object({
      /**
       * A case id, or words that the reason must all contain, in any inflection. There are no
       * search operators.
       */
      search: nameSchema.optional(),
      kind: nameSchema.optional(),
      /** The host's id for the person who decided. */
      actor: nameSchema.optional(),
      decision: nameSchema.optional(),
      status: z.enum(LEDGER_STATUSES).optional(),
      lesson: nameSchema.optional(),
      ...period,
      cursor: z.string().max(4000).optional(),
      limit: queryNumber.min(1).max(100).default(25),
    }),
    z.object({ corrections: z.array(ledgerEntrySchema), next: z.string().nullable() }),
  ),
  "GET /v1/corrections/filters": route(
    "The people and the decisions that the ledger holds, up to 500 of each, and the lessons",
    ["reviewer"],
    nothing,
    z.object({
      actors: z.array(z.object({ id: z.string(), name: z.string().nullable() })),
      decisions: z.array(z.string()),
      lessons: z.array(z.object({ id: z.string(), title: z.string() })),
    }),
  ),
  "GET /v1/corrections/entry": route(
    "One trace as the ledger shows it, with its kind as it was then",
    ["reviewer"],
    oneTrace,
    z.object({ entry: ledgerEntrySchema, kind: kindSpecSchema }),
  ),
  "POST /v1/corrections/not-evidence": route(
    "Keep a correction from replay and from the distiller. With `why` null it counts again",
    ["reviewer"],
    oneTrace.extend({ why: z.enum(FLAWS).nullable(), as }),
    ledgerEntrySchema,
  ),
};
