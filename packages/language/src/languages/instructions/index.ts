import type { InstructionCues } from "./cues.ts";
import { english } from "./english.ts";

export const INSTRUCTION_CUES: Record<string, InstructionCues> = { en: english };
