import { phraseOf } from "@overrule/language";
import type { KindSpec } from "../../kind/spec.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { ValidationIssue } from "../form.ts";
import type { WordingFields } from "./schema.ts";

export function validateWording(kind: KindSpec, lesson: Draft & WordingFields): ValidationIssue | undefined {
  if (lesson.table) return { part: "table", problem: "guidance cannot have a table" };
  const problem = problemWith(kind, lesson);
  return problem === undefined ? undefined : { part: "guidance", problem };
}

/** What is wrong with a lesson's guidance, whatever its words. */
function problemWith(kind: KindSpec, { guidance, action, steps, avoid, overrides, level }: Draft & WordingFields) {
  if (kind.editable === undefined) return `the kind "${kind.name}" has no editable text`;
  const { avoid: avoided, use, prose } = guidance;
  if (!prose === !(avoided || use)) return "give phrases in `avoid`, `use` or both, or else `prose`";
  if (avoided && use && ` ${phraseOf(use)} `.includes(` ${phraseOf(avoided)} `))
    return "the phrase to use holds the phrase to avoid";
  if (prose && level !== "advise") return "prose cannot be checked, so its level must be `advise`";
  const rest = [Object.values(action), steps, avoid.tools, avoid.decisions, overrides].flat();
  if (rest.some((part) => part !== null)) return "a lesson with guidance sets no action, steps or overrides";
}
