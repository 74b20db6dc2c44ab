import { z } from "zod";
import { kindSpecSchema } from "../kind/spec.ts";
import { nameSchema } from "../names.ts";
import { checkedSchema, FLAWS, traceInputSchema, versionRefSchema } from "./trace.ts";

/** How a trace came to be stored. Only an export needs it. */
export const provenanceSchema = z.object({
  /** Why it may be stored: "consent", a basis that the host stated, or "server". */
  basis: nameSchema,
  /** The ids of halves that were joined to it. */
  otherIds: z.array(nameSchema),
  /** The fields that the host's server vouched for. */
  fromServer: z.array(nameSchema),
});

// An export may leave a null out.
const objection = checkedSchema.shape.objections.element.extend({ lesson: versionRefSchema.nullable().default(null) });

/** What `POST /v1/traces` takes: a new trace, or a line of an export, which is known by its `receivedAt`. */
export const sentTraceSchema = traceInputSchema.extend({
  checked: checkedSchema.extend({ objections: z.array(objection).max(100) }).nullish(),
  receivedAt: traceInputSchema.shape.decidedAt,
  kindVersion: z.int32().positive().nullish(),
  teams: z.array(nameSchema).nullish(),
  notEvidence: z.enum(FLAWS).nullish(),
  correctedInChat: z.boolean().nullish(),
  provenance: provenanceSchema.nullish(),
});

/** Every version of a kind, oldest first, and the number of the current one. */
export const kindHistorySchema = z.object({ current: z.int().positive(), versions: z.array(kindSpecSchema).min(1) });
