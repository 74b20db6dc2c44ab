import { z } from "zod";
import { nameSchema } from "../names.ts";
import { MAX_NAME_LENGTH, MAX_NAMES, MAX_TEXT_LENGTH } from "../trace/trace.ts";

const MAX_MESSAGES = 5000;

/** What a person did with one of an agent's calls, through the host's own buttons. */
export const callReviewSchema = z.object({
  /** The conversation, as the middleware or `wrapTools` knew it. */
  threadId: z.string().max(1000).optional(),
  /** The tool call's id. An `unproposed` call has none. */
  callId: z.string().max(1000).optional(),
  /** `undone`: taken back after it ran. `unproposed`: the person did something that the agent never proposed. */
  outcome: z.enum(["accepted", "rejected", "edited", "undone", "unproposed"]),
  /** For `edited` and `unproposed`: the call that the person made, which may be another tool's. */
  call: z.object({ name: nameSchema, arguments: z.unknown() }).optional(),
  /** Why. It is redacted before it is stored. */
  reason: z.string().max(MAX_TEXT_LENGTH).optional(),
  /** "Just this once": nothing is learned from it. */
  oneOff: z.boolean().optional(),
  /** The conversation so far, which goes with `call`. It is read for facts and ids, and is not stored. */
  messages: z.array(z.unknown()).max(MAX_MESSAGES).readonly().optional(),
  /** The host's id for the person that the call is about, in case its trace is not stored. */
  subject: nameSchema.optional(),
  /** Names to redact from the reason, beyond those in the messages' results. */
  names: z.array(z.string().max(MAX_NAME_LENGTH)).max(MAX_NAMES).readonly().optional(),
});
export type CallReview = z.infer<typeof callReviewSchema>;
