import type { CheckResult, Recall } from "@overrule/core";

/** The name of the CUSTOM event, and the key in a tool's result, that carries what was recalled for a case. */
export const RECALL_NOTE = "overrule";

export type RecallNote = Recall & {
  caseId: string;
  /** Only in the middleware's event, which no model reads. A page that never mounts the case has no other names. */
  names?: string[];
};

/** The name of the CUSTOM event that says of a proposal that it was flagged or stopped. */
export const CHECK_NOTE = "overrule.check";

/** `source` is the id of the tool call or interrupt that carries the proposal, and `id` that of its trace. */
export type CheckNote = CheckResult & { kind: string; source: string; id?: string };

/** The name of the CUSTOM event that tells the page of an agent's call that waits for a person, or was stopped. */
export const CALL_NOTE = "overrule.call";

export interface CallNote {
  agent: string;
  threadId: string;
  callId: string;
  /** Where there is one, the answer goes in `resume`, and otherwise in the tool's result. */
  interruptId?: string;
  /** A stopped call has been answered already. */
  state: "waiting" | "stopped";
  call: { name: string; arguments: Record<string, unknown> };
  /** The lessons that apply to the call. */
  lessons: Recall["lessons"];
  /** The call that they would have instead, or null for none. Absent where no lesson objects. */
  advised?: CallNote["call"] | null;
  /** Only where the call was flagged or stopped. */
  check?: CheckResult;
  /** The acting tools, with the JSON Schemas of their arguments. */
  tools: { name: string; description?: string; parameters?: unknown }[];
}

/** A stopped call reaches the page with this prefix on its name, so that no handler runs it. */
export const STOPPED = "stopped_";

const isText = (value: unknown) => typeof value === "string";

const isLesson = (lesson?: Recall["lessons"][number]) =>
  Array.isArray(lesson?.matched) &&
  [lesson.id, lesson.title, ...lesson.matched].every(isText) &&
  Number.isInteger(lesson.version);

/**
 * Validates a recall note, since any tool's result can contain this key and the page renders it.
 */
export function asRecallNote(value: unknown): RecallNote | undefined {
  const note = value as Partial<RecallNote> | null | undefined;
  const whole = Array.isArray(note?.lessons) && note.lessons.every(isLesson) && [note.kind, note.caseId].every(isText);
  return whole ? (note as RecallNote) : undefined;
}
