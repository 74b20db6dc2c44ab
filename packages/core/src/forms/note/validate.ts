import type { KindSpec } from "../../kind/spec.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { ValidationIssue } from "../form.ts";
import type { NoteFields } from "./schema.ts";

export function validateNote(_kind: KindSpec, lesson: Draft & NoteFields): ValidationIssue | undefined {
  const { note, trigger, exceptions, action, steps, avoid, overrides, level } = lesson;
  if (lesson.table) return { part: "table", problem: "a note cannot have a table" };
  if (lesson.guidance) return { part: "guidance", problem: "a note cannot have guidance" };
  if (!note.text) return { part: "note", problem: "give its `text`" };
  if (level !== "advise") return { part: "level", problem: "a note cannot be checked, so its level must be `advise`" };
  if (trigger.length > 0) return { part: "trigger", problem: "a note has no conditions. Use its `when`" };
  if (exceptions.length > 0) return { part: "exceptions", problem: "a note has no conditions. Use its `whenNot`" };
  if ([Object.values(action), steps, avoid.tools, avoid.decisions, overrides].flat().some((part) => part !== null))
    return { part: "note", problem: "a note sets no action, steps or overrides" };
}
