import { draftedSchema, editSchema } from "@overrule/language";
import { z } from "zod";
import { type Action, actionSchema, factsSchema, sameAction } from "../kind/facts.ts";
import { anyObjectSchema, nameSchema } from "../names.ts";
import { instructionInputSchema, instructionSchema } from "./instruction.ts";

export const MAX_STEPS = 200;
export const MAX_TEXT_LENGTH = 10_000;
export const MAX_BATCH_SIZE = 1000;
export const MAX_PAGE_SIZE = 5000;
export const MAX_NAMES = 50;
export const MAX_CHECKSUMS = 40;
export const MAX_ATTEMPTS = 20;
export const MAX_NAME_LENGTH = 256;

const fingerprintSchema = z.string().regex(/^[0-9a-z]{1,13}$/);

/** One request that took a person's answer to the agent. */
const attemptSchema = z.object({
  /** In epoch milliseconds, by the host's clock. */
  at: z.int().nonnegative(),
  /** Fingerprints of the ids of its run and of its last user message, and a short checksum of the answer. */
  run: fingerprintSchema,
  turn: fingerprintSchema,
  answer: fingerprintSchema,
  /** The run ended with an error, or its connection dropped, before it had acted on the answer. */
  failed: z.enum(["error", "dropped"]).optional(),
  /** The revision with which its answer replaced an earlier one. */
  revision: z.int().positive().optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

const stepSchema = z.object({
  /** Deterministic, so that the copies of a step in two halves or in replayed events are merged. */
  id: nameSchema,
  by: z.enum(["agent", "person"]),
  type: z.enum(["tool", "state", "step", "proposal", "decision", "undo"]),
  /** The tool, the declared step, or the decision. */
  name: nameSchema.optional(),
  /** A proposal is `done` where the agent ran it itself, and `failed` where a parameter could not be read. */
  status: z.enum(["called", "done", "failed"]).optional(),
  /** The declared fields of shared state that changed, or of the tool's arguments and result. */
  values: factsSchema.optional(),
  /** On a proposal: a fingerprint of the interrupt that asks for its answer. */
  interrupt: fingerprintSchema.optional(),
  /** Fingerprints of what else an answer may call that interrupt. */
  interruptAliases: z.array(fingerprintSchema).max(2).optional(),
  /** On a proposal: fingerprints of the tool messages that answered earlier calls with the same id. */
  after: z.array(fingerprintSchema).max(2).optional(),
  /** On a proposal or a review: when it was made, in epoch milliseconds by the host's clock. */
  madeAt: z.int().nonnegative().optional(),
  /** On an agent's call: how many finished calls of its thread had the same tool and id, since models reuse ids. */
  earlier: z.int().nonnegative().optional(),
  /** On a call that was stored before it was known whether a person would be asked. */
  mayWait: z.literal(true).optional(),
  /** On a call that waits for a person: short checksums of its arguments, by which an altered copy is noticed. */
  checksums: z.array(fingerprintSchema).max(MAX_CHECKSUMS).optional(),
  /** On a proposal: the requests that answered it, oldest first. */
  attempts: z.array(attemptSchema).min(1).max(MAX_ATTEMPTS).optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const versionRefSchema = z.object({ id: nameSchema, version: z.int32().positive() });
export type VersionRef = z.infer<typeof versionRefSchema>;

/** Why a proposal was flagged or stopped. All but `contradicts` and `unreadable` arise only under a gate. */
export const CAUSES = [
  "contradicts",
  "unreadable",
  "unknown_fact",
  "disagreement",
  "unfit",
  "unavailable",
  "unauthorized",
] as const;

const looseAction = z.looseObject({ decision: nameSchema });
const objectionsSchema = z.array(z.object({ cause: z.enum(CAUSES), lesson: versionRefSchema.nullable() })).max(100);

/** What a trace keeps of a check. An answer of `POST /v1/check` will do as it is. */
export const checkedSchema = z.object({
  outcome: z.enum(["clear", "flagged", "stopped"]),
  objections: objectionsSchema,
  /** The proposal that was sent back to the agent, where the trace's own is its second attempt. */
  firstAttempt: z.object({ proposed: looseAction, objections: objectionsSchema }).optional(),
  /** The proposal was sent back, and the agent made no other. It was not carried out. */
  withdrawn: z.literal(true).optional(),
});
export type Checked = z.infer<typeof checkedSchema>;

const text = z.string().max(MAX_TEXT_LENGTH);

/** The person that the page believes is signed in. Another tab may have signed someone else in since. */
export const signedInSchema = z.object({ person: nameSchema, tenant: nameSchema.optional() });
export type SignedIn = z.infer<typeof signedInSchema>;

/** A whole trace, or either half of one. The runtime drops whatever the kind does not declare. */
export const traceInputSchema = z.object({
  /** Each line of an export has it. Raise it for a field that an older runtime must not ignore. */
  format: z.literal(1, "This release reads only format 1. Upgrade Overrule").optional(),
  id: nameSchema,
  kind: nameSchema,
  caseId: nameSchema.nullish(),
  subject: nameSchema.nullish(),
  actor: nameSchema.nullish(),
  actorName: nameSchema.nullish(),
  /** The trace is refused under anyone else's session. */
  capturedFor: signedInSchema.nullish(),
  /** Names that belong to the case. They are redacted from this half's text, and not stored. */
  names: z.array(z.string().max(MAX_NAME_LENGTH)).max(MAX_NAMES).nullish(),
  facts: anyObjectSchema.nullish(),
  proposed: looseAction.nullish(),
  /** The agent's explanation of its proposal. */
  rationale: text.nullish(),
  recalled: z.array(versionRefSchema).max(100).nullish(),
  /** Lessons that matched and were withheld, to measure their effect. */
  holdout: z.array(versionRefSchema).max(100).nullish(),
  /** Only a server may say how its proposal fared against `verify` and `gate`. */
  checked: checkedSchema.nullish(),
  decided: looseAction.nullish(),
  /** The draft that the text in `decided` was edited from, for a half that has no `proposed`. It is not stored. */
  editedFrom: z.string().nullish(),
  /** A page and an export send these two in place of the editable text. */
  drafted: draftedSchema.nullish(),
  edit: editSchema.nullish(),
  /** A correction in words. Such a trace has an actor, and no `proposed` or `decided`. */
  instruction: instructionInputSchema.nullish(),
  reason: text.nullish(),
  /** The person said "just this once". */
  oneOff: z.boolean().nullish(),
  /** Declared steps that the person says should have come first. */
  missedSteps: z.array(nameSchema).max(MAX_STEPS).nullish(),
  steps: z.array(stepSchema).max(MAX_STEPS).nullish(),
  revision: z.int().nonnegative().nullish(),
  /** From a server: how long ago the agent made this call. A review that has arrived since then is joined to it. */
  callAgeMs: z.int().nonnegative().nullish(),
  /** On a review: how many proposals were stored under its call's id. If there are more by now, it is refused with 409. */
  proposalsSeen: z.int().nonnegative().nullish(),
  /** On a review that names only its call's id. It moves to a newer call with that id, if one is stored late. */
  byCallId: z.boolean().nullish(),
  decidedAt: z.iso
    .datetime({ offset: true })
    .refine((at) => at >= "1900" && at < "9999", "Must be a time since 1900")
    .nullish(),
});
export type TraceInput = z.infer<typeof traceInputSchema>;

/** Why a decision is not evidence. A reviewer sets it, except for `reopened`, which the runtime sets. */
export const FLAWS = ["mistake", "against_policy", "test", "duplicate", "reopened", "other"] as const;
export type Flaw = (typeof FLAWS)[number];

export const traceSchema = z.object({
  id: z.string(),
  kind: z.string(),
  kindVersion: z.int(),
  caseId: z.string().nullable(),
  subject: z.string().nullable(),
  actor: z.string().nullable(),
  actorName: z.string().nullable(),
  /** The actor's, as their session gave them. */
  teams: z.array(z.string()),
  facts: factsSchema.nullable(),
  proposed: actionSchema.nullable(),
  rationale: z.string().nullable(),
  recalled: z.array(versionRefSchema).nullable(),
  holdout: z.array(versionRefSchema).nullable(),
  checked: checkedSchema.nullable(),
  decided: actionSchema.nullable(),
  drafted: draftedSchema.nullable(),
  edit: editSchema.nullable(),
  instruction: instructionSchema.nullable(),
  /** An instruction is about this proposal, so it does not count as accepted. */
  correctedInChat: z.boolean(),
  reason: z.string().nullable(),
  oneOff: z.boolean(),
  missedSteps: z.array(z.string()),
  steps: z.array(stepSchema),
  revision: z.int(),
  decidedAt: z.string().nullable(),
  receivedAt: z.string(),
  notEvidence: z.enum(FLAWS).nullable(),
});
export type Trace = z.infer<typeof traceSchema>;

/** As much of a trace as the agent's side needs to pair an answer with it. */
export const storedProposalSchema = traceSchema
  .pick({ id: true, caseId: true, decided: true, drafted: true, edit: true, revision: true })
  .extend({
    proposed: actionSchema,
    step: stepSchema.optional(),
    /** The `madeAt` of the review that stands. */
    reviewedAt: z.int().optional(),
    /** For an agent's call: the facts that hold the tokens of ids, so that an edit can name one of those ids. */
    tokens: factsSchema.optional(),
  });
export type StoredProposal = z.infer<typeof storedProposalSchema>;

type Texts = Pick<TraceInput, "drafted" | "edit">;

/** Whether the person's text differs from the draft. Where a diff is available, typo fixes do not count. */
export const isEdited = ({ drafted, edit }: Texts) =>
  !!drafted && !!edit && (edit.of === drafted.mark ? edit.size !== 0 : edit.mark !== drafted.mark);

/** Whether a decision differs from its proposal, in its action or in the text of its draft. */
export const changesProposal = (sides: Texts & { proposed?: Action | null; decided?: Action | null }) =>
  isEdited(sides) || (!!sides.proposed && !!sides.decided && !sameAction(sides.proposed, sides.decided));

export const isCorrection = ({
  proposed,
  decided,
  missedSteps,
  drafted,
  edit,
  instruction,
}: Pick<Trace, "proposed" | "decided" | "missedSteps"> & Texts & Pick<TraceInput, "instruction">) =>
  decided === null ? !!instruction : missedSteps.length > 0 || changesProposal({ proposed, decided, drafted, edit });

/** The `thread:call` prefix of a trace's id, as `proposalId` made it. */
export const callOf = (traceId: string) => traceId.split("~", 1)[0] as string;
