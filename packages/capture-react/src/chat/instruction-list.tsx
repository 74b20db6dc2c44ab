import type { OwnInstruction } from "@overrule/client";
import { useStrings } from "../components/strings.ts";

const STATUSES = {
  waiting: "Saved. No lesson is proposed yet.",
  proposed: "Proposed. A reviewer decides.",
  approved: "Approved. The agent is told.",
  declined: "Declined by a reviewer.",
  stopped: "Its lesson is no longer in use.",
  not_learned: "Not learned.",
};

const ENGLISH = {
  yourInstructions: "What you told the agent",
  instructionStatus: ({ status, why }: OwnInstruction) => `${STATUSES[status]} ${why ?? ""}`.trim(),
};

export type InstructionStrings = typeof ENGLISH;

export const useInstructionStrings = () => ({ ...ENGLISH, ...useStrings() });

/** The person's instructions, each with what became of it. */
export function InstructionList({ instructions }: { instructions: readonly OwnInstruction[] }) {
  const strings = useInstructionStrings();
  return instructions.map((instruction) => (
    <div key={instruction.id} className="ovr-draft" data-status={instruction.status}>
      <q>{instruction.text}</q>
      <p className="ovr-eyebrow">{strings.instructionStatus(instruction)}</p>
    </div>
  ));
}
