import {
  instructionInputSchema,
  MAX_NEXT_CALLS,
  MAX_REQUEST_LENGTH,
  MAX_TURNS_BACK,
  nameSchema,
  signedInSchema,
  traceInputSchema,
} from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

/** What became of an instruction, as its author sees it. */
const INSTRUCTION_STATUSES = ["waiting", "proposed", "approved", "declined", "stopped", "not_learned"] as const;

const ownInstruction = z.object({
  id: z.string(),
  kind: z.string(),
  /** As it is stored: redacted, and without quoted text. */
  text: z.string(),
  taught: z.boolean(),
  /** The `fingerprint` of the `reply` that it was taught from. */
  reply: z.string().nullable(),
  at: z.string(),
  status: z.enum(INSTRUCTION_STATUSES),
  /** For `not_learned`: why no lesson can come from it. */
  why: z.string().nullable(),
  /** The id of the lesson that gives it its status. */
  lesson: z.string().nullable(),
});
export type OwnInstruction = z.infer<typeof ownInstruction>;

const calls = z
  .array(z.object({ id: z.string().max(1000), name: nameSchema, caseId: nameSchema.optional() }))
  .max(MAX_NEXT_CALLS);

export const instructionsApi = {
  "POST /v1/instructions": route(
    "Teach the agent in words, or store a chat message that corrects it. Sending it again stores nothing new",
    ["capture"],
    signedInSchema.partial().extend({
      ...instructionInputSchema.pick({ text: true, request: true, conversation: true }).shape,
      ...traceInputSchema.pick({ kind: true, actor: true, caseId: true, subject: true, names: true, recalled: true })
        .shape,
      /**
       * The user messages before `request`, newest first. If that only corrects the agent or asks for a redraft, the
       * request is taken from these. The others are not stored.
       */
      earlier: z
        .array(z.string().max(MAX_REQUEST_LENGTH))
        .max(MAX_TURNS_BACK - 1)
        .default([]),
      /** False for a chat message, which needs the chat consent and is stored only if it reads as an instruction. */
      taught: z.boolean().default(true),
      /** The id of the reply that it is about, or any other key that tells equal texts in a conversation apart. */
      reply: z.string().max(1000).optional(),
      /** The tool calls in that reply. The last one that has a trace is the proposal that it is about. */
      calls: calls.default([]),
      /** The tool calls that the agent made afterwards. With these, only a stored instruction is updated. */
      nextCalls: calls.optional(),
      /** The conversation's tool results, to find names to redact and text that was copied. They are not stored. */
      results: z.array(z.unknown()).max(MAX_NEXT_CALLS).default([]),
    }),
    /** Null where nothing was stored. */
    z.object({ instruction: ownInstruction.nullable() }),
  ),
  "GET /v1/instructions/mine": route(
    "The signed-in person's latest 100 instructions, newest first, and what became of each",
    ["capture"],
    signedInSchema.partial(),
    z.object({ mayTeach: z.boolean(), instructions: z.array(ownInstruction) }),
  ),
};
