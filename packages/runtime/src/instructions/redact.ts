import { type Instruction, type InstructionInput, MAX_INSTRUCTION_LENGTH, MAX_REQUEST_LENGTH } from "@overrule/core";
import { clipped, storedCaseId } from "../privacy/scrub.ts";

/** Applies `clean` to an instruction's free text, and fills in the defaults. */
export function redactInstruction(given: InstructionInput, clean: (text: string) => string): Instruction {
  const request = given.request?.trim();
  return {
    text: clipped(clean(given.text.trim()), MAX_INSTRUCTION_LENGTH),
    request: request ? clipped(clean(request), MAX_REQUEST_LENGTH) : null,
    taught: given.taught ?? false,
    conversation: given.conversation ? storedCaseId(given.conversation) : null,
    about: given.about ?? null,
    next: given.next ?? null,
  };
}
