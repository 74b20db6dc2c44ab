import type { Recall } from "../lesson/recall.ts";

/** The name of the CUSTOM event, and the key in a tool's result, that carries what was recalled for a case. */
export const RECALL_NOTE = "overrule";

export type RecallNote = Recall & { caseId: string };

export function asRecallNote(value: unknown): RecallNote | undefined {
  const note = value as Partial<RecallNote> | null | undefined;
  const whole = typeof note?.kind === "string" && typeof note.caseId === "string" && Array.isArray(note.lessons);
  return whole ? (note as RecallNote) : undefined;
}
