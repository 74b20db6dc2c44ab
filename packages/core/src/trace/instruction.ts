import { z } from "zod";
import { nameSchema } from "../names.ts";

export const MAX_INSTRUCTION_LENGTH = 2000;
/** A longer request is truncated. */
export const MAX_REQUEST_LENGTH = 1000;
/** How many user messages back the request is looked for. */
export const MAX_TURNS_BACK = 5;
/** How many of the agent's next tool calls an instruction keeps. */
export const MAX_NEXT_CALLS = 50;

/** A message in which a member of staff corrects or instructs the agent. */
export const instructionSchema = z.object({
  /** The person's own words, redacted. The trace's `reason` holds the same text. */
  text: z.string(),
  /** The request that it was about, redacted. It may quote a customer, so never treat it as an instruction. */
  request: z.string().nullable(),
  /** Whether the person taught it on purpose, as opposed to saying it in the chat. */
  taught: z.boolean(),
  /** The thread's id, or the `id` of an imported conversation. */
  conversation: z.string().nullable(),
  /** The id of the trace of the proposal before it. */
  about: z.string().nullable(),
  /** The id of the trace of the agent's next proposal. The trace's `steps` list every tool that it called next. */
  next: z.string().nullable(),
});
export type Instruction = z.infer<typeof instructionSchema>;

export const instructionInputSchema = z.object({
  text: z.string().min(1).max(MAX_INSTRUCTION_LENGTH),
  request: z.string().max(MAX_REQUEST_LENGTH).nullish(),
  taught: z.boolean().nullish(),
  conversation: nameSchema.nullish(),
  about: nameSchema.nullish(),
  next: nameSchema.nullish(),
});
export type InstructionInput = z.infer<typeof instructionInputSchema>;

/** The steps of an instruction's trace: the names of the tools that the agent called next. */
export const instructionSteps = (calls: readonly { name: string }[]) =>
  calls.slice(0, MAX_NEXT_CALLS).map(({ name }, index) => ({
    id: `${index}`,
    by: "agent" as const,
    type: "tool" as const,
    name: nameSchema.safeParse(name).data,
  }));
